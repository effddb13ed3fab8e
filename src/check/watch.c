#include "check/watch.h"

#define MAX_SNAPSHOTS 32768U /* 143 MB: all of VRAM sixteen times over */

static uint32_t primitives_sent(const struct watch *watch)
{
    return sim_scene_primitive_count(sim_device_scene(watch->memory->device));
}

static const uint64_t *written_in(const struct watch *watch, uint32_t page)
{
    return &watch->memory->written.words[page * PAGE_CELL_WORDS];
}

static void link_last(struct watch *watch)
{
    uint32_t number = watch->snapshots.count;
    struct snapshot *snapshot = &watch->snapshots.items[number - 1];
    uint32_t last = watch->last[snapshot->page];
    if (last)
        watch->snapshots.items[last - 1].next = number;
    else
        watch->first[snapshot->page] = number;
    watch->last[snapshot->page] = number;
    snapshot->next = 0;
}

static struct snapshot *add_snapshot(struct watch *watch, uint32_t page, uint32_t primitives)
{
    struct report *report = watch->memory->report;
    if (watch->snapshots.count == MAX_SNAPSHOTS) {
        report_incomplete(report, SITE_UNKNOWN,
                          "one scene changes over 128 MB of the textures that it has drawn");
        return NULL;
    }
    if (!ARRAY_RESERVE(&watch->snapshots, watch->snapshots.count + 1)) {
        report_out_of_memory(report);
        return NULL;
    }
    struct snapshot *snapshot = &watch->snapshots.items[watch->snapshots.count++];
    snapshot->page = page;
    snapshot->tick = watch->tick;
    snapshot->primitives = primitives;
    memcpy(snapshot->written, written_in(watch, page), sizeof snapshot->written);
    memcpy(snapshot->bytes, memory_page(watch->memory, page), sizeof snapshot->bytes);
    link_last(watch);
    return snapshot;
}

/* If the page is as its last snapshot has it, that one serves the later primitives too. */
static bool extend_snapshot(struct watch *watch, uint32_t page, uint32_t primitives)
{
    struct snapshot *last =
        watch->last[page] ? &watch->snapshots.items[watch->last[page] - 1] : NULL;
    if (!last || memcmp(last->bytes, memory_page(watch->memory, page), SIM_PAGE_BYTES) != 0 ||
        memcmp(last->written, written_in(watch, page), sizeof last->written) != 0)
        return false;
    last->tick = watch->tick;
    last->primitives = primitives;
    return true;
}

/* All that is sure is that the draw's first primitive gets these bytes. */
static void copy_for_draw(struct watch *watch, uint32_t page, bool shared)
{
    uint32_t primitives = primitives_sent(watch) + 1, start = page * SIM_PAGE_BYTES;
    if ((watch->last[page] && !shared) || extend_snapshot(watch, page, primitives))
        return;
    if (memory_written_run(watch->memory, start, start + SIM_PAGE_BYTES) < SIM_PAGE_BYTES)
        memory_sync_page(watch->memory, page);
    add_snapshot(watch, page, primitives);
}

static void arm_part(struct watch *watch, uint32_t page, uint32_t offset, uint32_t end)
{
    uint32_t start = page * SIM_PAGE_BYTES;
    uint32_t from = offset > start ? offset - start : 0;
    uint32_t to = end - start < SIM_PAGE_BYTES ? end - start : SIM_PAGE_BYTES;
    struct page_part *part = &watch->armed_parts[page];
    if (!bits_test(watch->armed, page))
        *part = (struct page_part){ from, to };
    part->first = from < part->first ? from : part->first;
    part->end = to > part->end ? to : part->end;
}

static void arm(struct watch *watch, uint32_t offset, uint32_t end)
{
    uint32_t first = offset / SIM_PAGE_BYTES, last = (end - 1) / SIM_PAGE_BYTES;
    arm_part(watch, first, offset, end);
    if (first == last) {
        bits_set(watch->armed, first);
        bits_set(watch->declared, first);
        return;
    }
    arm_part(watch, last, offset, end);
    bits_set_range(watch->armed_whole, first + 1, last);
    bits_set_range(watch->armed, first, last + 1);
    bits_set_range(watch->declared, first, last + 1);
}

/* False if none of the bytes has been drawn from since the page's last snapshot. */
static bool disarm(struct watch *watch, uint32_t page, uint32_t offset, uint32_t size)
{
    uint32_t start = page * SIM_PAGE_BYTES;
    struct page_part part = watch->armed_parts[page];
    if (!bits_test(watch->armed, page) ||
        !(bits_test(watch->armed_whole, page) ||
          (offset < start + part.end && offset + size > start + part.first)))
        return false;
    bits_clear(watch->armed, page);
    bits_clear(watch->armed_whole, page);
    return true;
}

