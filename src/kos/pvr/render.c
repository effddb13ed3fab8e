#include "kos/pvr/render.h"

#include "kos/irq/irq.h"
#include "kos/pvr/driver.h"
#include "kos/pvr/statistics.h"
#include "kos/report.h"
#include "kos/thread/wait.h"
#include "kos/video/video.h"

#include <kos/thread.h>

#define TIMEOUT_NS 100000000U
#define POLL_NS 10000U

struct background {
    uint32_t color;
    float depth;
};

struct sent_scene {
    uint32_t number; /* 0 for none */
    struct render_target target;
    uint32_t set;                 /* which vertex buffer and region array */
    struct background background; /* once it has started */
};

static struct {
    struct sent_scene open, waiting;
    const kthread_t *opener;
    uint32_t submitted, started, over; /* scene numbers */
    bool stalled;                      /* so the next wait times out */
    uint32_t next_set, front;
    struct background background;
} state;

void render_reset(void)
{
    memset(&state, 0, sizeof state);
}

static void begin_pass(void)
{
    layout_begin_pass(&driver()->layout, state.next_set);
}

static uint32_t frame_buffer(uint32_t index)
{
    return index * LAYOUT_SET_BYTES + driver()->layout.regions.frame_buffer;
}

void render_start_driver(void)
{
    render_reset();
    state.background.depth = 0.0001F;
    statistics_reset();
    vid_set_start(frame_buffer(0));
    begin_pass();
    video_give_to_pvr(true);
}

static uint32_t vertex_buffer_end(void)
{
    return chip_read(PVRSIM_REG_TA_ISP_CURRENT);
}

/* A triangle after the scene's last one, which the core extends over every pixel. */
static void write_background(const struct sent_scene *sent, float width, float height)
{
    uint32_t color = sent->background.color;
    const struct {
        uint32_t isp, tsp, tcw;
        struct {
            float x, y, z;
            uint32_t color;
        } corners[3];
    } polygon = {
        .isp = SIM_PUT(ISP_DEPTH_MODE, PVR_DEPTHCMP_GREATER) |
               SIM_PUT(ISP_CULL_MODE, PVR_CULLING_CCW) | SIM_PUT(ISP_GOURAUD, 1),
        .tsp = SIM_PUT(TSP_SRC_INSTR, PVR_BLEND_ONE) | SIM_PUT(TSP_FOG_CTRL, PVR_FOG_DISABLE) |
               SIM_PUT(TSP_MIP_D, PVR_MIPBIAS_NORMAL) | SIM_PUT(TSP_ENV, PVR_TXRENV_MODULATE),
        .corners = { { 0, height, 0x1p-23F, color },
                     { 0, 0, 0x1p-23F, color },
                     { width, height, 0x1p-23F, color } },
    };
    uint32_t offset = vertex_buffer_end();
    layout_write(offset, &polygon, sizeof polygon);
    chip_write(PVRSIM_REG_ISP_BACKGND_T,
               SIM_PUT(TAG_SKIP, 1) |
                   SIM_PUT(TAG_OFFSET, (offset - sent->set * LAYOUT_SET_BYTES) / 4));
    chip_write(PVRSIM_REG_ISP_BACKGND_D, sim_bits(sent->background.depth));
}

static void set_output(uint32_t address, uint32_t width, uint32_t height, uint32_t pitch)
{
    chip_write(PVRSIM_REG_FB_W_SOF1, address);
    chip_write(PVRSIM_REG_FB_W_LINESTRIDE, pitch / 8);
    chip_write(PVRSIM_REG_FB_X_CLIP, SIM_PUT(FB_X_CLIP_MAX, width - 1));
    chip_write(PVRSIM_REG_FB_Y_CLIP, SIM_PUT(FB_Y_CLIP_MAX, height - 1));
}

static void render(const struct sent_scene *sent)
{
    const struct layout *layout = &driver()->layout;
    const struct driver_layout *screen = &layout->regions;
    const struct render_target *target = &sent->target;
    if (target->to_texture) {
        write_background(sent, (float)target->width, (float)target->height);
        /* KOS counts two bytes a pixel in any video mode. */
        set_output(target->offset | PVRSIM_VIEW_64, target->width, target->height,
                   2 * target->stride);
        chip_write(PVRSIM_REG_FB_W_SOF2, target->offset | PVRSIM_VIEW_64);
    } else {
        write_background(sent, (float)screen->width, (float)(layout->tiles_down * LAYOUT_TILE));
        set_output(frame_buffer(state.front), screen->width, screen->height,
                   screen->width * vid_pmode_bpp[vid_mode->pm & 3]);
    }
    chip_write(PVRSIM_REG_PARAM_BASE, sent->set * LAYOUT_SET_BYTES);
    chip_write(PVRSIM_REG_REGION_BASE, sent->set * LAYOUT_SET_BYTES + screen->region_array);
    chip_write(PVRSIM_REG_STARTRENDER, PVR_ISP_START_GO);
}

void render_make_way(void)
{
    if (!state.waiting.number)
        return;
    struct sent_scene sent = state.waiting;
    state.waiting.number = 0;
    machine_guard_ta(native_machine(), NULL);
    if (state.started != sent.number)
        sent.background = state.background;
    render(&sent);
    begin_pass();
    if (!sent.target.to_texture) {
        vid_set_start(frame_buffer(state.front));
        video_present_scene();
    }
}

