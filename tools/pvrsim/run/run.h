/* Runs a program under the simulator, as `pvrsim run` does. */
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include "options.h"

/* `argv` ends with NULL, and argv[0] is looked up as a shell would. Returns the exit status. */
int run_program(const struct run_options *options, char *const *argv);

#endif
