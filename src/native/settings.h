/* What the environment tells the simulator in a program. */
#ifndef NATIVE_SETTINGS_H
#define NATIVE_SETTINGS_H

#include "check/allow.h"
#include "run/options.h"

struct settings {
    struct run_options options;
    const char *link; /* NULL for none */
    struct allow_list allow;
};

/* `settings` starts zeroed, and keeps its memory for the life of the process. */
bool settings_read(struct settings *settings, struct failure *failure);

#endif
