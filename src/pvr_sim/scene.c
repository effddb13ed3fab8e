#include "pvr_sim/device.h"

const char *sim_list_name(enum sim_list list)
{
    static const char *const names[] = { "opaque", "opaque modifier", "translucent",
                                         "translucent modifier", "punch-through" };
    return list < SIM_LIST_COUNT ? names[list] : "undefined";
}

void sim_scene_clear(struct sim_scene *scene)
{
    scene->parameters.count = 0;
    scene->primitives.count = 0;
    scene->draws.count = 0;
    scene->segment_count = 0;
    scene->binned = 0;
    scene->faults = 0;
    scene->pool_start = scene->pool_end = 0;
    scene->usage = (struct sim_usage){ 0 };
}

void sim_scene_free(struct sim_scene *scene)
{
    free(scene->parameters.items);
    free(scene->primitives.items);
    free(scene->draws.items);
    for (uint32_t segment = 0; segment < SIM_MAX_SEGMENTS; segment++)
        for (uint32_t list = 0; list < SIM_LIST_COUNT; list++) {
            struct sim_bin *bins = scene->segments[segment].lists[list].bins;
            for (uint32_t tile = 0; bins && tile < SIM_GRID_WIDTH * SIM_GRID_HEIGHT; tile++)
                free(bins[tile].primitives.items);
            free(bins);
            free(scene->segments[segment].lists[list].words.items);
        }
    free(scene->tile_entries);
}

static bool list_is_in_vram(const struct sim_object_list *list, const pvrsim_device *device)
{
    uint32_t differences = 0;
    for (size_t i = 0; list->finished && i < list->words.count; i++) {
        const struct sim_list_word *word = &list->words.items[i];
        differences |= sim_read_word(device, word->address) ^ word->value;
        differences |= word->address >= PVRSIM_VRAM_SIZE;
    }
    return !differences;
}

bool sim_scene_is_in_vram(const struct sim_scene *scene, const pvrsim_device *device)
{
    for (uint32_t segment = 0; segment < scene->segment_count; segment++)
        for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++)
            if (!list_is_in_vram(&scene->segments[segment].lists[list], device))
                return false;
    return scene->isp_base + 4 * scene->parameters.count <= PVRSIM_VRAM_SIZE &&
           sim_vram_holds_words(device, scene->isp_base, scene->parameters.items,
                                (uint32_t)scene->parameters.count);
}

static bool words_overlap(uint32_t address, uint32_t size, struct sim_byte_range range)
{
    return size && sim_ranges_overlap(sim_range_of_view32(address, size), range);
}

bool sim_scene_overlaps(const struct sim_scene *scene, struct sim_byte_range range)
{
    for (uint32_t segment = 0; segment < scene->segment_count; segment++)
        for (enum sim_list index = 0; index < SIM_LIST_COUNT; index++) {
            const struct sim_object_list *list = &scene->segments[segment].lists[index];
            if (list->finished && words_overlap(list->base, list->size, range))
                return true;
        }
    return words_overlap(scene->isp_base, 4 * (uint32_t)scene->parameters.count, range) ||
           words_overlap(scene->pool_start, scene->pool_end - scene->pool_start, range);
}

uint32_t sim_scene_draw_count(const struct sim_scene *scene)
{
    return (uint32_t)scene->draws.count;
}

const struct sim_draw *sim_scene_draw(const struct sim_scene *scene, uint32_t draw)
{
    return draw < scene->draws.count ? &scene->draws.items[draw].draw : NULL;
}

uint32_t sim_scene_primitive_count(const struct sim_scene *scene)
{
    return (uint32_t)scene->primitives.count;
}

struct sim_corner sim_corner_of(uint32_t isp, const uint32_t *vertex, uint32_t set_words)
{
    struct sim_corner corner = { .x = sim_float(vertex[0]),
                                 .y = sim_float(vertex[1]),
                                 .z = sim_float(vertex[2]) };
    for (uint32_t set = 0; set < 2; set++) {
        struct sim_attributes attributes = sim_attributes_of(isp, vertex + 3 + set * set_words);
        corner.u[set] = sim_float(attributes.u);
        corner.v[set] = sim_float(attributes.v);
        corner.base[set] = attributes.base;
        corner.offset[set] = attributes.offset;
    }
    return corner;
}

struct sim_shape sim_scene_shape(const struct sim_scene *scene, uint32_t primitive)
{
    if (primitive >= scene->primitives.count)
        return (struct sim_shape){ .draw = SIM_NO_DRAW };
    const struct sim_primitive *stored = &scene->primitives.items[primitive];
    const struct sim_draw *draw = sim_scene_draw(scene, stored->draw);
    struct sim_parameters parameters =
        sim_parameters_of(scene, stored, sim_draw_has_two_volumes(draw));

    struct sim_shape shape = { .draw = stored->draw, .corner_count = stored->quad ? 4 : 3 };
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        const uint32_t *vertex = parameters.corners[i];
        const uint32_t position[4] = { vertex[0], vertex[1], vertex[2], 0 };
        shape.corners[i] = draw->kind == SIM_DRAW_VOLUME
                               ? sim_corner_of(0, position, 0)
                               : sim_corner_of(parameters.header[0], vertex, parameters.set_words);
    }
    if (stored->quad) {
        /* Only corner C is stored with colours, and D lies on the plane of the other three. */
        struct sim_corner *corner = shape.corners;
        corner[3].z = corner[0].z + corner[2].z - corner[1].z;
        for (uint32_t set = 0; set < 2; set++) {
            corner[3].u[set] = corner[0].u[set] + corner[2].u[set] - corner[1].u[set];
            corner[3].v[set] = corner[0].v[set] + corner[2].v[set] - corner[1].v[set];
            for (uint32_t i = 0; i < 4; i++) {
                corner[i].base[set] = corner[2].base[set];
                corner[i].offset[set] = corner[2].offset[set];
            }
        }
    }
    return shape;
}

struct sim_usage sim_scene_usage(const struct sim_scene *scene)
{
    return scene->usage;
}

struct sim_extents sim_scene_extents(const struct sim_scene *scene)
{
    if (!scene->segment_count)
        return (struct sim_extents){ 0 };
    const struct sim_object_list *first = scene->segments[scene->segment_count - 1].lists;
    const struct sim_object_list *last = first + SIM_LIST_COUNT - 1;
    return (struct sim_extents){ {
        { scene->isp_base, scene->isp_base + 4 * (uint32_t)scene->parameters.count },
        { first->base, last->base + last->size },
        { scene->pool_start, scene->pool_end },
    } };
}

uint32_t sim_scene_tile_entries(const struct sim_scene *scene, enum sim_list list, uint32_t tile_x,
                                uint32_t tile_y)
{
    if (list >= SIM_LIST_COUNT || tile_x >= SIM_GRID_WIDTH || tile_y >= SIM_GRID_HEIGHT)
        return 0;
    uint32_t entries = scene->tile_entries ? scene->tile_entries[list][tile_y][tile_x] : 0;
    for (uint32_t i = 0; i < scene->segment_count; i++) {
        const struct sim_object_list *objects = &scene->segments[i].lists[list];
        if (objects->opened && tile_x < objects->tiles_across && tile_y < objects->tiles_down)
            entries += objects->bins[tile_y * objects->tiles_across + tile_x].entries;
    }
    return entries;
}
