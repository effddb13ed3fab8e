/*
 * The folder that `pvrsim make` builds in. A Makefile writes where it likes, so only a mirror keeps
 * the host's objects and the console's apart. The user's /a/b, an original, appears at ROOT/a/b at
 * the moment that the build names it, and gets its bytes when the build opens it.
 *
 * Originals are only read, and all changes go through beneath.h. Calls that fail set errno.
 */
#ifndef BUILDER_MIRROR_H
#define BUILDER_MIRROR_H

#include "tree.h"

#define MIRROR_BUILD_FOLDER "build-pvrsim"

struct mirror {
    struct tree tree;
    struct node *root; /* its parent is the build folder, which has no image in the mirror */
    int folder;        /* the root, open */
};

/* Takes the descriptor. `root` is the same folder's real path. */
void mirror_open(struct mirror *mirror, int folder, const char *root);
void mirror_close(struct mirror *mirror);

/* The path of a mirrored node's original. */
const char *mirror_original(const struct mirror *mirror, const struct node *node);

/* Of any node, in the mirror or not. It brings nothing. */
uint64_t mirror_version(struct mirror *mirror, struct node *node);

/* Stands for the names in a folder, apart from the objects and programs that builds made there. */
uint64_t mirror_listing(struct mirror *mirror, struct node *folder);

/* Whether the node or its original looks like a compiler's work, by its name or its first bytes. */
bool mirror_is_code(const struct mirror *mirror, const struct node *node);

/* Each does nothing outside the mirror, and needs the node's parent to have been brought. */
bool mirror_bring(struct mirror *mirror, struct node *node);    /* its name */
bool mirror_list(struct mirror *mirror, struct node *folder);   /* the names in it */
bool mirror_fill(struct mirror *mirror, struct node *node);     /* its bytes */
bool mirror_fill_all(struct mirror *mirror, struct node *node); /* and all beneath it */

/* A new file in the mirror with the bytes of one outside it. */
bool mirror_import(struct mirror *mirror, const struct node *from, const struct node *to);

/* Removes a node from the mirror. If it had been brought, it stays away until the next build. */
void mirror_drop(struct mirror *mirror, struct node *node);

/* Before a build: lets the original show again. A folder in a folder's place keeps its files. */
void mirror_reveal(struct mirror *mirror, struct node *node);

/* Before a build: drops what the user's changes have overtaken. */
void mirror_refresh(struct mirror *mirror);

/*
 * After one: where the build made data beneath a folder of the project, such as a disc's, keeps the
 * user's other files there too, as links, so that the folder can be mounted whole.
 */
void mirror_lend(struct mirror *mirror, struct node *project);

/* Then: removes the stand-ins, and notes which files the build removed. */
void mirror_settle(struct mirror *mirror);

#endif
