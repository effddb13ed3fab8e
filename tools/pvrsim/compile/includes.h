/*
 * A quick look for assembly in a C file and what it includes, so that a file with none goes
 * straight to the compiler. It errs toward yes: it ignores conditions, and opens every match of an
 * #include.
 */
#ifndef COMPILE_INCLUDES_H
#define COMPILE_INCLUDES_H

#include "words.h"

/* The command's options say where to look. The system's headers and pvrsim's own are not read. */
bool includes_may_hold_assembly(const struct words *command, const char *path);

#endif
