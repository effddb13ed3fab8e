/*
 * Reads the region array from VRAM. The console follows every list pointer through VRAM. Here one
 * that names a block of a TA pass stands for that tile's bin, as long as VRAM would give the same.
 */
#include "pvr_sim/core/frame.h"

struct entry {
    uint32_t control, pointers[SIM_LIST_COUNT];
};

static struct entry read_entry(const pvrsim_device *device, uint32_t index)
{
    bool six_words = SIM_SETTING(device, FPU_PARAM_CFG, REGION_TYPE);
    uint32_t address = SIM_REGISTER(device, REGION_BASE) + index * (six_words ? 24 : 20);
    struct entry entry = { .control = sim_read_word(device, address) };
    for (uint32_t list = 0; list < SIM_LIST_COUNT; list++)
        entry.pointers[list] = sim_read_word(device, address + 4 + 4 * list);
    if (!six_words) {
        entry.pointers[SIM_LIST_PUNCH_THROUGH] = SIM_MASK(REGION_LIST_EMPTY);
        entry.control = (entry.control & ~SIM_MASK(REGION_PRE_SORT)) |
                        SIM_PUT(REGION_PRE_SORT, SIM_SETTING(device, ISP_FEED_CFG, PRE_SORT));
    }
    return entry;
}

/* 0 if the array does not end. */
static uint32_t count_regions(const pvrsim_device *device)
{
    for (uint32_t i = 0; i < SIM_MAX_REGIONS; i++)
        if (REGION_LAST(read_entry(device, i).control))
            return i + 1;
    return 0;
}

static const struct sim_object_list *find_objects(const struct sim_scene *scene, uint32_t pointer)
{
    for (uint32_t segment = scene->segment_count; segment-- > 0 && !REGION_LIST_EMPTY(pointer);)
        for (uint32_t list = 0; list < SIM_LIST_COUNT; list++) {
            const struct sim_object_list *objects = &scene->segments[segment].lists[list];
            uint32_t offset = (pointer & SIM_MASK(REGION_LIST_ADDRESS)) - objects->base;
            if (offset < objects->size && !(offset & (4 * objects->block_words - 1)))
                return objects;
        }
    return NULL;
}

static struct sim_scene *find_source(pvrsim_device *device, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        struct entry entry = read_entry(device, i);
        for (uint32_t list = 0; list < SIM_LIST_COUNT; list++)
            for (uint32_t age = 0; age < 2; age++) {
                struct sim_scene *scene = &device->ta.scenes[device->ta.filling ^ age];
                if (find_objects(scene, entry.pointers[list]))
                    return scene;
            }
    }
    return NULL;
}

static bool has_misread_draw(const struct sim_frame *frame)
{
    for (size_t i = 0; i < frame->source->draws.count; i++)
        if (sim_is_misread(frame, &frame->source->draws.items[i].draw))
            return true;
    return false;
}

/* KOS puts the background after the last piece, whether or not there is room. */
static bool background_overlaps_source(const struct sim_frame *frame)
{
    uint32_t tag = SIM_REGISTER(frame, ISP_BACKGND_T);
    uint32_t words = sim_piece_words(frame, SIM_PUT(ENTRY_SKIP, TAG_SKIP(tag)), 3);
    return sim_scene_overlaps(
        frame->source, sim_range_of_view32(sim_piece_address(frame, TAG_OFFSET(tag)), 4 * words));
}

static void judge_source(struct sim_frame *frame, const pvrsim_device *device)
{
    const uint64_t damaging =
        UINT64_C(1) << SIM_FAULT_VERTEX_BUFFER_FULL | UINT64_C(1) << SIM_FAULT_OBJECT_LISTS_FULL |
        UINT64_C(1) << SIM_FAULT_LIST_DISABLED | UINT64_C(1) << SIM_FAULT_OBJECT_LIST_SET;
    const struct sim_scene *source = frame->source;
    frame->source_intact = frame->junk_expected = false;
    if (!source)
        return;
    bool misread = has_misread_draw(frame);
    frame->source_intact =
        device->as_first_release ||
        (!misread && !(source->faults >> SIM_FAULT_OBJECT_LIST_SET & 1) &&
         sim_piece_address(frame, 0) == (source->isp_base & SIM_MASK(PARAM_BASE_ADDRESS)) &&
         sim_scene_is_in_vram(source, device));
    frame->junk_expected = !frame->source_intact && (misread || source->faults & damaging ||
                                                     background_overlaps_source(frame));
}

