/*
 * A primitive's TSP planes on one tile's grids. The chip steps integers; these are the same
 * integers in floats, which hold them exactly, so that a step and its scaling are one operation.
 */
#ifndef PVR_SIM_VECTOR_PLANES_H
#define PVR_SIM_VECTOR_PLANES_H

#include "pvr_sim/kernels/tile.h"
#include "pvr_sim/reference/sampler.h"
#include "pvr_sim/vector/setup.h"

/* Planes go in fours: 1/w, u and v; then each colour from blue up to alpha. */
enum {
    GROUP_TEXTURE,
    GROUP_BASE,
    GROUP_OFFSET,
    GROUP_COUNT
};

/* The divide takes w and 1/w up to 2 to this power. All else is held to what cannot overflow. */
#define W_EXPONENT 30

/*
 * A grid's unit is made no finer than 2 to this power. A whole float of such units, times any w, is
 * still far below one subtexel or level, so only its sign shows.
 */
#define FINEST_SCALE (-(W_EXPONENT + FP_BITS + SIM_PLANE_BITS))

struct plane_group {
    qf32 a, b, c; /* in units of the grid; c is floored, unless it is supersampled */
    qf32 scale;   /* the grid's unit, in subtexels or in levels of colour */
    qf32 step;    /* from one pixel to the next, scaled */
};

enum planes_flag {
    PLANES_BASE_VARIES = 1,
    PLANES_OFFSET_VARIES = 2,
    PLANES_NEGATIVE_UV = 4, /* somewhere in the tile, perhaps */
    PLANES_UNUSUAL = 8,     /* the reference shades it */
    PLANES_ONE_TO_ONE = 16, /* point sampling finds a texel for each pixel, from first_texel on */
};

struct tile_planes {
    struct plane_group groups[GROUP_COUNT];
    uint32_t flags;
    uint32_t base, offset; /* where they do not vary; a bump map's offset is its light */
    float mip_constant;
    int32_t first_texel[2]; /* x and y at the tile's first pixel, before wrapping */
    const struct sim_material *material;
    uint32_t side;
    uint32_t kind; /* the same for those of a tile that can share a batch */
};

INLINE bool uses_base_alpha(const struct sim_material *material)
{
    return TSP_USE_ALPHA(material->tsp) &&
           (!ISP_TEXTURE(material->isp) || TSP_ENV(material->tsp) >= SIM_ENV_DECAL_ALPHA);
}

/*
 * Fills LANES of them, of which the first `count` have a side and material. The rounding mode must
 * be SIM_ROUND_TOWARD_ZERO.
 */
void sim_set_up_planes(const struct sim_tile *tile, struct tile_planes *planes, uint32_t count)
    PER_SET(sim_set_up_planes);

#endif
