/*
 * Reads the region array from VRAM. A list pointer that names a block of a TA pass stands for that
 * tile's bin; any other is followed through VRAM, as the console follows them all.
 */
#include "pvr_sim/core/frame.h"

#define NO_LIST 0x80000000U
#define LAST_ENTRY 0x80000000U
#define POINTER_MASK 0xFFFFFCU

struct entry {
    uint32_t control, pointers[SIM_LIST_COUNT];
};

static struct entry read_entry(const pvrsim_device *device, uint32_t index)
{
    bool six_words = SIM_FIELD(SIM_REGISTER(device, FPU_PARAM_CFG), 21, 1);
    uint32_t address = SIM_REGISTER(device, REGION_BASE) + index * (six_words ? 24 : 20);
    struct entry entry = { .control = sim_read_word(device, address) };
    for (uint32_t list = 0; list < SIM_LIST_COUNT; list++)
        entry.pointers[list] = sim_read_word(device, address + 4 + 4 * list);
    if (!six_words) {
        entry.pointers[SIM_LIST_PUNCH_THROUGH] = NO_LIST;
        entry.control = (entry.control & ~(1U << 29)) | (SIM_REGISTER(device, ISP_FEED_CFG) & 1)
                                                            << 29;
    }
    return entry;
}

/* 0 if the array does not end. */
static uint32_t count_entries(const pvrsim_device *device)
{
    for (uint32_t i = 0; i < SIM_MAX_REGIONS; i++)
        if (read_entry(device, i).control & LAST_ENTRY)
            return i + 1;
    return 0;
}

static const struct sim_object_list *find_objects(const struct sim_scene *scene, uint32_t pointer)
{
    for (uint32_t segment = scene->segment_count; segment-- > 0 && !(pointer & NO_LIST);)
        for (uint32_t list = 0; list < SIM_LIST_COUNT; list++) {
            const struct sim_object_list *objects = &scene->segments[segment].lists[list];
            uint32_t offset = (pointer & POINTER_MASK) - objects->base;
            if (offset < objects->size && !(offset & (4 * objects->block_words - 1)))
                return objects;
        }
    return NULL;
}

static struct sim_scene *find_scene(struct sim_frame *frame, pvrsim_device *device, uint32_t count)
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
    return &frame->empty_scene;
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
    uint32_t tile = ((pointer & POINTER_MASK) - objects->base) / (4 * objects->block_words);
    if (!objects->opened || tile >= objects->tiles_across * objects->tiles_down)
        return;
    const struct sim_bin *bin = &objects->bins[tile];
    reading->binned += bin->primitives.count;
    if (reading->binned > SIM_MAX_BINNED)
        return;
    list->primitives = bin->primitives.items;
    list->count = (uint32_t)bin->primitives.count;
    while (list->count &&
           sim_frame_primitive(reading->frame, list->primitives[list->count - 1])->draw >=
               reading->draw_limit)
        list->count--;
}

/* A walked list gets its pointer later, once the array that holds it has stopped moving. */
static bool read_list(struct reading *reading, enum sim_list index, uint32_t pointer,
                      struct sim_region_list *list)
{
    struct sim_frame *frame = reading->frame;
    list->present = !(pointer & NO_LIST);
    if (!list->present)
        return true;
    const struct sim_object_list *objects = find_objects(frame->scene, pointer);
    if (objects) {
        reading->unfinished_lists |= (uint32_t)!objects->finished << index;
        take_bin(reading, objects, pointer, list);
        /* Materials know only the list that they were sent to. */
        frame->tiles_depend |=
            list->count && sim_frame_primitive(frame, list->primitives[0])->list != index;
        return true;
    }
    size_t before = frame->walked.count;
    bool walked = sim_walk_object_list(frame, reading->device, index, pointer & POINTER_MASK);
    list->count = (uint32_t)(frame->walked.count - before);
    return walked;
}

static void finish_regions(struct sim_frame *frame)
{
    size_t next_walked = 0;
    frame->most_sorted = 0;
    for (size_t i = 0; i < frame->regions.count; i++) {
        struct sim_region *region = &frame->regions.items[i];
        for (uint32_t index = 0; index < SIM_LIST_COUNT; index++) {
            struct sim_region_list *list = &region->lists[index];
            if (list->count && !list->primitives) {
                list->primitives = frame->walked.items + next_walked;
                next_walked += list->count;
            }
            bool sorted = index == SIM_LIST_PUNCH_THROUGH ||
                          (index == SIM_LIST_TRANSLUCENT && !region->presort);
            if (sorted && list->count > frame->most_sorted)
                frame->most_sorted = list->count;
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
    uint32_t count = count_entries(device);
    frame->scene = find_scene(frame, device, count);
    frame->scene_parameters = frame->scene->parameters.count;
    frame->scene_primitives = frame->scene->primitives.count;
    frame->regions.count = 0;
    frame->walked.count = 0;
    frame->words_walked = 0;
    if (!ARRAY_RESERVE(&frame->regions, count) || !sim_read_background(frame, device))
        return false;

    struct reading reading = { .frame = frame, .device = device, .draw_limit = draw_limit };
    for (uint32_t i = 0; i < count; i++) {
        struct entry entry = read_entry(device, i);
        struct sim_region *region = &frame->regions.items[frame->regions.count++];
        *region = (struct sim_region){
            .x = SIM_TILE * SIM_FIELD(entry.control, 2, 6),
            .y = SIM_TILE * SIM_FIELD(entry.control, 8, 6),
            .write_out = !SIM_FIELD(entry.control, 28, 1),
            .presort = SIM_FIELD(entry.control, 29, 1),
            /* Depth is not kept from one render to the next. */
            .keep_z = SIM_FIELD(entry.control, 30, 1) && i > 0,
        };
        for (uint32_t list = 0; list < SIM_LIST_COUNT; list++)
            if (!read_list(&reading, list, entry.pointers[list], &region->lists[list]))
                return false;
    }
    finish_regions(frame);
    check_regions(&reading);
    return true;
}
