/*
 * A primitive's TSP planes on one tile's grids. The chip steps integers; these are the same
 * integers in floats, which hold them exactly, so that a step and its scaling are one operation.
 */
#ifndef PVR_SIM_VECTOR_SLOT_H
#define PVR_SIM_VECTOR_SLOT_H

#include "pvr_sim/core/tile.h"
#include "pvr_sim/vector/setup.h"

/* Planes go in fours: 1/w, u and v; then each colour from blue up to alpha. */
enum {
    GROUP_TEXTURE,
    GROUP_BASE,
    GROUP_OFFSET,
    GROUP_COUNT
};
enum {
    PLANE_W,
    PLANE_U,
    PLANE_V
};

/* A grid is made no finer than this. What lies below it is only ever seen by its sign. */
#define FINEST_SCALE (-70)

struct plane_group {
    qf32 a, b, c; /* in units of the grid; c is floored */
    qf32 scale;   /* the grid's unit, in 256ths of a texel or in levels of colour */
    qf32 step;    /* floor(a) * scale */
};

enum slot_flag {
    SLOT_BASE_VARIES = 1,
    SLOT_OFFSET_VARIES = 2,
    SLOT_NEGATIVE_UV = 4, /* somewhere in the tile, perhaps */
    SLOT_UNUSUAL = 8,     /* the reference shades it */
    SLOT_ONE_TO_ONE = 16, /* point sampling finds a texel for each pixel, from first_texel on */
};

struct slot {
    struct plane_group groups[GROUP_COUNT];
    uint32_t flags;
    uint32_t base, offset; /* where they do not vary; a bump map's offset is its light */
    float mip_constant;
    int32_t first_texel[2]; /* x and y at the tile's first pixel, before wrapping */
    const struct sim_material *material;
    uint32_t side;
};

#define set_up_slots FOR_THIS_SET(sim_set_up_slots)

/*
 * Fills LANES slots, of which the first `count` have a side and material. The rounding mode must be
 * SIM_ROUND_TOWARD_ZERO.
 */
void set_up_slots(const struct sim_tile *tile, struct slot *slots, uint32_t count);

#endif
