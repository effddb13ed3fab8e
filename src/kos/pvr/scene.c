/* Scenes and lists, as the program sends them. */
#include "kos/pvr/buffered.h"
#include "kos/pvr/driver.h"
#include "kos/pvr/queue.h"
#include "kos/pvr/render.h"
#include "kos/pvr/statistics.h"
#include "kos/report.h"

#include <kos/dbglog.h>

static struct scene {
    uint32_t number;
    struct render_target target;
    bool has_ta; /* KOS has made its wait for this scene */
    bool begun, finished;
    bool list_open, list_buffered;
    pvr_list_t list;
    uint32_t lists_closed;
} scene;

void scene_reset(void)
{
    scene = (struct scene){ 0 };
    buffered_reset();
}

void scene_abandon(void)
{
    if (scene.list_open && !scene.list_buffered)
        queue_unlock();
    scene = (struct scene){ .number = scene.number };
    buffered_reset();
}

static void begin(struct event *event, struct render_target target)
{
    if (!driver()->running)
        native_panic("a scene was begun before pvr_init()");
    if (scene.list_open && !scene.list_buffered)
        queue_unlock();
    scene = (struct scene){ .number = scene.number + 1, .target = target, .begun = true };
    event->scene.number = scene.number;
    native_event(event);
    buffered_begin_scene();
    statistics_scene_begun();
}

void pvr_scene_begin(void)
{
    NATIVE_CALL();
    const struct driver_layout *screen = &driver()->layout.regions;
    struct event event = {
        .kind = EVENT_SCENE_BEGIN,
        .scene = { .width = screen->width, .height = screen->height, .stride = screen->width },
    };
    begin(&event, (struct render_target){ 0 });
}

static int begin_texture(pvr_ptr_t texture, uint32_t width, uint32_t height, uint32_t stride,
                         bool screen_size)
{
    struct event event = {
        .kind = EVENT_SCENE_BEGIN,
        .scene = { .to_texture = true,
                   .refused = !texture || !width || !height || stride < width || stride % 4,
                   .screen_size = screen_size,
                   .target = (uintptr_t)texture,
                   .width = width,
                   .height = height,
                   .stride = stride },
    };
    if (event.scene.refused) {
        native_event(&event);
        return -1;
    }
    begin(&event,
          (struct render_target){ true, (uintptr_t)texture % PVR_RAM_SIZE, width, height, stride });
    return 0;
}

int pvr_scene_begin_rtt(pvr_ptr_t txr, uint32_t width, uint32_t height, uint32_t stride_px)
{
    NATIVE_CALL();
    return begin_texture(txr, width, height, stride_px, false);
}

void pvr_scene_begin_txr(pvr_ptr_t txr, uint32_t *rx, uint32_t *ry __attribute__((unused)))
{
    NATIVE_CALL();
    const struct layout *layout = &driver()->layout;
    begin_texture(txr, layout->regions.width, layout->tiles_down * LAYOUT_TILE, *rx, true);
}

static void claim_ta(void)
{
    /* Straight after pvr_init(), KOS takes lists without a pvr_scene_begin(). */
    if (!scene.begun)
        pvr_scene_begin();
    if (!scene.has_ta)
        render_open(scene.number, &scene.target);
    scene.has_ta = true;
}

static void end_direct_list(pvr_list_t list)
{
    const uint32_t ending[2 * BUS_BLOCK / 4] = { BLANK_HEADER(list) };
    machine_write_ta(native_machine(), ending, sizeof ending);
    scene.lists_closed |= 1U << list;
}

int pvr_list_begin(pvr_list_t list)
{
    NATIVE_CALL();
    if (!driver_require(__func__))
        return -1;
    if ((uint32_t)list >= SIM_LIST_COUNT) {
        report_bad_call("pvr_list_begin() was given %d, which is not a list", list);
        return -1;
    }
    /* With buffering on KOS does not check, and the TA discards the list's first part. */
    if (!driver()->buffering && scene.lists_closed >> list & 1) {
        SEND_EVENT(EVENT_LIST_BEGIN, .list = { .list = list, .refused = true });
        dbglog(DBG_WARNING, "pvr_list_begin: this scene has closed list %d\n", list);
        return -1;
    }
    if (scene.list_open && scene.list != list)
        pvr_list_finish();

    bool buffered = buffered_has(list);
    if (!buffered) {
        claim_ta();
        queue_lock(PVR_TA_INPUT);
    }
    scene.list = list;
    scene.list_open = true;
    scene.list_buffered = buffered;
    SEND_EVENT(EVENT_LIST_BEGIN, .list = { .list = list, .buffered = buffered });
    return 0;
}

int pvr_list_finish(void)
{
    NATIVE_CALL();
    if (!scene.list_open) {
        if (driver()->buffering && scene.list_buffered)
            return 0;
        if (driver()->buffering) {
            /* KOS sends its end of list regardless. */
            machine_write_ta(native_machine(), (const uint8_t[BUS_BLOCK]){ 0 }, BUS_BLOCK);
            return 0;
        }
        dbglog(DBG_WARNING, "pvr_list_finish: no list is open\n");
        return -1;
    }
    SEND_EVENT(EVENT_LIST_FINISH, .list = { .list = scene.list, .buffered = scene.list_buffered });
    if (!scene.list_buffered) {
        end_direct_list(scene.list);
        queue_unlock();
    }
    scene.list_open = false;
    return 0;
}

int pvr_prim(const void *data, size_t size)
{
    NATIVE_CALL();
    if (scene.list_open && scene.list_buffered)
        return pvr_list_prim(scene.list, data, size);

    bool refused = !scene.list_open || (uintptr_t)data % 8;
    if (refused || size % BUS_BLOCK)
        SEND_EVENT(EVENT_BAD_PRIM, .prim = { .data = (uintptr_t)data,
                                             .size = size,
                                             .no_list = !scene.list_open,
                                             .list = scene.list });
    if (refused) {
        dbglog(DBG_WARNING, "pvr_prim: %s\n",
               scene.list_open ? "the data is not aligned to 8 bytes" : "no list is open");
        return -1;
    }
    if (size >= BUS_BLOCK)
        machine_write_ta(native_machine(), data, size - size % BUS_BLOCK);
    return 0;
}

void pvr_send_to_ta(void *data)
{
    NATIVE_CALL();
    if ((uintptr_t)data % 8)
        SEND_EVENT(EVENT_BAD_PRIM,
                   .prim = { .data = (uintptr_t)data, .size = BUS_BLOCK, .list = scene.list });
    machine_write_ta(native_machine(), data, BUS_BLOCK);
}

/* With buffering on, KOS begins the first list that is not closed, even if that is the open one. */
static bool leaks_queue_lock(void)
{
    uint32_t left = driver()->layout.lists & ~scene.lists_closed;
    return driver()->buffering && scene.list_open && !scene.list_buffered &&
           (left & -left) == 1U << scene.list;
}

int pvr_scene_finish(void)
{
    NATIVE_CALL();
    if (!driver_require(__func__))
        return -1;
    if (leaks_queue_lock())
        queue_lock(PVR_TA_INPUT);
    if (scene.list_open)
        pvr_list_finish();
    if (scene.finished)
        return 0;
    claim_ta();
    for (pvr_list_t list = 0; list < SIM_LIST_COUNT; list++)
        if ((driver()->layout.lists & ~scene.lists_closed) >> list & 1 && !buffered_has(list))
            end_direct_list(list);
    if (driver()->buffering)
        buffered_send();
    scene.finished = true;
    render_submit();
    return 0;
}
