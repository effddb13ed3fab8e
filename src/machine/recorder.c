/* Turns what the program does to memory and the heap into records, and keeps the usage figures. */
#include "machine/state.h"
#include "pvr_sim/scene.h"
#include "support/bytes.h"

static void send(struct machine *machine, const struct record *record)
{
    struct failure failure;
    if (!world_apply(&machine->world, record, &failure)) {
        failure_format(&failure, "pvrsim cannot record the run: %s", failure.message);
        machine_fail(machine, failure.message);
    } else if (machine->services.record) {
        machine->services.record(machine->services.user, record);
    }
}

static void release_packets(struct machine *machine)
{
    struct recorder *recorder = &machine->recorder;
    struct record record = { .type = RECORD_PACKETS,
                             .packets = { recorder->packet_count, recorder->packets[0] } };
    recorder->packet_count = 0;
    if (record.packets.count)
        send(machine, &record);
}

static void release_upload(struct machine *machine)
{
    struct record record = { .type = RECORD_UPLOAD, .upload = machine->recorder.upload };
    machine->recorder.upload.size = 0;
    if (record.upload.size)
        send(machine, &record);
}

void machine_record(struct machine *machine, const struct record *record)
{
    /* A busy program reports by the host's clock, which must leave no trace in a capture. */
    bool is_timed = record->type == RECORD_IDLE && !record->idle.waiting;
    if (!is_timed)
        release_packets(machine);
    if (!is_timed && record->type != RECORD_MEMORY)
        release_upload(machine);
    send(machine, record);
}

static void record_stores(void *user, const struct record *record)
{
    machine_record(user, record);
}

void recorder_start(struct machine *machine)
{
    machine->recorder.stores.send = record_stores;
    machine->recorder.stores.user = machine;
}

void recorder_packet(struct machine *machine, uint32_t site, const void *block)
{
    struct recorder *recorder = &machine->recorder;
    uint8_t *packet = recorder->packets[recorder->packet_count];
    bytes_put32(packet, site);
    memcpy(packet + sizeof site, block, BUS_BLOCK);
    if (++recorder->packet_count == COUNT_OF(recorder->packets))
        release_packets(machine);
}

void recorder_vram_changed(struct machine *machine, const struct sim_change *change)
{
    if (!machine->playable || change->source == SIM_CHANGE_RENDER)
        return;
    machine_record(machine,
                   &(struct record){ .type = RECORD_MEMORY,
                                     .memory = { change->offset, change->size, change->after } });
    if (machine->recorder.uploading ||
        change->offset + change->size <= machine->world.layout.heap_base)
        return;

    uint32_t run = 0;
    for (uint32_t at = 0; at <= change->size; at += 2) {
        if (at < change->size && memcmp(change->before + at, change->after + at, 2) != 0)
            continue;
        stores_add(&machine->recorder.stores, change->offset + run, at - run, SITE_UNKNOWN);
        run = at + 2;
    }
}

static void measure_heap(struct record_usage *usage, const pvrsim_heap *heap)
{
    uint32_t available = heap ? pvrsim_heap_available(heap) : usage->heap_size;
    usage->heap_used = available < usage->heap_size ? usage->heap_size - available : 0;
    usage->largest_hole = usage->heap_used ? pvrsim_heap_largest(heap) : usage->heap_size;
    if (usage->heap_used > usage->heap_peak || usage->heap_peak == 0) {
        usage->heap_peak = usage->heap_used;
        usage->largest_hole_at_peak = usage->largest_hole;
    }
}

static void measure_scene(struct machine *machine)
{
    struct record_usage *usage = &machine->recorder.usage;
    struct sim_usage scene = sim_scene_usage(sim_device_scene(machine->device));
    usage->vertex_used = scene.vertex_bytes;
    usage->vertex_capacity = scene.vertex_capacity;
    usage->pool_used = scene.pool_bytes;
    usage->pool_capacity = scene.pool_capacity;
    if (usage->vertex_used > usage->vertex_peak)
        usage->vertex_peak = usage->vertex_used;
    if (usage->pool_used > usage->pool_peak)
        usage->pool_peak = usage->pool_used;
}

void recorder_scene_ready(struct machine *machine)
{
    stores_flush(&machine->recorder.stores);
    /* A driver may have begun the next pass already. */
    if (sim_scene_usage(sim_device_scene(machine->device)).lists_finished)
        measure_scene(machine);
}

