/* The folders that a build has to do with, and what it may do in each. */
#ifndef BUILDER_AREAS_H
#define BUILDER_AREAS_H

#include "guard.h"
#include "kit.h"

/* In the build folder, beside KIT_FOLDER. */
#define AREAS_MIRROR ".copy"
#define AREAS_SCRATCH ".tmp"

/* Tells the guard of them all, and marks in the tree those on which nothing depends. */
void areas_declare(struct guard *guard, struct tree *tree, const char *project,
                   const char *build_folder, const struct kit *kit);

#endif
