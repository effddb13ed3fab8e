/* One run of make, or of an installation, in a build folder. */
#ifndef BUILDER_BUILD_H
#define BUILDER_BUILD_H

#include "../compile/words.h"
#include "support/failure.h"

enum build_kind {
    BUILD_PROJECT,
    BUILD_LIBRARY, /* and install it in the host's ports tree */
    BUILD_PORT,    /* wholly in that tree, so that the user's kos-ports gains no build folder */
};

struct build_request {
    enum build_kind kind;
    struct words arguments; /* for make */
    struct words settings;  /* those that may change a flag, in order */
};

/* For the project in the working folder. `status` is make's. */
bool build_run(const struct build_request *request, int *status, struct failure *failure);

/* Lays only the kit, in a folder that another tool builds in, and prints its variables. */
bool build_lay_kit(const char *folder, struct failure *failure);

#endif
