/* The run's options, read from the environment variables of capture/link.h. */
#ifndef HOST_SETTINGS_H
#define HOST_SETTINGS_H

#include "check/allow.h"
#include "host/host.h"

struct settings {
    struct host_options options;
    const char *link; /* NULL for none */
    bool no_check, strict, trap;
    uint32_t threads;
    uint32_t frames; /* 0 for no limit */
    struct allow_list allow;
};

/* `settings` starts zeroed, and keeps its memory for the life of the process. */
bool settings_read(struct settings *settings, struct failure *failure);

#endif
