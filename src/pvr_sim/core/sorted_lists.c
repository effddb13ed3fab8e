/*
 * Punch-through and auto-sorted translucency. The console walks the list once for every layer; here
 * each pixel's fragments are collected once, in order, and then shaded layer by layer, which makes
 * the same runs.
 */
#include "pvr_sim/core/tile.h"

#define FARTHEST_FIRST UINT64_C(0)
#define NEAREST_FIRST UINT64_MAX

/* Fragments are ordered by depth, then by tag. */
static uint64_t make_key(int32_t depth, uint32_t tag)
{
    return (uint64_t)((uint32_t)depth ^ 0x80000000U) << 32 | tag;
}

static int32_t depth_of_key(uint64_t key)
{
    return (int32_t)((uint32_t)(key >> 32) ^ 0x80000000U);
}

static void set_floors(struct sim_tile *tile)
{
    const struct sim_primitive *primitives = tile->frame->scene->primitives.items;
    for (uint32_t pixel = 0; pixel < SIM_TILE_PIXELS; pixel++)
        tile->layers.floors[pixel] =
            make_key(tile->depth[pixel], primitives[tile->owners[pixel]].tag);
}

static void empty_layers(struct sim_layers *layers)
{
    memset(layers->counts, 0, sizeof layers->counts);
}

/* False if a fragment, this one or the last, had to go for want of room. */
static bool insert_fragment(struct sim_layers *layers, uint32_t pixel, uint64_t key, uint32_t owner)
{
    uint32_t count = layers->counts[pixel];
    bool fits = count < layers->capacity;
    size_t at = count * SIM_TILE_PIXELS + pixel;
    if (fits) {
        layers->counts[pixel]++;
    } else {
        at -= SIM_TILE_PIXELS;
        if (layers->keys[at] <= key)
            return false;
    }
    for (; at >= SIM_TILE_PIXELS && layers->keys[at - SIM_TILE_PIXELS] > key;
         at -= SIM_TILE_PIXELS) {
        layers->keys[at] = layers->keys[at - SIM_TILE_PIXELS];
        layers->owners[at] = layers->owners[at - SIM_TILE_PIXELS];
    }
    layers->keys[at] = key;
    layers->owners[at] = owner;
    return fits;
}

static bool insert_footprint(struct sim_tile *tile, const struct sim_footprint *footprint,
                             uint64_t direction)
{
    if (!footprint->columns)
        return true;
    int32_t depths[SIM_TILE_PIXELS];
    tile->kernels->depth_keys(footprint, depths);
    uint32_t tag = sim_frame_primitive(tile->frame, footprint->primitive)->tag;
    bool fits = true;
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++)
        for (uint32_t bits = footprint->covered.rows[row]; bits; bits &= bits - 1) {
            uint32_t pixel = row * SIM_TILE + (uint32_t)__builtin_ctz(bits);
            uint64_t key = make_key(depths[pixel], tag);
            if (key > tile->layers.floors[pixel])
                fits &=
                    insert_fragment(&tile->layers, pixel, key ^ direction, footprint->primitive);
        }
    return fits;
}

/* Makes a layer's fragments the pixels' own. */
static void take_layer(struct sim_tile *tile, uint32_t layer, const struct sim_mask *pixels,
                       uint64_t direction)
{
    struct sim_layers *layers = &tile->layers;
    for (uint32_t row = 0; row < SIM_TILE; row++)
        for (uint32_t bits = pixels->rows[row]; bits; bits &= bits - 1) {
            uint32_t pixel = row * SIM_TILE + (uint32_t)__builtin_ctz(bits);
            layers->floors[pixel] = layers->keys[layer * SIM_TILE_PIXELS + pixel] ^ direction;
            tile->depth[pixel] = depth_of_key(layers->floors[pixel]);
            tile->owners[pixel] = layers->owners[layer * SIM_TILE_PIXELS + pixel];
        }
}

static bool is_empty(const struct sim_mask *mask)
{
    uint32_t any = 0;
    for (uint32_t row = 0; row < SIM_TILE; row++)
        any |= mask->rows[row];
    return !any;
}

