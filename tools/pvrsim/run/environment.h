/* Hands the run options to the simulator inside the program, through the environment. */
#ifndef RUN_ENVIRONMENT_H
#define RUN_ENVIRONMENT_H

#include "options.h"

#include "support/failure.h"

/* Changes this process's own environment. Fails if a folder is not there. */
bool environment_set(const struct run_options *options, const char *link_address,
                     struct failure *failure);

#endif