/*
 * A console shows its last picture from here on, and times out in every wait. The model drops the
 * scene and shows that picture as a frame, so that the run goes on and reaches its report.
 */
static void stall(const struct sent_scene *sent, uint32_t missing)
{
    SEND_EVENT(EVENT_SCENE_STALLED, .value = missing);
    state.stalled = true;
    chip_write(PVR_RESET, PVR_RESET_TA);
    chip_write(PVR_RESET, PVR_RESET_NONE);
    begin_pass();
    if (!sent->target.to_texture)
        video_present_scene();
}

void render_submit(void)
{
    if (!state.open.number)
        return;
    render_make_way();
    struct sent_scene sent = state.open;
    state.open.number = 0;
    state.submitted = sent.number;
    thread_wake(&state, ALL_THREADS, 0);
    SEND_EVENT(EVENT_SCENE_FINISH,
               .scene = { .number = sent.number, .to_texture = sent.target.to_texture });
    machine_finish_dma(native_machine());
    if (machine_lists_done(native_machine()) != driver()->layout.lists) {
        stall(&sent, driver()->layout.lists & ~machine_lists_done(native_machine()));
        return;
    }

    statistics_scene_sent(vertex_buffer_end() - sent.set * LAYOUT_SET_BYTES);
    state.waiting = sent;
    machine_guard_ta(native_machine(), render_make_way);
    state.next_set = driver()->one_vertex_buffer ? 0 : !sent.set;
    if (!sent.target.to_texture) {
        state.front = !state.front;
        statistics_flip(video_await_flip());
    }
    if (native_options()->render != RUN_RENDER_LATE || asic_awaits_render())
        render_make_way();
}

/* KOS starts a render when the last list ends, whether or not pvr_scene_finish() follows. */
static void submit_if_complete(void)
{
    if (state.open.number && !state.waiting.number &&
        machine_lists_done(native_machine()) == driver()->layout.lists)
        render_submit();
}

void render_flush(void)
{
    submit_if_complete();
    render_make_way();
}

static void prove_over(uint32_t scene)
{
    if (scene <= state.over)
        return;
    if (state.waiting.number && state.waiting.number <= scene)
        render_make_way();
    state.over = scene;
    SEND_EVENT(EVENT_SCENE_OVER, .value = scene);
}

/* Renders run in order, so when one has started the one before it is over. */
static bool prove_started(void)
{
    submit_if_complete();
    if (state.started != state.submitted) {
        prove_over(state.started);
        state.started = state.submitted;
        state.waiting.background = state.background;
    }
    bool ready = !state.open.number && !state.stalled;
    state.stalled = false;
    return ready;
}

void render_stop_driver(void)
{
    render_flush();
    prove_over(state.submitted);
    state.open.number = 0;
}

/* Only another thread can finish the open scene while this one waits. */
static int wait_until_ready(void)
{
    uint64_t deadline = thread_now() + TIMEOUT_NS;
    while (!prove_started())
        if (thread_wait(&state, deadline))
            return -1;
    return 0;
}

void render_open(uint32_t scene, const struct render_target *target)
{
    wait_until_ready();
    if (driver()->one_vertex_buffer)
        pvr_wait_render_done();
    /* A scene that was never finished leaves its lists in the TA, as on a console. */
    state.open = (struct sent_scene){ .number = scene, .target = *target, .set = state.next_set };
    state.opener = thd_current;
}

int pvr_wait_ready(void)
{
    NATIVE_CALL();
    if (!driver_require(__func__))
        return -1;
    submit_if_complete();
    if (state.open.number && state.opener == thd_current)
        SEND_EVENT(EVENT_FUTILE_WAIT);
    return wait_until_ready();
}

int pvr_check_ready(void)
{
    NATIVE_CALL();
    if (!driver_require(__func__))
        return -1;
    if (prove_started())
        return 0;
    thread_spend(POLL_NS);
    return -1;
}

int pvr_wait_render_done(void)
{
    NATIVE_CALL();
    prove_over(state.started);
    return 0;
}

static uint32_t background_channel(float value, uint32_t shift)
{
    /* KOS does not mask, so a channel outside 0..1 spills into its neighbours. */
    float scaled = 255 * value;
    return scaled > -0x1p31F && scaled < 0x1p31F ? (uint32_t)(int32_t)scaled << shift : 0;
}

void pvr_set_bg_color(float r, float g, float b)
{
    NATIVE_CALL();
    state.background.color =
        background_channel(r, 16) | background_channel(g, 8) | background_channel(b, 0);
}

void pvr_set_zclip(float depth)
{
    NATIVE_CALL();
    state.background.depth = depth;
}

void pvr_set_presort_mode(bool presort)
{
    NATIVE_CALL();
    if (!driver_require(__func__))
        return;
    if (driver()->one_vertex_buffer)
        pvr_wait_render_done();
    layout_write_region_array(&driver()->layout, state.next_set, presort);
}

pvr_ptr_t pvr_get_front_buffer(void)
{
    NATIVE_CALL();
    return (pvr_ptr_t)(PVR_RAM_BASE + 2 * frame_buffer(state.front));
}

pvr_ptr_t pvr_get_back_buffer(void)
{
    NATIVE_CALL();
    return (pvr_ptr_t)(PVR_RAM_BASE + 2 * frame_buffer(!state.front));
}
