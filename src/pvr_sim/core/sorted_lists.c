/*
 * Punch-through and auto-sorted translucency. The console walks the list once for every layer; here
 * each pixel's fragments are collected once, in order, and then shaded layer by layer, which makes
 * the same runs.
 */
#include "pvr_sim/core/tile.h"

static uint32_t tag_of(const struct sim_tile *tile, uint32_t primitive)
{
    return sim_frame_primitive(tile->frame, primitive)->tag;
}

/* Fragments are ordered by depth, then by tag. */
static bool is_nearer(const struct sim_tile *tile, int32_t depth, uint32_t owner,
                      int32_t other_depth, uint32_t other_owner)
{
    return depth != other_depth ? depth > other_depth
                                : tag_of(tile, owner) > tag_of(tile, other_owner);
}

static void empty_layers(struct sim_tile *tile)
{
    memset(tile->layers.counts, 0, sizeof tile->layers.counts);
    memcpy(tile->layers.nearest, tile->depth, sizeof tile->depth);
    tile->layers.latest_tag = 0;
}

/* False if a fragment, this one or the nearest, had to go for want of room. */
static bool insert_fragment(struct sim_tile *tile, uint32_t pixel, int32_t depth, uint32_t owner)
{
    struct sim_layers *layers = &tile->layers;
    if (depth > layers->nearest[pixel])
        layers->nearest[pixel] = depth;
    bool fits = layers->counts[pixel] < layers->capacity;
    struct sim_layer *layer = layers->items + layers->counts[pixel];
    if (fits) {
        layers->counts[pixel]++;
    } else {
        layer--;
        if (!is_nearer(tile, layer->depths[pixel], layer->owners[pixel], depth, owner))
            return false;
    }
    for (; layer > layers->items &&
           is_nearer(tile, layer[-1].depths[pixel], layer[-1].owners[pixel], depth, owner);
         layer--) {
        layer->depths[pixel] = layer[-1].depths[pixel];
        layer->owners[pixel] = layer[-1].owners[pixel];
    }
    layer->depths[pixel] = depth;
    layer->owners[pixel] = owner;
    return fits;
}

static bool insert_footprint(struct sim_tile *tile, struct sim_footprint *footprint)
{
    if (!footprint->columns)
        return true;
    uint32_t owner = footprint->primitive;
    bool latest = tag_of(tile, owner) >= tile->layers.latest_tag;
    if (latest)
        tile->layers.latest_tag = tag_of(tile, owner);
    if (tile->kernels->append && tile->kernels->append(tile, footprint, latest))
        return true;

    int32_t depths[SIM_TILE_PIXELS];
    tile->kernels->depth_keys(footprint, depths);
    bool fits = true;
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++)
        for (uint32_t bits = footprint->covered.rows[row]; bits; bits &= bits - 1) {
            uint32_t pixel = row * SIM_TILE + (uint32_t)__builtin_ctz(bits);
            if (is_nearer(tile, depths[pixel], owner, tile->depth[pixel], tile->owners[pixel]))
                fits &= insert_fragment(tile, pixel, depths[pixel], owner);
        }
    return fits;
}

/* Makes a layer's fragments the pixels' own. */
static void take_layer(struct sim_tile *tile, const struct sim_layer *layer,
                       const struct sim_mask *pixels)
{
    for (uint32_t row = 0; row < SIM_TILE; row++)
        for (uint32_t bits = pixels->rows[row]; bits; bits &= bits - 1) {
            uint32_t pixel = row * SIM_TILE + (uint32_t)__builtin_ctz(bits);
            tile->depth[pixel] = layer->depths[pixel];
            tile->owners[pixel] = layer->owners[pixel];
        }
}

/* For each of these pixels, its fragment that has `nearer` others in front of it. */
static void peel(const struct sim_layers *layers, uint32_t nearer, const struct sim_mask *pixels,
                 struct sim_layer *peeled)
{
    for (uint32_t row = 0; row < SIM_TILE; row++)
        for (uint32_t bits = pixels->rows[row]; bits; bits &= bits - 1) {
            uint32_t pixel = row * SIM_TILE + (uint32_t)__builtin_ctz(bits);
            const struct sim_layer *layer = &layers->items[layers->counts[pixel] - 1 - nearer];
            peeled->depths[pixel] = layer->depths[pixel];
            peeled->owners[pixel] = layer->owners[pixel];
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
        peel(&tile->layers, layer, &present, &tile->layers.peeled);
        tile->passed = outside;
        sim_shade_pass(tile, &(struct sim_pass){
                                 .owners = tile->layers.peeled.owners,
                                 .present = &present,
                                 .drawn = &real,
                                 .in_volume = &outside,
                                 .flags = SIM_PASS_ALPHA_TEST,
                             });
        ghosts = tile->passed;
        take_layer(tile, &tile->layers.peeled, &ghosts);
        for (uint32_t row = 0; row < SIM_TILE; row++) {
            failed.rows[row] = real.rows[row] & ~ghosts.rows[row];
            won->rows[row] |= ghosts.rows[row];
        }
    }
    empty_layers(tile);
}

void sim_render_punch_through(struct sim_tile *tile, struct sim_mask *won)
{
    int32_t room = (int32_t)SIM_FIELD(SIM_REGISTER(tile->frame, ISP_FEED_CFG), 4, 10) - 2;
    int32_t used = 0, lag = 0, extra = 0;
    empty_layers(tile);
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
        insert_footprint(tile, footprint);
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
        keys[i] = (uint64_t)(sum / 3 - INT32_MIN) << 32 | list->primitives[i];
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
            take_layer(tile, &tile->layers.items[layer], &present);
        sim_apply_volumes(tile, SIM_LIST_TRANSLUCENT_MODIFIER, layer > 0 || !first_sweep);
        sim_shade_pass(tile, &(struct sim_pass){
                                 .owners = tile->layers.items[layer].owners,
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
    for (bool first_sweep = true, all_fit = false; !all_fit; first_sweep = false) {
        empty_layers(tile);
        struct sim_walk walk;
        sim_walk_begin(&walk, tile, SIM_LIST_TRANSLUCENT);
        walk.primitives = primitives;
        walk.again = !first_sweep;
        all_fit = true;
        for (struct sim_footprint *footprint; (footprint = sim_walk_next(&walk));)
            all_fit &= insert_footprint(tile, footprint);
        shade_layers(tile, !all_fit || tile->frame->keeps_z, first_sweep);
    }
}
