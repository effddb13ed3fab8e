/* The ISP's arithmetic: which pixels a primitive covers, and at what depth. */
#ifndef PVR_SIM_REFERENCE_ISP_H
#define PVR_SIM_REFERENCE_ISP_H

#include "pvr_sim/kernels/kernels.h"
#include "pvr_sim/reference/setup.h"

/* The ISP keeps this much of a slope or a start, before it puts it on a grid. */
#define SIM_ISP_BITS 20

/* An edge's steeper step fills this many bits of its grid. */
#define SIM_EDGE_STEP_BITS 21

/* A start this many exponents above the steps cannot reach zero within the tile. */
#define SIM_EDGE_FAR_GAP 8

/* The half-width of "on the edge". It doubles with each exponent that a start has past the gap. */
#define SIM_EDGE_ZERO 128
#define SIM_EDGE_ZERO_GAP 5

/* The larger of a depth's start and its change across the tile fills this many bits of its grid. */
#define SIM_DEPTH_GRID_BITS 26

/* A stored depth that is positive is a float without these low bits. */
#define SIM_DEPTH_DROPPED_BITS 5

/*
 * One that is negative keeps its grid's exponent, and its value without that many low bits. A key
 * holds the two with biases that make them positive, the exponent above.
 */
#define SIM_NEGATIVE_DROPPED_BITS 10
#define SIM_NEGATIVE_VALUE_BITS 20
#define SIM_NEGATIVE_VALUE_BIAS (1 << (SIM_NEGATIVE_VALUE_BITS - 1))
#define SIM_NEGATIVE_EXPONENT_BIAS 122

/* Rows beyond these are outside every tile, so corners are held to them and fit an integer. */
#define SIM_LEAST_ROW (-2)
#define SIM_GREATEST_ROW 4096

/* One edge in one tile, in units of its own. Values within `zero` of 0 count as on the edge. */
struct sim_edge {
    int32_t start, per_column, per_row, zero;
};

/* From a to b, each an x and a y; `x0` and `y0` are where the tile's first pixel is sampled. */
struct sim_edge sim_setup_edge(const uint32_t *a, const uint32_t *b, double det, double x0,
                               double y0);

struct sim_depth_plane sim_setup_depth(const struct sim_triangle *triangle, double x0, double y0);

/* Unless it is asked to, it gives a culled primitive no pixels. */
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
