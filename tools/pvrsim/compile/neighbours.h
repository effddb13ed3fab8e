/*
 * Finds what a project's makefiles reach through "..", and copies that too. It reads them as text,
 * so a path that make computes can be missed; the build then fails for lack of it. Headers need no
 * copy, because the compiler also searches the originals.
 */
#ifndef COMPILE_NEIGHBOURS_H
#define COMPILE_NEIGHBOURS_H

#include "copy.h"

/* Reads make's arguments, the makefiles copied so far, and those that they lead to. */
bool neighbours_copy(struct copy *copy, const struct words *arguments, struct failure *failure);

#endif