struct reading {
    struct sim_frame *frame;
    pvrsim_device *device;
    uint32_t draw_limit;
    uint32_t unfinished_lists;
    uint64_t binned;
};

static void take_bin(struct reading *reading, const struct sim_object_list *objects,
                     uint32_t pointer, struct sim_region_list *list)
{
    uint32_t tile =
        ((pointer & SIM_MASK(REGION_LIST_ADDRESS)) - objects->base) / (4 * objects->block_words);
    if (!objects->opened || tile >= objects->tiles_across * objects->tiles_down)
        return;
    const struct sim_bin *bin = &objects->bins[tile];
    reading->binned += bin->primitives.count;
    if (reading->binned > SIM_MAX_BINNED)
        return;
    list->entries = bin->entries;
    list->primitives = bin->primitives.items;
    list->count = (uint32_t)bin->primitives.count;
    while (list->count &&
           sim_frame_primitive(reading->frame, list->primitives[list->count - 1])->draw >=
               reading->draw_limit)
        list->count--;
}

/*
 * A list that was not sent is whatever an earlier pass left. If there was none, the console runs on
 * through zeros into other lists; here it is empty.
 */
static bool uses_bin(const struct reading *reading, const struct sim_object_list *objects,
                     uint32_t pointer)
{
    if (objects->opened || reading->device->as_first_release)
        return reading->frame->source_intact;
    return !sim_read_word(reading->device, pointer);
}

/* A walked list gets its primitives later, once all the pieces are known. */
static bool read_list(struct reading *reading, enum sim_list index, uint32_t pointer,
                      struct sim_region_list *list)
{
    struct sim_frame *frame = reading->frame;
    list->present = !REGION_LIST_EMPTY(pointer);
    if (!list->present)
        return true;
    const struct sim_object_list *objects = find_objects(frame->scene, pointer);
    if (objects && !objects->finished) {
        reading->unfinished_lists |= 1U << index;
        frame->junk_expected |= !uses_bin(reading, objects, pointer);
    }
    if (objects && uses_bin(reading, objects, pointer)) {
        take_bin(reading, objects, pointer, list);
        /* Materials know only the list that they were sent to. */
        frame->tiles_depend |=
            list->count && sim_frame_primitive(frame, list->primitives[0])->list != index;
        return true;
    }
    size_t before = frame->walked.count;
    bool walked = sim_walk_object_list(frame, reading->device, index,
                                       pointer & SIM_MASK(REGION_LIST_ADDRESS), &list->entries);
    list->count = (uint32_t)(frame->walked.count - before);
    return walked;
}

/* Turns the triangles of pieces that a walk found into primitives, in place. */
static void number_primitives(const struct reading *reading, const struct sim_region *region,
                              struct sim_region_list *list, uint32_t *found)
{
    const struct sim_frame *frame = reading->frame;
    uint16_t tile = (uint16_t)((region->y * SIM_GRID_WIDTH + region->x) / SIM_TILE);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const struct sim_found_piece *piece = &frame->pieces.items[found[i] / 8];
        uint32_t earlier = piece->triangles & ((1U << found[i] % 8) - 1);
        uint32_t index = piece->first_primitive + (uint32_t)__builtin_popcount(earlier);
        struct sim_primitive *primitive = &frame->scene->primitives.items[index];
        primitive->first_tile = tile < primitive->first_tile ? tile : primitive->first_tile;
        if (primitive->draw == SIM_NO_DRAW || primitive->draw < reading->draw_limit)
            found[kept++] = index;
    }
    list->primitives = found;
    list->count = kept;
}

static void count_entries(struct sim_scene *scene, const struct sim_region *region)
{
    uint32_t x = region->x / SIM_TILE, y = region->y / SIM_TILE;
    if (y >= SIM_GRID_HEIGHT)
        return;
    struct sim_usage *usage = &scene->usage;
    usage->tiles_across = x < usage->tiles_across ? usage->tiles_across : x + 1;
    usage->tiles_down = y < usage->tiles_down ? usage->tiles_down : y + 1;
    for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++)
        scene->tile_entries[list][y][x] += region->lists[list].entries;
}

