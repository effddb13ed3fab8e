/* Running the compiler and make. A command is looked for on PATH; no shell sees its words. */
#ifndef COMPILE_PROCESS_H
#define COMPILE_PROCESS_H

#include "support/failure.h"
#include "words.h"

/* Returns only if the command cannot be started, with an exit status, after saying why. */
int process_become(const struct words *command);

/* Waits through interrupts, which it passes on. `status` is 128 plus the signal for a killed one.
 */
bool process_run(const struct words *command, int *status, struct failure *failure);

/* Its stdout and stderr together, whatever its status. The caller frees them. */
bool process_output(const struct words *command, char **output, struct failure *failure);

#endif
