/* Every path that a build has named, as a tree. A path here holds no link but in its last part. */
#ifndef BUILDER_TREE_H
#define BUILDER_TREE_H

#include "support/table.h"

#include <sys/stat.h>

/* A version changes whenever the file does. These two stand for no file, and for any folder. */
#define VERSION_ABSENT 0U
#define VERSION_FOLDER 1U

enum node_state {
    NODE_UNSEEN,   /* not in the mirror; outside it, not the build's */
    NODE_STAND_IN, /* has its original's size, mode and time, but none of its bytes yet */
    NODE_COPY,     /* the same as its original. A folder gets each entry when that is asked for */
    NODE_MADE,     /* written by a build */
};

struct node {
    struct node *parent, *first_child, *next_sibling;
    char *path; /* the root's is "" */
    const char *name;
    bool is_mirrored, is_ignored; /* children inherit both. Nothing depends on an ignored file */

    enum node_state state;
    uint64_t original;    /* the version of the user's file; outside the mirror, of this one */
    uint64_t shown_time;  /* see times.h */
    struct task *maker;   /* the last task that wrote it */
    struct task *recipes; /* those that have it as their target */

    /* The rest holds for one build. */
    bool is_checked; /* `original` is up to date */
    bool is_brought, is_listed, is_written, is_refused;
    bool is_linked;   /* a link in the project or the build folder leads here, out of both */
    bool is_lent;     /* see mirror_lend */
    bool is_folder;   /* known to be one, which saves asking */
    bool is_outdated; /* make was told so */
    uint64_t listing, listing_changes;
    uint32_t number; /* in the history file, from 1 */
};

struct tree_entry {
    uint64_t key;
    struct node *node;
};

/* Zeroed, it is empty. A parent comes before its children. */
struct tree {
    TABLE(struct tree_entry) nodes;
    uint64_t changes; /* counts writes, so that an answer can be kept until the next */
};

/* These add what is missing. If memory runs out, they end the command with a message. */
struct node *tree_child(struct tree *tree, struct node *parent, const char *name);
struct node *tree_find(struct tree *tree, const char *absolute_path);

void tree_free(struct tree *tree);

/* Returns the pointer. If that is NULL, ends the command as above. */
void *tree_need(void *pointer) __attribute__((returns_nonnull));

/* As lstat. */
bool node_status(const struct node *node, struct stat *status);

#endif
