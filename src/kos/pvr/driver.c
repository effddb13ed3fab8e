/* Starting and stopping the driver. */
#include "kos/pvr/driver.h"

#include "kos/irq/irq.h"
#include "kos/pvr/queue.h"
#include "kos/pvr/render.h"
#include "kos/report.h"
#include "kos/thread/wait.h"
#include "kos/video/video.h"
#include "support/array.h"

#include <dc/video.h>
#include <kos/dbglog.h>

static struct driver state;

const struct driver *driver(void)
{
    return &state;
}

void driver_reset(void)
{
    state = (struct driver){ 0 };
    dma_reset();
    queue_reset();
    heap_reset();
    fog_reset();
    scene_reset();
    render_reset();
}

bool driver_require(const char *call)
{
    if (!state.running)
        report_bad_call("%s() needs pvr_init() first", call);
    return state.running;
}

static void reset_chip(void)
{
    chip_write(PVR_RESET, PVR_RESET_ALL);
    chip_write(PVR_RESET, PVR_RESET_NONE);
}

static void write_settings(bool fsaa)
{
    static const uint32_t settings[][2] = {
        { PVRSIM_REG_SPAN_SORT_CFG, 0x101 },
        { PVRSIM_REG_FPU_SHAD_SCALE, 1 },
        { PVRSIM_REG_FPU_PARAM_CFG, 0x0027DF77 },
        { PVRSIM_REG_HALF_OFFSET, 7 },
        { PVRSIM_REG_FPU_PERP_VAL, 0 },
        { PVRSIM_REG_ISP_FEED_CFG, 0x00800408 },
        { PVR_UNK_00A0, 0x20 },
        { PVR_UNK_00A8, 0x15D1C951 },
        { PVRSIM_REG_FOG_COL_RAM, 0x007F7F7F },
        { PVRSIM_REG_FOG_COL_VERT, 0x007F7F7F },
        { PVRSIM_REG_FOG_DENSITY, 0xFF07 },
        { PVRSIM_REG_FOG_CLAMP_MAX, 0xFFFFFFFF },
        { PVRSIM_REG_FOG_CLAMP_MIN, 0 },
        { PVRSIM_REG_TEXT_CONTROL, 0 },
        { PVR_UNK_0110, 0x00093F39 },
        { PVRSIM_REG_Y_COEFF, 0x8040 },
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        chip_write(settings[i][0], settings[i][1]);

    /* A factor just above 1 switches on the flicker filter, for a television. */
    uint32_t vertical = vid_mode->cable_type == CT_VGA ? 0x400 : 0x401;
    chip_write(PVRSIM_REG_SCALER_CTL, fsaa ? vertical | PVR_SCALER_CFG_FSAA : vertical);
}

int pvr_init(const pvr_init_params_t *params)
{
    NATIVE_CALL();
    if (state.running) {
        dbglog(DBG_WARNING, "pvr_init: the PVR is initialised already\n");
        return -1;
    }
    if (!params) {
        report_bad_call("pvr_init() was given NULL, where KOS asserts");
        return -1;
    }
    if (vid_mode->width % LAYOUT_TILE) {
        dbglog(DBG_WARNING, "pvr_init: a width of %d is not a multiple of 32\n", vid_mode->width);
        return -1;
    }
    struct layout layout;
    if (!layout_plan(&layout, params, vid_mode))
        return -1;
    layout.regions.heap_end = heap_end(layout.regions.heap_base);

    pvr_dma_init();
    asic_enable_chip_events();
    vid_empty();
    reset_chip();
    state = (struct driver){
        .running = true,
        .buffering = params->dma_enabled,
        .one_vertex_buffer = params->vbuf_doublebuf_disabled,
        .layout = layout,
    };
    SEND_EVENT(EVENT_INIT, .init = layout.regions);
    layout_write_region_array(&layout, 0, params->autosort_disabled);
    layout_write_region_array(&layout, 1, params->autosort_disabled);
    write_settings(params->fsaa_enabled);
    render_start_driver();

    pvr_mem_initialize((pvr_ptr_t)(PVR_RAM_INT_BASE + layout.regions.heap_base),
                       PVR_RAM_SIZE - layout.regions.heap_base);
    pvr_mem_reset();
    return 0;
}

int pvr_init_defaults(void)
{
    NATIVE_CALL();
    return pvr_init(&(const pvr_init_params_t){
        .opb_sizes = { [PVR_LIST_OP_POLY] = PVR_BINSIZE_16, [PVR_LIST_TR_POLY] = PVR_BINSIZE_16 },
        .vertex_buf_size = 512 * 1024,
        .opb_overflow_count = 3,
    });
}

int pvr_shutdown(void)
{
    NATIVE_CALL();
    if (!state.running)
        return -1;
    render_stop_driver();
    scene_abandon();
    pvr_dma_shutdown();
    SEND_EVENT(EVENT_SHUTDOWN);
    reset_chip();
    pvr_mem_initialize(NULL, 0);
    pvr_mem_reset();
    vid_empty();
    thread_spend_until(machine_next_blank(native_machine()));
    vid_set_start(0);
    video_give_to_pvr(false);
    state.running = false;
    return 0;
}

int pvr_vertex_dma_enabled(void)
{
    NATIVE_CALL();
    return state.buffering;
}
