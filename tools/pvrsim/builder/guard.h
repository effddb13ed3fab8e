/*
 * Which files a build may change: those in its own folders, and a few that nobody would miss. A
 * recipe that spells out a new path elsewhere may create it, but no file of the user's is ever
 * changed or removed. This guards against accidents, and is no sandbox for a hostile Makefile.
 */
#ifndef BUILDER_GUARD_H
#define BUILDER_GUARD_H

#include "actors.h"

enum guard_area {
    GUARD_OWN,   /* the build's, all through */
    GUARD_USERS, /* the project and the console's KOS, where it may not even add a file */
    GUARD_CACHE, /* where programs such as ccache keep their own files */
};

struct guarded_folder {
    struct node *folder;
    enum guard_area area;
};

/* Zeroed, it has no folders. */
struct guard {
    ARRAY(struct guarded_folder) folders;
    bool is_strict; /* new paths elsewhere are refused too */
};

/* Where one lies in another, the inner counts. The folder need not exist yet. */
struct node *guard_add(struct guard *guard, struct tree *tree, const char *path,
                       enum guard_area area);
void guard_free(struct guard *guard);

bool guard_is_own(const struct guard *guard, const struct node *node);

/* Whether it is in a folder of the build's or of the user's. */
bool guard_covers(const struct guard *guard, const struct node *node);

/* If not, it says why. */
bool guard_allows(const struct guard *guard, const struct actor *actor, const struct call *call,
                  struct node *node);

#endif
