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
    LANE_W,
    LANE_U,
    LANE_V
};

/* A grid is made no finer than this. What lies below it is only ever seen by its sign. */
#define FINEST_SCALE (-70)

struct plane_group {
    qf32 a, b, c; /* in units of the grid; c is floored */
    qf32 scale;   /* the grid's unit, in 256ths of a texel or in levels of colour */
    qf32 step;    /* floor(a) * scale */
};

struct slot {
    struct plane_group groups[GROUP_COUNT];
    const struct sim_material *material;
    uint32_t key; /* twice the primitive, plus one inside a volume */
    bool tame;    /* else the reference shades it, and nothing below or in `groups` is set */
    bool varies[GROUP_COUNT];
    uint32_t colors[GROUP_COUNT]; /* of the groups that do not vary; for a bump map, the light */
    float mip_constant;
};

#define set_up_slot FOR_THIS_SET(sim_set_up_slot)

/* The rounding mode must be SIM_ROUND_TOWARD_ZERO. */
void set_up_slot(const struct sim_tile *tile, const struct sim_run *run, struct slot *slot);

#endif
