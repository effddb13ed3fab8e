/* What the host's own files share. */
#ifndef HOST_STATE_H
#define HOST_STATE_H

#include "check/checker.h"
#include "host/inside.h"
#include "host/settings.h"

#include <signal.h>

struct host_state {
    bool started;
    bool testing; /* since host_reset() */
    bool forked;  /* the run and the render threads are the parent's */
    bool ending;
    struct settings settings;
    struct host_options options;

    pvrsim_device *device;
    struct checker *checker; /* NULL with checks off */

    /* The outermost KOS call. While it is `active`, no signal handler touches the simulator. */
    volatile sig_atomic_t active;
    struct host_running_call {
        const char *name;
        uintptr_t return_address;
        bool site_known;
        uint32_t site;
    } call;

    bool synced;         /* VRAM, with no code of the user's run since */
    bool threads_set;    /* which waits for the first render, so that a fork before it is safe */
    uint32_t strip_site; /* of the latest header */

    /* The latest instrumented store whose site was looked up. */
    struct host_last_store {
        uintptr_t return_address;
        uint32_t site;
        bool by_library;
        uint32_t start, end; /* what it and those after it have covered */
    } store;
};

extern struct host_state host;

/* The checker's and the device's callbacks. */
void host_vram_changed(void *user, const struct sim_change *change);
void host_report_finding(void *user, const struct finding *finding);

#endif
