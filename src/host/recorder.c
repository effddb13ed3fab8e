#include "host/recorder.h"

#include "capture/written.h"
#include "host/address_map.h"
#include "host/host.h"
#include "host/stream.h"
#include "pvr_sim/scene.h"

static struct record_usage usage;
static bool uploading;

/* The words stored to since the last WRITTEN records, and the pages that have any. */
static struct written_map stored;
static bool page_listed[SIM_PAGE_COUNT];
static uint32_t stored_pages[SIM_PAGE_COUNT], stored_page_count;

static void send_stores(void)
{
    for (uint32_t i = 0; i < stored_page_count; i++) {
        uint32_t page = stored_pages[i];
        stream_add(
            &(struct record){ .type = RECORD_WRITTEN, .written = { page, stored.pages[page] } });
        memset(stored.pages[page], 0, RECORD_WRITTEN_BYTES);
        page_listed[page] = false;
    }
    stored_page_count = 0;
}

void recorder_reset(void)
{
    send_stores();
    usage = (struct record_usage){ 0 };
    uploading = false;
}

void recorder_store(uint32_t offset, uint32_t size)
{
    if (!stream_playable() || size == 0)
        return;
    written_set(&stored, offset, size, true);
    for (uint32_t page = offset / SIM_PAGE_BYTES;
         page <= (offset + size - 1) / SIM_PAGE_BYTES && page < SIM_PAGE_COUNT; page++) {
        if (!page_listed[page])
            stored_pages[stored_page_count++] = page;
        page_listed[page] = true;
    }
}

void recorder_vram_changed(const struct sim_change *change)
{
    if (!stream_playable() || change->source == SIM_CHANGE_RENDER)
        return;
    stream_add(&(struct record){ .type = RECORD_MEMORY,
                                 .memory = { change->offset, change->size, change->after } });
    if (uploading || change->offset + change->size <= stream_world()->layout.heap_base)
        return;

    uint32_t run = 0;
    for (uint32_t at = 0; at <= change->size; at += 2) {
        if (at < change->size && memcmp(change->before + at, change->after + at, 2) != 0)
            continue;
        recorder_store(change->offset + run, at - run);
        run = at + 2;
    }
}

static void measure_heap(const pvrsim_heap *heap)
{
    uint32_t available = heap ? pvrsim_heap_available(heap) : usage.heap_size;
    usage.heap_used = available < usage.heap_size ? usage.heap_size - available : 0;
    usage.largest_hole = heap ? pvrsim_heap_largest(heap) : usage.heap_size;
    if (usage.heap_used > usage.heap_peak || usage.heap_peak == 0) {
        usage.heap_peak = usage.heap_used;
        usage.largest_hole_at_peak = usage.largest_hole;
    }
}

static void measure_scene(void)
{
    struct sim_usage scene = sim_scene_usage(sim_device_scene(host_device()));
    usage.vertex_used = scene.vertex_bytes;
    usage.vertex_capacity = scene.vertex_capacity;
    usage.pool_used = scene.pool_bytes;
    usage.pool_capacity = scene.pool_capacity;
    if (usage.vertex_used > usage.vertex_peak)
        usage.vertex_peak = usage.vertex_used;
    if (usage.pool_used > usage.pool_peak)
        usage.pool_peak = usage.pool_used;
}

void recorder_scene_ready(void)
{
    send_stores();
    /* A driver may have begun the next pass already. */
    if (sim_scene_usage(sim_device_scene(host_device())).lists_finished)
        measure_scene();
}

void recorder_frame_end(void)
{
    send_stores();
    stream_add(&(struct record){ .type = RECORD_USAGE, .usage = usage });
}