/* A pixel that passed joins the next pass once more, as a ghost that only shapes the runs. */
static void resolve_chunk(struct sim_tile *tile, struct sim_mask *won)
{
    static const struct sim_mask outside;
    struct sim_mask failed, ghosts = { 0 }, present, real;
    memset(&failed, 0xFF, sizeof failed);
    for (uint32_t layer = 0;; layer++) {
        tile->kernels->find_above(tile->layers.counts, layer, &present);
        for (uint32_t row = 0; row < SIM_TILE; row++) {
            real.rows[row] = present.rows[row] & failed.rows[row];
            present.rows[row] &= failed.rows[row] | ghosts.rows[row];
        }
        if (is_empty(&real))
            break;
        tile->passed = outside;
        sim_shade_pass(tile, &(struct sim_pass){
                                 .owners = tile->layers.owners + layer * SIM_TILE_PIXELS,
                                 .present = &present,
                                 .drawn = &real,
                                 .in_volume = &outside,
                                 .flags = SIM_PASS_ALPHA_TEST,
                             });
        ghosts = tile->passed;
        take_layer(tile, layer, &ghosts, NEAREST_FIRST);
        for (uint32_t row = 0; row < SIM_TILE; row++) {
            failed.rows[row] = real.rows[row] & ~ghosts.rows[row];
            won->rows[row] |= ghosts.rows[row];
        }
    }
    empty_layers(&tile->layers);
}

void sim_render_punch_through(struct sim_tile *tile, struct sim_mask *won)
{
    int32_t room = (int32_t)SIM_FIELD(SIM_REGISTER(tile->frame, ISP_FEED_CFG), 4, 10) - 2;
    int32_t used = 0, lag = 0, extra = 0;
    set_floors(tile);
    empty_layers(&tile->layers);
    struct sim_walk walk;
    sim_walk_begin(&walk, tile, SIM_LIST_PUNCH_THROUGH);
    for (struct sim_footprint *footprint; (footprint = sim_walk_next(&walk));) {
        if (footprint->culled) {
            extra = 3;
            continue;
        }
        int32_t corners = sim_frame_primitive(tile->frame, footprint->primitive)->quad ? 4 : 3;
        if (used > 0 && used - lag + extra + corners > room) {
            resolve_chunk(tile, won);
            used = 0;
        }
        used += corners;
        lag = corners == 4;
        extra = 0;
        insert_footprint(tile, footprint, NEAREST_FIRST);
    }
    resolve_chunk(tile, won);
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Any order gives the same layers, but in this one most fragments are simply appended. */
static const uint32_t *order_far_to_near(struct sim_tile *tile)
{
    const struct sim_region_list *list = &tile->region->lists[SIM_LIST_TRANSLUCENT];
    uint64_t *keys = tile->sort_keys.items;
    bool in_order = true;
    for (uint32_t i = 0; i < list->count; i++) {
        struct sim_parameters parameters = sim_frame_parameters(
            tile->frame, sim_frame_primitive(tile->frame, list->primitives[i]));
        int64_t sum = 0;
        for (uint32_t corner = 0; corner < 3; corner++)
            sum += (int32_t)parameters.corners[corner][2];
        keys[i] = make_key((int32_t)(sum / 3), list->primitives[i]);
        in_order &= i == 0 || keys[i - 1] < keys[i];
    }
    if (in_order)
        return list->primitives;
    qsort(keys, list->count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < list->count; i++)
        tile->sorted.items[i] = (uint32_t)keys[i];
    return tile->sorted.items;
}

static void shade_layers(struct sim_tile *tile, bool keep_depths, bool first_sweep)
{
    bool volumes = tile->region->lists[SIM_LIST_TRANSLUCENT_MODIFIER].count;
    for (uint32_t layer = 0;; layer++) {
        struct sim_mask present;
        tile->kernels->find_above(tile->layers.counts, layer, &present);
        if (is_empty(&present))
            return;
        if (keep_depths || volumes)
            take_layer(tile, layer, &present, FARTHEST_FIRST);
        sim_apply_volumes(tile, SIM_LIST_TRANSLUCENT_MODIFIER, layer > 0 || !first_sweep);
        sim_shade_pass(tile, &(struct sim_pass){
                                 .owners = tile->layers.owners + layer * SIM_TILE_PIXELS,
                                 .present = &present,
                                 .drawn = &present,
                                 .in_volume = &tile->in_volume,
                                 .volumes_split = true,
                             });
    }
}

void sim_render_autosorted(struct sim_tile *tile)
{
    const uint32_t *primitives = order_far_to_near(tile);
    set_floors(tile);
    for (bool first_sweep = true, all_fit = false; !all_fit; first_sweep = false) {
        empty_layers(&tile->layers);
        struct sim_walk walk;
        sim_walk_begin(&walk, tile, SIM_LIST_TRANSLUCENT);
        walk.primitives = primitives;
        walk.again = !first_sweep;
        all_fit = true;
        for (struct sim_footprint *footprint; (footprint = sim_walk_next(&walk));)
            all_fit &= insert_footprint(tile, footprint, FARTHEST_FIRST);
        shade_layers(tile, !all_fit || tile->frame->keeps_z, first_sweep);
    }
}
