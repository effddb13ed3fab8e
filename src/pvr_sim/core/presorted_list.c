/*
 * The pre-sorted translucent list: each primitive is tested and shaded in turn. A list that really
 * is in order passes every test, so depths are neither read nor written until that is in doubt.
 */
#include "pvr_sim/core/tile.h"
#include "pvr_sim/reference/isp.h"

/* What is known of the depths that the tile would hold by now. */
struct bounds {
    int32_t earlier; /* nothing is nearer, but for the latest primitive that wrote any */
    int32_t latest;  /* nor is anything of that one's nearer than this */
    struct sim_footprint latest_footprint;
};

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

/* The two triangles of a quad are as near as each other, but share no pixel. */
static bool overlap(const struct sim_footprint *a, const struct sim_footprint *b)
{
    uint32_t shared = 0, end = a->end_row < b->end_row ? a->end_row : b->end_row;
    for (uint32_t row = a->first_row > b->first_row ? a->first_row : b->first_row; row < end; row++)
        shared |= a->covered.rows[row] & b->covered.rows[row];
    return shared;
}

static bool surely_passes(struct bounds *bounds, const struct sim_footprint *footprint)
{
    const struct sim_depth_plane *plane = &footprint->depth;
    enum sim_depth_mode mode = ISP_DEPTH_MODE(footprint->isp);
    uint32_t near_column = plane->per_column > 0 ? SIM_TILE - 1 : 0,
             near_row = plane->per_row > 0 ? SIM_TILE - 1 : 0;
    int32_t nearest = sim_depth_key(plane, near_column, near_row);
    int32_t farthest =
        plane->per_column || plane->per_row
            ? sim_depth_key(plane, SIM_TILE - 1 - near_column, SIM_TILE - 1 - near_row)
            : nearest;
    bool in_front = farthest > bounds->earlier &&
                    (farthest > bounds->latest || !overlap(footprint, &bounds->latest_footprint));
    if (mode != SIM_DEPTH_ALWAYS && !(mode & SIM_DEPTH_GREATER && in_front))
        return false;
    if (!ISP_Z_WRITE_DISABLE(footprint->isp)) {
        bounds->earlier = sim_max(bounds->earlier, bounds->latest);
        bounds->latest = nearest;
        bounds->latest_footprint = *footprint;
    }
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
    struct bounds bounds = { .earlier = skipping ? nearest_depth(tile) : 0, .latest = INT32_MIN };
    struct sim_walk walk;
    sim_walk_begin(&walk, tile, SIM_LIST_TRANSLUCENT);
    for (uint32_t done = 0; walk.remaining;) {
        struct sim_visible visible;
        visible.count = 0;
        for (sim_walk_refill(&walk); walk.next < walk.count; done++) {
            struct sim_footprint *footprint = sim_walk_next(&walk);
            if (!footprint->columns)
                continue;
            if (skipping && !surely_passes(&bounds, footprint)) {
                write_skipped_depths(tile, done);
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
}
