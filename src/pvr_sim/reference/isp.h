/* The ISP's arithmetic: which pixels a primitive covers, and at what depth. */
#ifndef PVR_SIM_REFERENCE_ISP_H
#define PVR_SIM_REFERENCE_ISP_H

#include "pvr_sim/core/kernels.h"
#include "pvr_sim/reference/setup.h"

/* One edge in one tile, in units of its own. Values within `zero` of 0 count as on the edge. */
struct sim_edge {
    int32_t start, per_column, per_row, zero;
};

/* From a to b, each an x and a y; `x0` and `y0` are where the tile's first pixel is sampled. */
struct sim_edge sim_setup_edge(const uint32_t *a, const uint32_t *b, double det, double x0,
                               double y0);

struct sim_depth_plane sim_setup_depth(const struct sim_triangle *triangle, double x0, double y0);

void sim_cover(const struct sim_tile *tile, uint32_t primitive, bool even_if_culled,
               struct sim_footprint *footprint);

/*
 * Depths are held as keys that order as the chip's do. A positive one is its float's bits; negative
 * ones order by exponent first, so that -2 is nearer than -1.
 */
int32_t sim_depth_key(const struct sim_depth_plane *plane, uint32_t column, uint32_t row);
int32_t sim_background_depth(uint32_t isp_backgnd_d);
float sim_depth_value(int32_t key);

static inline bool sim_depth_passes(enum sim_depth_mode mode, int32_t depth, int32_t stored)
{
    return mode & (depth < stored   ? SIM_DEPTH_LESS
                   : depth > stored ? SIM_DEPTH_GREATER
                                    : SIM_DEPTH_EQUAL);
}

#endif
