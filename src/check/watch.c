/*
 * Keeps what a page held for the polygons sent so far, by copying it just before it is written.
 * Where stores can hide, it has to copy each page when the page is first drawn from.
 */
#include "check/parts.h"

/* 18 MB. A scene that rewrites more than this is judged by its first part. */
#define MAX_SNAPSHOTS 4096U

static void link_last(struct watch *watch)
{
    uint32_t number = watch->snapshots.count;
    struct snapshot *snapshot = &watch->snapshots.items[number - 1];
    uint32_t *last = &watch->last[snapshot->page];
    *(*last ? &watch->snapshots.items[*last - 1].next : &watch->first[snapshot->page]) = number;
    *last = number;
    snapshot->next = 0;
}

static struct snapshot *take_snapshot(struct checker *checker, uint32_t page, uint32_t primitives)
{
    struct watch *watch = &checker->watch;
    if (watch->snapshots.count == MAX_SNAPSHOTS)
        return NULL;
    if (!ARRAY_RESERVE(&watch->snapshots, watch->snapshots.count + 1)) {
        report_out_of_memory(checker);
        return NULL;
    }
    struct snapshot *snapshot = &watch->snapshots.items[watch->snapshots.count++];
    snapshot->page = page;
    snapshot->tick = checker->tick;
    snapshot->primitives = primitives;
    memcpy(snapshot->written, &checker->writes.written[page * PAGE_CELL_WORDS],
           sizeof snapshot->written);
    memcpy(snapshot->bytes, page_bytes(checker, page), sizeof snapshot->bytes);
    link_last(watch);
    return snapshot;
}

static bool is_fully_written(const struct checker *checker, uint32_t page)
{
    uint64_t all = UINT64_MAX;
    for (uint32_t i = 0; i < PAGE_CELL_WORDS; i++)
        all &= checker->writes.written[page * PAGE_CELL_WORDS + i];
    return all == UINT64_MAX;
}

/* All that is sure is that the draw's first primitive gets these bytes. */
static void copy_for_draw(struct checker *checker, uint32_t page, bool shared)
{
    struct watch *watch = &checker->watch;
    uint32_t primitives = sim_scene_primitive_count(scene_of(checker)) + 1;
    if (watch->last[page]) {
        struct snapshot *last = &watch->snapshots.items[watch->last[page] - 1];
        if (!shared)
            return;
        if (memcmp(last->bytes, page_bytes(checker, page), SIM_PAGE_BYTES) == 0 &&
            memcmp(last->written, &checker->writes.written[page * PAGE_CELL_WORDS],
                   sizeof last->written) == 0) {
            last->tick = checker->tick;
            last->primitives = primitives;
            return;
        }
    }
    if (!is_fully_written(checker, page))
        sim_vram_sync_range(checker->device, page * SIM_PAGE_BYTES, SIM_PAGE_BYTES);
    take_snapshot(checker, page, primitives);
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

void watch_texture(struct checker *checker, uint32_t tsp, uint32_t tcw, bool copy_now)
{
    struct watch *watch = &checker->watch;
    struct texel_layout layout = sim_texture_describe(checker->device, tsp, tcw).image.layout;
    if (is_paletted(layout.format))
        arm(watch, PVRSIM_VRAM_SIZE, PVRSIM_VRAM_SIZE + SIM_PAGE_BYTES);
    uint32_t base = TCW_ADDRESS(tcw) % PVRSIM_VRAM_SIZE;
    uint32_t end = base + texel_storage_bytes(&layout);
    const struct block *block = blocks_live_at(checker, texture_anchor(tcw));
    uint32_t limit = block ? block_end(block) : PVRSIM_VRAM_SIZE;
    if (texture_anchor(tcw) < checker->init.heap_base)
        return; /* renders change the frame buffers, and that is the point of sampling them */

    uint32_t first_page = base / SIM_PAGE_BYTES;
    end = end < limit ? end : limit;
    uint32_t end_page = (end - 1) / SIM_PAGE_BYTES + 1;
    checker->writes.clear_end = 0;
    arm(watch, base, end);
    /* Its first and last pages may have been copied for a neighbour. */
    for (uint32_t page = first_page; copy_now && page < end_page; page++)
        copy_for_draw(checker, page, page == first_page || page + 1 == end_page);
}

void watch_catch_up(struct checker *checker)
{
    const struct sim_scene *scene = scene_of(checker);
    uint32_t primitives = sim_scene_primitive_count(scene);
    size_t draws = checker->pass.draws.count;
    struct watch *watch = &checker->watch;
    if (!draws || primitives == watch->armed_primitives)
        return;
    watch->armed_primitives = primitives;
    if (!watch->snapshots.count)
        return;
    /* The latest draw has gone on since, so its pages matter again. */
    const struct sim_draw *draw = sim_scene_draw(scene, draws - 1);
    for (uint32_t slot = 0; slot < texture_count(draw); slot++)
        watch_texture(checker, draw->tsp[slot], draw->tcw[slot], false);
}

void watch_before_write(struct checker *checker, uint32_t offset, uint32_t size)
{
    struct watch *watch = &checker->watch;
    for (uint32_t page = offset / SIM_PAGE_BYTES; page * SIM_PAGE_BYTES < offset + size; page++) {
        if (!bits_test(watch->declared, page))
            continue;
        watch_catch_up(checker);
        checker->pass.changed_since_draw = true;
        if (disarm(watch, page, offset, size))
            take_snapshot(checker, page, sim_scene_primitive_count(scene_of(checker)));
    }
}

/* VRAM was in step at the finish, so `before` is what the scene was finished with. */
void watch_unseen_change(struct checker *checker, const struct sim_change *change)
{
    uint32_t page = change->offset / SIM_PAGE_BYTES;
    if (!checker->pass.finish_tick || !disarm(&checker->watch, page, change->offset, change->size))
        return;
    struct snapshot *snapshot = take_snapshot(checker, page, UINT32_MAX);
    if (snapshot)
        memcpy(snapshot->bytes + change->offset % SIM_PAGE_BYTES, change->before, change->size);
}

void watch_finish(struct checker *checker)
{
    struct watch *watch = &checker->watch;
    memcpy(watch->armed, watch->declared, sizeof watch->armed);
    memcpy(watch->armed_whole, watch->declared, sizeof watch->armed_whole);
    watch->armed_primitives = sim_scene_primitive_count(scene_of(checker));
}

void watch_forget_before(struct checker *checker, uint64_t tick)
{
    struct watch *watch = &checker->watch;
    struct snapshot *snapshots = watch->snapshots.items;
    size_t count = watch->snapshots.count;
    for (size_t i = 0; i < count; i++)
        watch->first[snapshots[i].page] = watch->last[snapshots[i].page] = 0;
    memset(watch->declared, 0, sizeof watch->declared);
    memset(watch->armed, 0, sizeof watch->armed);
    memset(watch->armed_whole, 0, sizeof watch->armed_whole);
    watch->armed_primitives = 0;
    watch->snapshots.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (snapshots[i].tick < tick)
            continue;
        memmove(&snapshots[watch->snapshots.count++], &snapshots[i], sizeof *snapshots);
        link_last(watch);
    }
}
