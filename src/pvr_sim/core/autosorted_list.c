/*
 * The auto-sorted translucent list: pass n shades each pixel's nth fragment from the back. The
 * console walks the list once for every pass; here fragments are collected once, for the same runs.
 */
#include "pvr_sim/core/layers.h"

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
        if (sim_mask_is_empty(&present))
            return;
        if (keep_depths || volumes)
            sim_take_layer(tile, &tile->layers.items[layer], &present);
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

/* The tags of what the pixels may hold, the background aside. */
struct tag_range {
    uint32_t lowest, highest;
};

static struct tag_range tags_behind(const struct sim_tile *tile)
{
    struct tag_range tags = { UINT32_MAX, 0 };
    for (enum sim_list index = SIM_LIST_OPAQUE; index < SIM_LIST_COUNT;
         index += SIM_LIST_PUNCH_THROUGH) {
        const struct sim_region_list *list = &tile->region->lists[index];
        for (uint32_t i = 0; i < list->count; i++) {
            uint32_t tag = sim_tag_of(tile, list->primitives[i]);
            tags.lowest = tag < tags.lowest ? tag : tags.lowest;
            tags.highest = tag > tags.highest ? tag : tags.highest;
        }
    }
    return tags;
}

/*
 * Whether each fragment is in front of the background and of those that come before it, and can
 * settle a tie with the other lists by one rule for all its pixels.
 */
static bool is_in_order(struct sim_tile *tile, const uint32_t *primitives, struct tag_range behind)
{
    int32_t *depths = tile->layers.nearest;
    memcpy(depths, tile->depth, sizeof tile->depth);
    int32_t just_in_front = tile->frame->background_depth + 1;
    for (uint32_t pixel = 0; pixel < SIM_TILE_PIXELS; pixel++)
        tile->depth[pixel] = just_in_front;
    struct sim_walk walk;
    sim_walk_begin(&walk, tile, SIM_LIST_TRANSLUCENT);
    walk.primitives = primitives;
    walk.again = true;
    bool in_order = true;
    uint32_t latest_tag = 0;
    for (struct sim_footprint *footprint; in_order && (footprint = sim_walk_next(&walk));) {
        if (!footprint->columns)
            continue;
        uint32_t tag = sim_tag_of(tile, footprint->primitive), first = footprint->first_row;
        struct sim_mask covered = footprint->covered;
        tile->kernels->test_depth(tile, footprint,
                                  tag >= latest_tag ? SIM_DEPTH_GREATER_EQUAL : SIM_DEPTH_GREATER,
                                  SIM_WRITE_DEPTH | SIM_WRITE_FOOTPRINT);
        latest_tag = tag > latest_tag ? tag : latest_tag;
        in_order = (tag < behind.lowest || tag > behind.highest) &&
                   !memcmp(covered.rows + first, footprint->covered.rows + first,
                           (footprint->end_row - first) * sizeof *covered.rows);
    }
    memcpy(tile->depth, depths, sizeof tile->depth);
    return in_order;
}

/* Keeps for each pixel how many more fragments it has had than the one on its left. */
static void count_fragments(const struct sim_footprint *footprint, uint32_t *rises,
                            struct sim_mask *changes)
{
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++) {
        uint32_t covered = footprint->covered.rows[row], changed = changes->rows[row];
        for (uint32_t edges = covered ^ covered << 1; edges; edges &= edges - 1) {
            uint32_t column = (uint32_t)__builtin_ctz(edges);
            uint32_t rise = rises[row * SIM_TILE + column] += 2 * (covered >> column & 1) - 1;
            changed = (changed & ~(1U << column)) | (uint32_t)(rise != 0) << column;
        }
        changes->rows[row] = changed;
    }
}

/* Primitive by primitive, with a run ending wherever its layer number changes. */
static void render_in_order(struct sim_tile *tile, const uint32_t *primitives,
                            struct tag_range behind)
{
    struct sim_mask layer_changes = { 0 };
    tile->in_volume = layer_changes;
    memset(tile->layers.counts, 0, sizeof tile->layers.counts);
    struct sim_walk walk;
    sim_walk_begin(&walk, tile, SIM_LIST_TRANSLUCENT);
    walk.primitives = primitives;
    while (walk.remaining) {
        struct sim_visible visible;
        visible.count = 0;
        for (sim_walk_refill(&walk); walk.next < walk.count;) {
            struct sim_footprint *footprint = sim_walk_next(&walk);
            if (!footprint->columns)
                continue;
            bool later = sim_tag_of(tile, footprint->primitive) > behind.highest;
            if (behind.lowest <= behind.highest)
                tile->kernels->test_depth(tile, footprint,
                                          later ? SIM_DEPTH_GREATER_EQUAL : SIM_DEPTH_GREATER,
                                          SIM_WRITE_FOOTPRINT);
            visible.footprints[visible.count++] = footprint;
        }
        sim_find_copies(tile, &visible);
        for (uint32_t i = 0; i < visible.count; i++) {
            sim_queue_visible(tile, &visible, i, &layer_changes);
            count_fragments(visible.footprints[i], tile->layers.counts, &layer_changes);
        }
    }
    sim_shade_queued(tile, 0);
}

void sim_render_autosorted(struct sim_tile *tile)
{
    const uint32_t *primitives = order_far_to_near(tile);
    if (tile->kernels->fast && !tile->frame->keeps_z && !tile->ordered &&
        !tile->region->lists[SIM_LIST_TRANSLUCENT_MODIFIER].count) {
        struct tag_range behind = tags_behind(tile);
        if (is_in_order(tile, primitives, behind)) {
            render_in_order(tile, primitives, behind);
            return;
        }
    }
    for (bool first_sweep = true, all_fit = false; !all_fit; first_sweep = false) {
        sim_empty_layers(tile);
        struct sim_walk walk;
        sim_walk_begin(&walk, tile, SIM_LIST_TRANSLUCENT);
        walk.primitives = primitives;
        walk.again = !first_sweep;
        all_fit = true;
        for (struct sim_footprint *footprint; (footprint = sim_walk_next(&walk));)
            all_fit &= sim_insert_footprint(tile, footprint);
        shade_layers(tile, !all_fit || tile->frame->keeps_z, first_sweep);
    }
}
