/* Running the compiler and make. A command is looked for on PATH; no shell sees its words. */
#ifndef COMPILE_PROCESS_H
#define COMPILE_PROCESS_H

#include "support/failure.h"
#include "words.h"

/* Waits through interrupts, which it passes on. A killed one's `status` is 128 plus the signal. */
bool process_run(const struct words *command, int *status, struct failure *failure);

/* Its stdout and stderr together, whatever its status. The caller frees them. */
bool process_output(const struct words *command, char **output, struct failure *failure);

/* The same, with its status. */
bool process_capture(const struct words *command, char **output, int *status,
                     struct failure *failure);

#endif