static bool take_walked_lists(const struct reading *reading)
{
    struct sim_frame *frame = reading->frame;
    struct sim_scene *scene = &frame->from_vram;
    free(scene->tile_entries);
    scene->tile_entries = calloc(SIM_LIST_COUNT, sizeof *scene->tile_entries);
    if (!scene->tile_entries || !sim_read_pieces(frame, reading->device))
        return false;
    size_t next = 0;
    for (size_t i = 0; i < frame->regions.count; i++) {
        struct sim_region *region = &frame->regions.items[i];
        count_entries(scene, region);
        for (enum sim_list index = 0; index < SIM_LIST_COUNT; index++) {
            struct sim_region_list *list = &region->lists[index];
            if (!list->count || list->primitives)
                continue;
            uint32_t *found = frame->walked.items + next;
            next += list->count;
            number_primitives(reading, region, list, found);
        }
    }
    return true;
}

static void finish_regions(struct sim_frame *frame)
{
    frame->most_sorted = 0;
    for (size_t i = 0; i < frame->regions.count; i++) {
        const struct sim_region *region = &frame->regions.items[i];
        for (uint32_t index = 0; index < SIM_LIST_COUNT; index++) {
            bool sorted = index == SIM_LIST_PUNCH_THROUGH ||
                          (index == SIM_LIST_TRANSLUCENT && !region->presort);
            if (sorted && region->lists[index].count > frame->most_sorted)
                frame->most_sorted = region->lists[index].count;
        }
        frame->keeps_z |= region->keep_z;
        frame->tiles_depend |= region->keep_z || (i > 0 && !region->write_out);
    }
}

static void check_regions(const struct reading *reading)
{
    const struct sim_frame *frame = reading->frame;
    if (!frame->regions.count)
        sim_frame_raise(frame, reading->device, SIM_FAULT_BAD_REGION_ARRAY, SIM_NO_DRAW, 0);
    else if (frame->regions.items[0].write_out)
        sim_frame_raise(frame, reading->device, SIM_FAULT_NO_DUMMY_REGION, SIM_NO_DRAW, 0);
    if (reading->binned > SIM_MAX_BINNED)
        sim_frame_raise(frame, reading->device, SIM_FAULT_SCENE_TOO_LARGE, SIM_NO_DRAW, 0);
    for (uint32_t list = 0; list < SIM_LIST_COUNT; list++)
        if (reading->unfinished_lists >> list & 1)
            sim_frame_raise(frame, reading->device, SIM_FAULT_LIST_NOT_FINISHED, SIM_NO_DRAW, list);
}

bool sim_read_regions(struct sim_frame *frame, pvrsim_device *device, uint32_t draw_limit)
{
    uint32_t count = count_regions(device);
    frame->source = find_source(device, count);
    judge_source(frame, device);
    sim_scene_clear(&frame->from_vram);
    frame->scene = frame->source ? frame->source : &frame->from_vram;
    frame->regions.count = 0;
    frame->walked.count = 0;
    frame->walk_cost = 0;
    TABLE_CLEAR(&frame->pieces);
    if (!ARRAY_RESERVE(&frame->regions, count))
        return false;

    struct reading reading = { .frame = frame, .device = device, .draw_limit = draw_limit };
    for (uint32_t i = 0; i < count; i++) {
        struct entry entry = read_entry(device, i);
        struct sim_region *region = &frame->regions.items[frame->regions.count++];
        *region = (struct sim_region){
            .x = SIM_TILE * REGION_TILE_X(entry.control),
            .y = SIM_TILE * REGION_TILE_Y(entry.control),
            .write_out = !REGION_NO_WRITE_OUT(entry.control),
            .presort = REGION_PRE_SORT(entry.control),
            /* Depth is not kept from one render to the next. */
            .keep_z = REGION_Z_KEEP(entry.control) && i > 0,
        };
        for (uint32_t list = 0; list < SIM_LIST_COUNT; list++)
            if (!read_list(&reading, list, entry.pointers[list], &region->lists[list]))
                return false;
    }
    if ((!frame->source_intact || frame->pieces.count) && !take_walked_lists(&reading))
        return false;
    finish_regions(frame);
    check_regions(&reading);
    return true;
}