static void record_init(const struct event_init *init)
{
    uint32_t base = init->heap_base < PVRSIM_VRAM_SIZE ? init->heap_base : PVRSIM_VRAM_SIZE;
    uint32_t limit = host_options()->heap_limit;
    usage.driver_bytes = base;
    usage.heap_size = limit && limit < PVRSIM_VRAM_SIZE - base ? limit : PVRSIM_VRAM_SIZE - base;
    usage.vertex_capacity = init->vertex_buffer_size;
    measure_heap(NULL);

    struct record_layout layout = {
        .vertex_buffer_size = init->vertex_buffer_size,
        .overflow_count = init->overflow_count,
        .object_lists = init->object_lists,
        .region_array = init->region_array,
        .frame_buffer = init->frame_buffer,
        .end = init->end,
        .heap_base = base,
        .heap_end = base + usage.heap_size,
        .width = init->width,
        .height = init->height,
        .bytes_per_pixel = init->bytes_per_pixel,
    };
    memcpy(layout.bin_words, init->bin_words, sizeof layout.bin_words);
    send_stores();
    stream_add(&(struct record){ .type = RECORD_LAYOUT, .layout = layout });
}

static uint32_t size_in_vram(uint32_t offset, size_t size)
{
    return size < PVRSIM_VRAM_SIZE - offset ? (uint32_t)size : PVRSIM_VRAM_SIZE - offset;
}

static void record_block(enum record_type type, const struct event *event, bool sub)
{
    uint32_t address;
    if (!host_vram_address(event->block.pointer, &address) || !(address & PVRSIM_VIEW_64))
        return;
    struct record_block block = { .offset = address & ~PVRSIM_VIEW_64, .sub = sub };
    if (type == RECORD_ALLOC) {
        block.size = size_in_vram(block.offset, event->block.size);
        block.site = host_site();
        block.frame = stream_world()->frames + 1;
        send_stores();
    } else if (type == RECORD_LABEL) {
        const struct record_block *holder = world_block_at(stream_world(), block.offset);
        if (!holder)
            return;
        block.sub = holder->sub;
        block.label = event->block.label;
    }
    stream_add(&(struct record){ .type = type, .block = block });
}

static void record_upload(const struct event_upload *event)
{
    _Static_assert((int)EVENT_TRANSFER_DRIVER == (int)RECORD_TRANSFER_DRIVER, "the same list");
    uint32_t offset = event->address & ~PVRSIM_VIEW_64;
    struct record_upload upload = {
        .offset = offset,
        .size = size_in_vram(offset, event->size),
        .transfer = (enum record_transfer)event->transfer,
        .site = host_site(),
        .frame = stream_world()->frames + 1,
        .layout_known = event->layout_known && record_layout_valid(&event->layout),
        .format_known = event->format_known,
        .layout = event->layout,
    };
    stream_add_upload(&upload);
}

/* What goes through the 32-bit view is scattered over the other, so it counts as plain stores. */
static bool is_recorded_upload(const struct event_upload *upload)
{
    return stream_playable() && upload->size && upload->address & PVRSIM_VIEW_64 &&
           upload->transfer != EVENT_TRANSFER_DRIVER;
}

void recorder_event(const struct event *event)
{
    switch (event->kind) {
    case EVENT_INIT:
        record_init(&event->init);
        break;
    case EVENT_SHUTDOWN:
        stream_add(&(struct record){ .type = RECORD_LAYOUT });
        break;
    case EVENT_HEAP_RESET:
        measure_heap(NULL);
        stream_add(&(struct record){ .type = RECORD_HEAP_RESET });
        break;
    case EVENT_ALLOC:
    case EVENT_FREE:
        if (event->block.ok && event->block.heap) {
            measure_heap(event->block.heap);
            record_block(event->kind == EVENT_ALLOC ? RECORD_ALLOC : RECORD_FREE, event, false);
        }
        break;
    case EVENT_SUB_ALLOC:
    case EVENT_SUB_FREE:
        record_block(event->kind == EVENT_SUB_ALLOC ? RECORD_ALLOC : RECORD_FREE, event, true);
        break;
    case EVENT_LABEL:
        record_block(RECORD_LABEL, event, false);
        break;
    case EVENT_UPLOAD_BEGIN:
        uploading =
            is_recorded_upload(&event->upload) || event->upload.transfer == EVENT_TRANSFER_DRIVER;
        break;
    case EVENT_UPLOAD_END:
        uploading = false;
        if (is_recorded_upload(&event->upload))
            record_upload(&event->upload);
        break;
    case EVENT_SCENE_FINISH:
        measure_scene();
        break;
    default:
        break;
    }
}
