#include "kos/pvr/render.h"

#include "kos/pvr/bus.h"
#include "kos/pvr/dma.h"
#include "kos/pvr/driver.h"
#include "kos/pvr/statistics.h"
#include "kos/report.h"
#include "kos/video/video.h"

#define TIMEOUT_NS 100000000U
#define POLL_NS 10000U
#define BACKGROUND_TAG_SKIP_1 0x01000000U

struct background {
    uint32_t color;
    float depth;
};

struct pass {
    uint32_t scene; /* 0 for none */
    struct render_target target;
    uint32_t set;                 /* which vertex buffer and region array */
    struct background background; /* once it has started */
};

static struct {
    struct pass open, waiting;
    uint32_t lists_done;               /* of the open pass */
    uint32_t submitted, started, over; /* scene numbers */
    bool stalled;                      /* so the next wait times out */
    uint32_t next_set, front;
    struct background background;
    uint64_t last_flip_ns;
} state;

void render_reset(void)
{
    memset(&state, 0, sizeof state);
}

static void begin_pass(void)
{
    layout_begin_pass(&driver()->layout, state.next_set);
    pvrsim_device_take_interrupts(host_device());
    state.lists_done = 0;
}

static uint32_t frame_buffer(uint32_t index)
{
    return index * LAYOUT_SET_BYTES + driver()->layout.regions.frame_buffer;
}

void render_start_driver(void)
{
    render_reset();
    state.background.depth = 0.0001F;
    state.last_flip_ns = host_clock_ns();
    statistics_reset();
    vid_set_start(frame_buffer(0));
    begin_pass();
}

static uint32_t lists_done(void)
{
    uint64_t interrupts = pvrsim_device_take_interrupts(host_device());
    state.lists_done |= SIM_FIELD(interrupts, 7, 4) | SIM_FIELD(interrupts, 21, 1) << 4;
    return state.lists_done;
}

static uint32_t vertex_buffer_end(void)
{
    return pvrsim_device_read_register(host_device(), PVRSIM_REG_TA_ISP_CURRENT);
}

/* A triangle after the scene's last one, which the core extends over every pixel. */
static void write_background(const struct pass *pass, float width, float height)
{
    uint32_t color = pass->background.color;
    const struct {
        uint32_t isp, tsp, tcw;
        struct {
            float x, y, z;
            uint32_t color;
        } corners[3];
    } polygon = {
        .isp = 0x90800000,
        .tsp = 0x20800440,
        .corners = { { 0, height, 0x1p-23F, color },
                     { 0, 0, 0x1p-23F, color },
                     { width, height, 0x1p-23F, color } },
    };
    uint32_t offset = vertex_buffer_end();
    bus_write_driver_data(offset, &polygon, sizeof polygon);
    host_write_register(PVRSIM_REG_ISP_BACKGND_T,
                        BACKGROUND_TAG_SKIP_1 | (offset - pass->set * LAYOUT_SET_BYTES) << 1);
    host_write_register(PVRSIM_REG_ISP_BACKGND_D, sim_bits(pass->background.depth));
}

static void set_output(uint32_t address, uint32_t width, uint32_t height, uint32_t pitch)
{
    host_write_register(PVRSIM_REG_FB_W_SOF1, address);
    host_write_register(PVRSIM_REG_FB_W_LINESTRIDE, pitch / 8);
    host_write_register(PVRSIM_REG_FB_X_CLIP, (width - 1) << 16);
    host_write_register(PVRSIM_REG_FB_Y_CLIP, (height - 1) << 16);
}

static void render(const struct pass *pass)
{
    const struct layout *layout = &driver()->layout;
    const struct event_init *screen = &layout->regions;
    const struct render_target *target = &pass->target;
    if (target->to_texture) {
        write_background(pass, (float)target->width, (float)target->height);
        /* KOS counts two bytes a pixel in any video mode. */
        set_output(target->offset | PVRSIM_VIEW_64, target->width, target->height,
                   2 * target->stride);
        host_write_register(PVRSIM_REG_FB_W_SOF2, target->offset | PVRSIM_VIEW_64);
    } else {
        write_background(pass, (float)screen->width, (float)(layout->tiles_down * LAYOUT_TILE));
        set_output(frame_buffer(state.front), screen->width, screen->height,
                   screen->width * vid_pmode_bpp[vid_mode->pm & 3]);
    }
    host_write_register(PVRSIM_REG_PARAM_BASE, pass->set * LAYOUT_SET_BYTES);
    host_write_register(PVRSIM_REG_REGION_BASE,
                        pass->set * LAYOUT_SET_BYTES + screen->region_array);
    host_write_register(PVRSIM_REG_STARTRENDER, PVR_ISP_START_GO);
}

