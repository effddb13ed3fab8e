/* The KOS_BASE that a Makefile sees: pvrsim's rules and tools, and the user's own converters. */
#ifndef COMPILE_KIT_H
#define COMPILE_KIT_H

#include "copy.h"

/* Makes it in the build folder, and sets what KOS's environ.sh would in this process. */
bool kit_prepare(const struct copy *copy, struct failure *failure);

#endif
