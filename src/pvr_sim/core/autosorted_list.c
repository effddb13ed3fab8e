/*
 * The auto-sorted translucent list: pass n shades each pixel's nth fragment from the back. The
 * console walks the list once for every pass; here fragments are collected once, for the same runs.
 */
#include "pvr_sim/core/depth_order.h"
#include "pvr_sim/core/fragment_counts.h"
#include "pvr_sim/core/tile.h"

/* Up to so many keys, sorting by insertion beats the calls that qsort makes. */
#define FEW_KEYS 256U

_Static_assert(SIM_MAX_IN_ORDER < 1U << SIM_COUNT_DIGITS, "every count fits");

static void sort_keys(uint64_t *keys, uint32_t count)
{
    if (count > FEW_KEYS) {
        qsort(keys, count, sizeof *keys, sim_compare_keys);
        return;
    }
    for (uint32_t sorted = 1; sorted < count; sorted++) {
        uint64_t key = keys[sorted], *place = &keys[sorted];
        for (; place > keys && place[-1] > key; place--)
            *place = place[-1];
        *place = key;
    }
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
    sort_keys(keys, list->count);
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
        if (tile->observed)
            tile->region->work->sorted_layers++;
        if (keep_depths || volumes)
            tile->kernels->take_layer(tile, &tile->layers.items[layer], &present);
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

static uint32_t batch_size(const struct sim_tile *tile, uint32_t first)
{
    uint32_t left = tile->region->lists[SIM_LIST_TRANSLUCENT].count - first;
    return left < SIM_FOOTPRINT_BATCH ? left : SIM_FOOTPRINT_BATCH;
}

/*
 * Fills tile->footprints, as long as each is in front of the background and of those before it, and
 * can settle a tie with the other lists by one rule for all its pixels. True if all are.
 */
static bool cover_in_order(struct sim_tile *tile, const uint32_t *primitives,
                           struct tag_range behind)
{
    struct sim_depth_order order;
    sim_depth_order_begin(&order, tile->frame->background_depth + 1);
    uint32_t latest_tag = 0;
    for (uint32_t i = 0; i < tile->region->lists[SIM_LIST_TRANSLUCENT].count; i++) {
        struct sim_footprint *footprint = &tile->footprints.items[i];
        if (i % SIM_FOOTPRINT_BATCH == 0)
            tile->kernels->cover(tile, primitives + i, batch_size(tile, i), footprint);
        if (!footprint->columns)
            continue;
        uint32_t tag = sim_tag_of(tile, footprint->primitive);
        struct sim_depth_range range = sim_depth_range_of(&footprint->depth);
        bool wins_ties = tag >= latest_tag;
        if ((tag >= behind.lowest && tag <= behind.highest) ||
            !sim_depth_order_is_behind(&order, footprint, range.farthest + wins_ties))
            return false;
        sim_depth_order_add(&order, footprint, range.nearest);
        latest_tag = wins_ties ? tag : latest_tag;
    }
    return true;
}

static void find_visible(struct sim_tile *tile, uint32_t first, struct tag_range behind,
                         struct sim_visible *visible)
{
    visible->count = 0;
    for (uint32_t i = first; i < first + batch_size(tile, first); i++) {
        struct sim_footprint *footprint = &tile->footprints.items[i];
        sim_report_footprint(tile, SIM_LIST_TRANSLUCENT, footprint);
        if (!footprint->columns)
            continue;
        if (behind.lowest <= behind.highest)
            tile->kernels->test_depth(tile, footprint,
                                      sim_tag_of(tile, footprint->primitive) > behind.highest
                                          ? SIM_DEPTH_GREATER_EQUAL
                                          : SIM_DEPTH_GREATER,
                                      SIM_WRITE_FOOTPRINT);
        visible->footprints[visible->count++] = footprint;
    }
}

/* Primitive by primitive, with a run ending wherever its layer number changes. */
static void render_in_order(struct sim_tile *tile, struct tag_range behind)
{
    struct sim_fragment_counts counts;
    counts.footprints = counts.digit_count = 0;
    struct sim_mask layer_changes = { 0 };
    tile->in_volume = layer_changes;
    for (uint32_t first = 0; first < tile->region->lists[SIM_LIST_TRANSLUCENT].count;
         first += SIM_FOOTPRINT_BATCH) {
        struct sim_visible visible;
        find_visible(tile, first, behind, &visible);
        sim_find_copies(tile, &visible);
        for (uint32_t i = 0; i < visible.count; i++) {
            const struct sim_footprint *footprint = visible.footprints[i];
            /* A copy is the same wherever its runs begin. */
            if (tile->observed || (footprint->columns && !(visible.copied >> i & 1)))
                sim_find_count_changes(&counts, &layer_changes);
            sim_queue_visible(tile, &visible, i, &layer_changes);
            if (footprint->columns)
                sim_count_fragments(&counts, footprint);
        }
    }
    sim_shade_queued(tile, 0);
    tile->paths[SIM_PATH_AUTOSORTED_IN_ORDER]++;
    if (tile->observed)
        tile->region->work->sorted_layers = sim_greatest_count(&counts);
}

void sim_render_autosorted(struct sim_tile *tile)
{
    const uint32_t *primitives = order_far_to_near(tile);
    if (tile->kernels->fast && !tile->frame->keeps_z && !tile->ordered &&
        tile->region->lists[SIM_LIST_TRANSLUCENT].count <= SIM_MAX_IN_ORDER &&
        !tile->region->lists[SIM_LIST_TRANSLUCENT_MODIFIER].count) {
        struct tag_range behind = tags_behind(tile);
        if (cover_in_order(tile, primitives, behind)) {
            render_in_order(tile, behind);
            return;
        }
    }
    tile->paths[SIM_PATH_AUTOSORTED_IN_LAYERS]++;
    for (bool first_sweep = true, all_fit = false; !all_fit; first_sweep = false) {
        sim_empty_layers(tile);
        struct sim_walk walk;
        sim_walk_begin(&walk, tile, SIM_LIST_TRANSLUCENT);
        walk.primitives = primitives;
        walk.again = !first_sweep;
        all_fit = true;
        for (struct sim_footprint *footprint; (footprint = sim_walk_next(&walk));)
            all_fit &= tile->kernels->insert(tile, footprint);
        shade_layers(tile, !all_fit || tile->frame->keeps_z, first_sweep);
    }
}