void machine_record_usage(struct machine *machine)
{
    stores_flush(&machine->recorder.stores);
    machine_record(machine,
                   &(struct record){ .type = RECORD_USAGE, .usage = machine->recorder.usage });
}

static void record_block(struct machine *machine, enum record_type type, const struct event *event,
                         bool sub)
{
    uint32_t address;
    if (!address_in_vram(event->block.pointer, &address) || !(address & PVRSIM_VIEW_64))
        return;
    struct block block = { .offset = address & ~PVRSIM_VIEW_64,
                           .sub = sub,
                           .site = machine_site(machine),
                           .frame = machine->world.frames + 1 };
    if (type == RECORD_ALLOC) {
        uint32_t room = PVRSIM_VRAM_SIZE - block.offset;
        block.size = event->block.size < room ? (uint32_t)event->block.size : room;
        stores_flush(&machine->recorder.stores);
    } else if (type == RECORD_LABEL) {
        const struct block *holder = world_block_at(&machine->world, block.offset);
        if (!holder)
            return;
        block.sub = holder->sub;
        block.label = event->block.label;
    }
    machine_record(machine, &(struct record){ .type = type, .block = block });
}

static void record_upload(struct machine *machine, struct upload next)
{
    struct upload *held = &machine->recorder.upload;
    next.site = machine_site(machine);
    next.frame = machine->world.frames + 1;
    next.layout_known = next.layout_known && record_layout_valid(&next.layout);
    /* A loop of sq_flush, or of one memcpy for each row, is one upload to whoever looks. */
    if (held->size && next.offset == held->offset + held->size && next.site == held->site &&
        next.transfer == held->transfer && !next.layout_known && !held->layout_known) {
        held->size += next.size;
        return;
    }
    release_upload(machine);
    *held = next;
}

/* What goes through the 32-bit view is scattered over the other, so it counts as plain stores. */
static bool is_recorded(const struct machine *machine, const struct upload *upload)
{
    return machine->playable && upload_lands_in_view64(upload) &&
           upload->transfer != TRANSFER_DRIVER;
}

void recorder_event(struct machine *machine, const struct event *event)
{
    struct recorder *recorder = &machine->recorder;
    switch (event->kind) {
    case EVENT_INIT:
        recorder->usage.driver_bytes = event->init.heap_base;
        recorder->usage.vertex_capacity = event->init.vertex_buffer_size;
        recorder->usage.heap_size = event->init.heap_end - event->init.heap_base;
        measure_heap(&recorder->usage, NULL);
        stores_flush(&recorder->stores);
        machine_record(machine, &(struct record){ .type = RECORD_LAYOUT, .layout = event->init });
        break;
    case EVENT_SHUTDOWN:
        machine_record(machine, &(struct record){ .type = RECORD_LAYOUT });
        break;
    case EVENT_HEAP_RESET:
        if (event->block.heap)
            recorder->usage.heap_size = pvrsim_heap_available(event->block.heap);
        measure_heap(&recorder->usage, NULL);
        machine_record(machine, &(struct record){ .type = RECORD_HEAP_RESET });
        break;
    case EVENT_ALLOC:
    case EVENT_FREE:
        if (event->block.ok && event->block.heap) {
            measure_heap(&recorder->usage, event->block.heap);
            record_block(machine, event->kind == EVENT_ALLOC ? RECORD_ALLOC : RECORD_FREE, event,
                         false);
        }
        break;
    case EVENT_SUB_ALLOC:
    case EVENT_SUB_FREE:
        record_block(machine, event->kind == EVENT_SUB_ALLOC ? RECORD_ALLOC : RECORD_FREE, event,
                     true);
        break;
    case EVENT_LABEL:
        record_block(machine, RECORD_LABEL, event, false);
        break;
    case EVENT_UPLOAD_BEGIN:
        if (is_recorded(machine, &event->upload))
            stores_flush(&recorder->stores);
        recorder->uploading =
            is_recorded(machine, &event->upload) || event->upload.transfer == TRANSFER_DRIVER;
        break;
    case EVENT_UPLOAD_END:
        recorder->uploading = false;
        if (is_recorded(machine, &event->upload))
            record_upload(machine, event->upload);
        break;
    case EVENT_SCENE_FINISH:
        recorder->sent_scene = event->scene.number;
        measure_scene(machine);
        break;
    case EVENT_SCENE_OVER:
        if (machine->playable && event->value == recorder->sent_scene)
            machine_record(machine,
                           &(struct record){ RECORD_STALL, .stall_site = machine_site(machine) });
        break;
    default:
        break;
    }
}
