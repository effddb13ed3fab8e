/* A silent console, for the targets that call KOS. */
#ifndef TESTS_FUZZ_CONSOLE_H
#define TESTS_FUZZ_CONSOLE_H

#include <kos/dbglog.h>
#include <pvrsim/test.h>

#include <stdbool.h>

static inline void console_start_once(void)
{
    static bool started;
    if (started)
        return;
    pvrsim_test_reset();
    dbglog_set_level(DBG_DEAD);
    started = true;
}

#endif
