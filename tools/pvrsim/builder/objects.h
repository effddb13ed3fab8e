/* What the objects of a build that never got as far as linking would have gone on to lack. */
#ifndef BUILDER_OBJECTS_H
#define BUILDER_OBJECTS_H

#include "../compile/words.h"
#include "tree.h"

/* Adds the symbols that the mirror's objects use, and that none of them defines. */
void objects_add_lacks(const struct tree *tree, struct words *lacks);

#endif
