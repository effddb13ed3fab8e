/*
 * The pre-sorted translucent list: each primitive is tested and shaded in turn. A list that really
 * is in order passes every test, so depths are neither read nor written until that is in doubt.
 */
#include "pvr_sim/core/depth_order.h"
#include "pvr_sim/core/tile.h"

static int32_t nearest_depth(const struct sim_tile *tile)
{
    if (!tile->region->lists[SIM_LIST_OPAQUE].count &&
        !tile->region->lists[SIM_LIST_PUNCH_THROUGH].count)
        return tile->frame->background_depth;
    int32_t nearest = INT32_MIN;
    for (uint32_t pixel = 0; pixel < SIM_TILE_PIXELS; pixel++)
        nearest = sim_max(nearest, tile->depth[pixel]);
    return nearest;
}

static bool surely_passes(struct sim_depth_order *order, const struct sim_footprint *footprint)
{
    enum sim_depth_mode mode = ISP_DEPTH_MODE(footprint->isp);
    struct sim_depth_range range = sim_depth_range_of(&footprint->depth);
    bool wins_ties = mode & SIM_DEPTH_EQUAL;
    if (mode != SIM_DEPTH_ALWAYS &&
        !(mode & SIM_DEPTH_GREATER &&
          sim_depth_order_is_behind(order, footprint, range.farthest + wins_ties)))
        return false;
    if (!ISP_Z_WRITE_DISABLE(footprint->isp))
        sim_depth_order_add(order, footprint, range.nearest);
    return true;
}

static void write_skipped_depths(struct sim_tile *tile, uint32_t count)
{
    struct sim_walk walk;
    sim_walk_begin(&walk, tile, SIM_LIST_TRANSLUCENT);
    walk.remaining = count;
    walk.again = true;
    for (struct sim_footprint *footprint; (footprint = sim_walk_next(&walk));)
        if (!ISP_Z_WRITE_DISABLE(footprint->isp))
            tile->kernels->test_depth(tile, footprint, SIM_DEPTH_ALWAYS, SIM_WRITE_DEPTH);
}

void sim_render_presorted(struct sim_tile *tile)
{
    /* Only an entry that keeps Z can see the depths and tags that this list leaves. */
    bool keeps_z = tile->frame->keeps_z;
    bool skipping =
        tile->kernels->fast && !keeps_z && tile->region->lists[SIM_LIST_TRANSLUCENT].count > 2;
    struct sim_depth_order order;
    sim_depth_order_begin(&order, skipping ? nearest_depth(tile) : 0);
    struct sim_walk walk;
    sim_walk_begin(&walk, tile, SIM_LIST_TRANSLUCENT);
    for (uint32_t done = 0; walk.remaining;) {
        struct sim_visible visible;
        visible.count = 0;
        for (sim_walk_refill(&walk); walk.next < walk.count; done++) {
            struct sim_footprint *footprint = sim_walk_next(&walk);
            if (!footprint->columns)
                continue;
            if (skipping && !surely_passes(&order, footprint)) {
                write_skipped_depths(tile, done);
                tile->paths[SIM_PATH_PRESORTED_DOUBTED]++;
                skipping = false;
            }
            if (!skipping)
                sim_test_depth_as_asked(tile, footprint,
                                        SIM_WRITE_FOOTPRINT | (keeps_z ? SIM_WRITE_OWNER : 0));
            visible.footprints[visible.count++] = footprint;
        }
        sim_find_copies(tile, &visible);
        for (uint32_t i = 0; i < visible.count; i++)
            sim_queue_visible(tile, &visible, i, NULL);
    }
    sim_shade_queued(tile, 0);
    tile->paths[SIM_PATH_PRESORTED_UNTESTED] += skipping;
}
