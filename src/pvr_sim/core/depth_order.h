/*
 * Proves that a list's primitives come from back to front, without looking at each pixel's depth:
 * all of one is nearer than all of an earlier one, or else they share no pixel.
 */
#ifndef PVR_SIM_CORE_DEPTH_ORDER_H
#define PVR_SIM_CORE_DEPTH_ORDER_H

#include "pvr_sim/kernels/kernels.h"

/* Enough for a few quads side by side at one depth. */
#define SIM_RECENT_FOOTPRINTS 8U

/* Depth keys over the whole tile. */
struct sim_depth_range {
    int32_t farthest, nearest;
};

struct sim_depth_order {
    int32_t older;  /* nothing is nearer, but for the recent footprints */
    int32_t all;    /* nor is anything of theirs nearer than this */
    uint32_t count; /* of those added; the latest few go round the arrays */
    int32_t nearest[SIM_RECENT_FOOTPRINTS];
    struct sim_footprint recent[SIM_RECENT_FOOTPRINTS];
};

struct sim_depth_range sim_depth_range_of(const struct sim_depth_plane *plane);

/* `behind` is the nearest depth that the first footprint has to beat. */
void sim_depth_order_begin(struct sim_depth_order *order, int32_t behind);

/* Whether all that was added under its pixels is farther than `depth`. False if in doubt. */
bool sim_depth_order_is_behind(const struct sim_depth_order *order,
                               const struct sim_footprint *footprint, int32_t depth);

void sim_depth_order_add(struct sim_depth_order *order, const struct sim_footprint *footprint,
                         int32_t nearest);

#endif
