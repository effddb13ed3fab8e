/* The KOS layer's part in starting, resetting and ending a run. */
#include "host/host.h"
#include "kos/pvr/bus.h"
#include "kos/pvr/dma.h"
#include "kos/pvr/driver.h"
#include "kos/pvr/queue.h"
#include "kos/pvr/render.h"
#include "kos/system/system.h"
#include "kos/video/video.h"

static void reset(void)
{
    dma_reset();
    queue_reset();
    bus_restart_yuv();
    driver_reset();
    video_reset();
    system_reset();
}

static void flush(void)
{
    render_flush();
    video_flush();
}

const struct host_hooks host_kos_hooks = {
    .reset = reset,
    .flush = flush,
    .pad_changed = system_pad_changed,
};

/* KOS has set a video mode before any of the program's own constructors run. */
__attribute__((constructor(200))) static void boot(void)
{
    HOST_CALL();
    video_reset();
}