void render_make_way(void)
{
    if (!state.waiting.scene)
        return;
    struct pass pass = state.waiting;
    state.waiting.scene = 0;
    if (state.started != pass.scene)
        pass.background = state.background;
    render(&pass);
    begin_pass();
    if (!pass.target.to_texture) {
        vid_set_start(frame_buffer(state.front));
        video_present();
    }
}

void render_write_ta(const void *blocks, size_t size)
{
    render_make_way();
    host_write_ta(blocks, size);
}

/* One refresh after the last, unless the program has spent that long already. */
static void wait_for_flip(void)
{
    uint64_t due = state.last_flip_ns + video_refresh_ns();
    uint64_t now = host_clock_ns();
    if (now < due)
        host_clock_advance(due - now);
    state.last_flip_ns = host_clock_ns();
}

/*
 * A console shows its last picture from here on, and times out in every wait. The model drops the
 * scene and shows that picture as a frame, so that the run goes on and reaches its report.
 */
static void stall(const struct pass *pass, uint32_t missing)
{
    REPORT(EVENT_SCENE_STALLED, .value = missing);
    state.stalled = true;
    host_write_register(PVR_RESET, PVR_RESET_TA);
    host_write_register(PVR_RESET, PVR_RESET_NONE);
    begin_pass();
    if (!pass->target.to_texture)
        video_present();
}

void render_submit(void)
{
    if (!state.open.scene)
        return;
    render_make_way();
    struct pass pass = state.open;
    state.open.scene = 0;
    state.submitted = pass.scene;
    REPORT(EVENT_SCENE_FINISH,
           .scene = { .number = pass.scene, .to_texture = pass.target.to_texture });
    dma_finish();
    if (lists_done() != driver()->layout.lists) {
        stall(&pass, driver()->layout.lists & ~lists_done());
        return;
    }

    statistics_scene_sent(vertex_buffer_end() - pass.set * LAYOUT_SET_BYTES);
    state.waiting = pass;
    state.next_set = driver()->one_vertex_buffer ? 0 : !pass.set;
    if (!pass.target.to_texture) {
        state.front = !state.front;
        wait_for_flip();
        statistics_flip();
    }
    if (!host_options()->render_late)
        render_make_way();
}

/* KOS starts a render when the last list ends, whether or not pvr_scene_finish() follows. */
static void submit_if_complete(void)
{
    if (state.open.scene && !state.waiting.scene && lists_done() == driver()->layout.lists)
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
    if (state.waiting.scene && state.waiting.scene <= scene)
        render_make_way();
    state.over = scene;
    REPORT(EVENT_SCENE_OVER, .value = scene);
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
    bool ready = !state.open.scene && !state.stalled;
    state.stalled = false;
    return ready;
}

void render_stop_driver(void)
{
    render_flush();
    prove_over(state.submitted);
    state.open.scene = 0;
}

void render_open(uint32_t scene, const struct render_target *target)
{
    pvr_wait_ready();
    if (driver()->one_vertex_buffer)
        pvr_wait_render_done();
    /* A scene that was never finished leaves its lists in the TA, as on a console. */
    state.open = (struct pass){ .scene = scene, .target = *target, .set = state.next_set };
}

static int wait_until_ready(const char *call, uint64_t patience_ns)
{
    if (!driver_require(call))
        return -1;
    if (prove_started())
        return 0;
    host_clock_advance(patience_ns);
    return -1;
}

int pvr_wait_ready(void)
{
    HOST_CALL();
    return wait_until_ready(__func__, TIMEOUT_NS);
}

int pvr_check_ready(void)
{
    HOST_CALL();
    return wait_until_ready(__func__, POLL_NS);
}

int pvr_wait_render_done(void)
{
    HOST_CALL();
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
    HOST_CALL();
    state.background.color =
        background_channel(r, 16) | background_channel(g, 8) | background_channel(b, 0);
}

void pvr_set_zclip(float depth)
{
    HOST_CALL();
    state.background.depth = depth;
}

void pvr_set_presort_mode(bool presort)
{
    HOST_CALL();
    if (!driver_require(__func__))
        return;
    if (driver()->one_vertex_buffer)
        pvr_wait_render_done();
    layout_write_region_array(&driver()->layout, state.next_set, presort);
}

pvr_ptr_t pvr_get_front_buffer(void)
{
    HOST_CALL();
    return (pvr_ptr_t)(PVR_RAM_BASE + 2 * frame_buffer(state.front));
}

pvr_ptr_t pvr_get_back_buffer(void)
{
    HOST_CALL();
    return (pvr_ptr_t)(PVR_RAM_BASE + 2 * frame_buffer(!state.front));
}
