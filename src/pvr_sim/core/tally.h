/* What one thread counts while a render is observed. */
#ifndef PVR_SIM_CORE_TALLY_H
#define PVR_SIM_CORE_TALLY_H

#include "pvr_sim/kernels/kernels.h"

struct sim_draw_tally {
    struct sim_draw_result result;
    const struct sim_region *region; /* the latest that it was met in */
    struct sim_work *work;           /* and its counts there */
};

struct sim_primitive_tally {
    uint32_t pending;   /* while a pass is counted: its runs above bit 16, and its pixels below */
    uint16_t shaded_in; /* the latest region's number, from 1 */
};

struct sim_tally {
    ARRAY(struct sim_draw_tally) draws;
    ARRAY(struct sim_primitive_tally) primitives;
    uint32_t background_pixels;
};

/* False if memory runs out. */
bool sim_tally_begin(struct sim_tally *tally, const struct sim_frame *frame);
void sim_tally_destroy(struct sim_tally *tally); /* accepts NULL */

/* These primitives are about to be met. */
void sim_tally_prefetch(const struct sim_tile *tile, const uint32_t *primitives, uint32_t count);

/* A primitive was met in a list, for the first time in this region. */
void sim_tally_visit(struct sim_tile *tile, const struct sim_footprint *footprint);

/* The tile's runs, which are a whole pass, are about to be shaded. */
void sim_tally_runs(struct sim_tile *tile);

/* A footprint is about to be shaded by itself. Runs also end at `breaks`, which may be NULL. */
void sim_tally_shaded(struct sim_tile *tile, const struct sim_footprint *footprint,
                      const struct sim_mask *breaks);

#endif
