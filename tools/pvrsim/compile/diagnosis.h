/* Finds out what a compile or a link that failed was missing. */
#ifndef COMPILE_DIAGNOSIS_H
#define COMPILE_DIAGNOSIS_H

#include "words.h"

/*
 * `command` is "cc" or "c++". Runs it again, writing nothing, with empty stand-ins for what it
 * cannot find, and reports the lacks, or leaves them for `pvrsim make` to.
 */
void diagnosis_run(const char *command, const struct words *arguments);

#endif
