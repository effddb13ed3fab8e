/* The way into the device, past the checker and the recorder. */
#include "capture/bytes.h"
#include "host/frame.h"
#include "host/recorder.h"
#include "host/site.h"
#include "host/state.h"
#include "host/stream.h"
#include "host/sync.h"
#include "pvr_sim/scene.h"

#define BLOCK_BYTES 32U
#define PCW_TYPE_VERTEX 7U

/* No KOS call can say that the host is out of memory, and going on would give a wrong picture. */
static void require_memory(pvrsim_result result)
{
    if (result == PVRSIM_ERROR_HOST_MEMORY)
        host_panic("pvrsim ran out of memory");
}

void host_vram_changed(void *user, const struct sim_change *change)
{
    (void)user;
    if (host.checker)
        checker_vram_changed(host.checker, change);
    recorder_vram_changed(change);
}

/* Stores that came before a block changed hands must not pass for its next owner's. */
static void sync_block(const struct event *event)
{
    uint32_t address;
    if (!host_vram_address(event->block.pointer, &address))
        return;
    size_t size = event->block.size;
    if (event->kind == EVENT_FREE || event->kind == EVENT_SUB_FREE) {
        const struct record_block *block =
            world_block_at(stream_world(), address & ~PVRSIM_VIEW_64);
        size = block ? block->size : 0;
    }
    sync_range(address, size);
}

void host_event(const struct event *event)
{
    HOST_CALL();
    switch (event->kind) {
    case EVENT_UPLOAD_BEGIN:
    case EVENT_UPLOAD_END:
        sync_range(event->upload.address, event->upload.size);
        break;
    case EVENT_ALLOC:
    case EVENT_FREE:
    case EVENT_SUB_ALLOC:
    case EVENT_SUB_FREE:
        sync_block(event);
        break;
    case EVENT_INIT:
    case EVENT_SCENE_FINISH:
        host_sync_vram();
        break;
    default:
        break;
    }
    recorder_event(event);
    if (host.checker)
        checker_event(host.checker, event);
}

/* A loop inside a library, such as std::fill, is unwound once for each page that it fills. */
static uint32_t site_of_store(uint32_t address, uint32_t size)
{
    struct host_last_store *last = &host.store;
    if (last->return_address != host.call.return_address ||
        (last->by_library && (address != last->end || address - last->start >= SIM_PAGE_BYTES))) {
        last->return_address = host.call.return_address;
        last->by_library = !site_of_call(last->return_address, &last->site);
        last->start = address;
        if (last->by_library)
            last->site = host_site();
    }
    last->end = address + size;
    return last->site;
}

void host_store(uint32_t address, uint32_t size, const void *return_address)
{
    bool recorded = address & PVRSIM_VIEW_64 && stream_playable();
    if (!host.checker && !recorded)
        return;
    const struct host_call call = host_call_enter("", return_address);
    if (host.checker)
        checker_store(host.checker, address, size, site_of_store(address, size));
    if (recorded)
        recorder_store(address & ~PVRSIM_VIEW_64, size);
    host_call_leave(&call);
}

static void render(uint32_t value)
{
    /* If the threads cannot be had, one draws the same picture. */
    if (!host.threads_set)
        pvrsim_device_set_threads(host.device, host.settings.threads);
    host.threads_set = true;

    host_sync_vram();
    recorder_scene_ready();
    pvrsim_surface target = pvrsim_device_render_target(host.device);
    if (host.checker)
        checker_render_begin(host.checker);
    stream_add(&(struct record){ .type = RECORD_RENDER,
                                 .render = { stream_world()->scenes + 1, host_site(), target } });
    require_memory(pvrsim_device_write_register(host.device, PVRSIM_REG_STARTRENDER, value));
    if (target.address & PVRSIM_VIEW_64)
        frame_send_target(&target);
    if (host.checker)
        checker_render_end(host.checker);
}

void host_write_register(uint32_t offset, uint32_t value)
{
    HOST_CALL();
    if (offset % 4 || offset >= PVRSIM_REGISTER_SPACE)
        return;
    if (host.checker)
        checker_register(host.checker, offset, value);
    if (offset == PVRSIM_REG_STARTRENDER) {
        render(value);
        return;
    }
    if (stream_playable())
        stream_add(&(struct record){ .type = RECORD_REGISTER, .reg = { offset, value } });
    require_memory(pvrsim_device_write_register(host.device, offset, value));
}

void host_write_ta_from(uint32_t site, const void *blocks, size_t size)
{
    HOST_CALL();
    size -= size % BLOCK_BYTES;
    if (stream_playable())
        for (size_t at = 0; at < size; at += BLOCK_BYTES)
            stream_add_packet(site, (const uint8_t *)blocks + at);
    sim_device_set_origin(host.device, site);
    require_memory(pvrsim_device_write_ta(host.device, blocks, size));
}

/* Unwinding costs more than a vertex, so a vertex that a library sends takes its header's site. */
static uint32_t site_of_block(uint32_t first_word)
{
    if (sim_ta_expects_pcw(host.device) && first_word >> 29 != PCW_TYPE_VERTEX) {
        host.strip_site = first_word >> 29 ? host_site() : SITE_UNKNOWN;
        return host_site();
    }
    uint32_t site = host.strip_site;
    return site_of_call(host.call.return_address, &site) || site ? site : host_site();
}

void host_write_ta(const void *blocks, size_t size)
{
    HOST_CALL();
    if (size < BLOCK_BYTES)
        return;
    bool wanted = host.checker || stream_playable();
    host_write_ta_from(wanted ? site_of_block(bytes_get32(blocks)) : SITE_UNKNOWN, blocks, size);
}

/* The converter's output is recorded as changes to memory, so a player needs no converter. */
void host_write_yuv(const void *blocks, size_t size)
{
    HOST_CALL();
    require_memory(pvrsim_device_write_yuv(host.device, blocks, size - size % BLOCK_BYTES));
    host.synced = false;
}
