/* The KOS layer's part in starting, resetting and ending a run. */
#include "kos/debug/debug.h"
#include "kos/font/text.h"
#include "kos/fs/handles.h"
#include "kos/fs/mounts.h"
#include "kos/irq/irq.h"
#include "kos/libc/random.h"
#include "kos/maple/bus.h"
#include "kos/math/matrix.h"
#include "kos/memory/channels.h"
#include "kos/pvr/driver.h"
#include "kos/pvr/render.h"
#include "kos/sound/sound.h"
#include "kos/system/counters.h"
#include "kos/thread/scheduler.h"
#include "kos/time/time.h"
#include "kos/video/video.h"
#include "kos/vmu/vmu.h"
#include "native/native.h"

#include <kos/init.h>

#pragma weak __kos_init_early_fn

static void start(void)
{
    irq_reset();
    scheduler_reset();
    clock_reset();
    video_reset();
}

static void reset(void)
{
    driver_reset();
    timers_reset();
    start();
    bfont_reset();
    channels_reset();
    counters_reset();
    dbgio_reset();
    log_reset();
    maple_reset();
    matrix_reset();
    mounts_reset();
    random_reset();
    sound_reset();
    card_reset();
    vmu_files_reset();
    vmu_screen_reset();
}

static void flush(void)
{
    render_flush();
    video_flush();
}

static void read_input(void)
{
    irq_request(maple_poll);
}

/* KOS has set a video mode before any of the program's own constructors run. */
__attribute__((constructor(140))) static void boot(void)
{
    static const struct native_driver hooks = {
        .reset = reset,
        .flush = flush,
        .forked = scheduler_forked,
        .input = read_input,
        .resume = scheduler_resume,
        .polled = registers_polled,
        .is_asset = handle_is_asset,
        .spin = scheduler_spin,
    };
    dbgio_start(&screen_console);
    mounts_start(&vmu_system);
    if (&__kos_init_early_fn && __kos_init_early_fn)
        __kos_init_early_fn();
    native_set_driver(&hooks);
    native_machine();
    NATIVE_CALL();
    start();
}
