/* Make's command line, as far as pvrsim needs to understand it. */
#ifndef BUILDER_ARGUMENTS_H
#define BUILDER_ARGUMENTS_H

#include "build.h"

/* Into a zeroed request. It obeys -C itself, so that the build folder lies beside the Makefile. */
bool arguments_read(int argc, char **argv, struct build_request *request, struct failure *failure);

#endif