void watch_texture(struct watch *watch, uint32_t tsp, uint32_t tcw, const struct block *block,
                   bool copy_now)
{
    struct texel_layout layout = sim_texture_describe(watch->memory->device, tsp, tcw).image.layout;
    if (texel_is_paletted(layout.format))
        arm(watch, PVRSIM_VRAM_SIZE, PVRSIM_VRAM_SIZE + SIM_PAGE_BYTES);
    uint32_t base = TCW_ADDRESS(tcw) % PVRSIM_VRAM_SIZE;
    uint32_t end = base + texel_storage_bytes(&layout);
    uint32_t limit = block ? block_end(block) : PVRSIM_VRAM_SIZE;
    if (texture_anchor(tcw) < watch->memory->layout.heap_base)
        return; /* renders change the frame buffers, and that is the point of sampling them */

    uint32_t first_page = base / SIM_PAGE_BYTES;
    end = end < limit ? end : limit;
    uint32_t end_page = (end - 1) / SIM_PAGE_BYTES + 1;
    arm(watch, base, end);
    /* Its first and last pages may have been copied for a neighbour. */
    for (uint32_t page = first_page; copy_now && page < end_page; page++)
        copy_for_draw(watch, page, page == first_page || page + 1 == end_page);
}

void watch_texture_again(struct watch *watch, uint32_t tsp, uint32_t tcw)
{
    watch_texture(watch, tsp, tcw, memory_live_block_at(watch->memory, texture_anchor(tcw)), false);
}

/* If the latest draw has gone on since a snapshot, its pages matter again. */
static void catch_up(struct watch *watch)
{
    if (!watch->draws || primitives_sent(watch) == watch->armed_primitives)
        return;
    watch->armed_primitives = primitives_sent(watch);
    const struct sim_draw *draw =
        sim_scene_draw(sim_device_scene(watch->memory->device), watch->draws - 1);
    for (uint32_t side = 0; watch->snapshots.count && side < sim_draw_texture_count(draw); side++)
        watch_texture_again(watch, draw->tsp[side], draw->tcw[side]);
}

void watch_next_draw(struct watch *watch)
{
    catch_up(watch);
    watch->draws++;
}

void watch_before_write(struct watch *watch, uint32_t offset, uint32_t size)
{
    for (uint32_t page = offset / SIM_PAGE_BYTES; page * SIM_PAGE_BYTES < offset + size; page++) {
        if (!bits_test(watch->declared, page))
            continue;
        catch_up(watch);
        watch->changed_since_draw = true;
        if (disarm(watch, page, offset, size) &&
            !extend_snapshot(watch, page, primitives_sent(watch)))
            add_snapshot(watch, page, primitives_sent(watch));
    }
}

/* VRAM was in step at the finish, so `before` is what the scene was finished with. */
void watch_unseen_change(struct watch *watch, const struct sim_change *change)
{
    uint32_t page = change->offset / SIM_PAGE_BYTES;
    if (!watch->finish_tick || !disarm(watch, page, change->offset, change->size))
        return;
    struct snapshot *snapshot = add_snapshot(watch, page, UINT32_MAX);
    if (snapshot)
        memcpy(snapshot->bytes + change->offset % SIM_PAGE_BYTES, change->before, change->size);
}

void watch_finish(struct watch *watch)
{
    memcpy(watch->armed, watch->declared, sizeof watch->armed);
    memcpy(watch->armed_whole, watch->declared, sizeof watch->armed_whole);
    watch->armed_primitives = primitives_sent(watch);
    watch->finish_tick = ++watch->tick;
}

void watch_begin(struct watch *watch, uint64_t tick)
{
    struct snapshot *snapshots = watch->snapshots.items;
    size_t count = watch->snapshots.count;
    for (size_t i = 0; i < count; i++)
        watch->first[snapshots[i].page] = watch->last[snapshots[i].page] = 0;
    memset(watch->declared, 0, sizeof watch->declared);
    memset(watch->armed, 0, sizeof watch->armed);
    memset(watch->armed_whole, 0, sizeof watch->armed_whole);
    watch->armed_primitives = watch->draws = 0;
    watch->finish_tick = 0;
    watch->changed_since_draw = false;
    watch->snapshots.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (snapshots[i].tick < tick)
            continue;
        memmove(&snapshots[watch->snapshots.count++], &snapshots[i], sizeof *snapshots);
        link_last(watch);
    }
}
