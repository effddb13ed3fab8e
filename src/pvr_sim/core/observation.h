/*
 * Fills a sim_observation. Shaders set a byte for each texel that they fetch, which costs one store
 * and needs no lock; afterwards the bytes are gathered into bits in the texture's own order.
 */
#ifndef PVR_SIM_CORE_OBSERVATION_H
#define PVR_SIM_CORE_OBSERVATION_H

#include "pvr_sim/core/kernels.h"

#include <stdatomic.h>

/* One material's, shared by all threads. */
struct sim_marks {
    uint8_t *bytes; /* laid out as sim_level_start() says */
    _Atomic uint32_t first, last;
    atomic_bool wrapped_u, wrapped_v;
};

static inline void sim_mark_texel(const struct sim_marks *marks, uint32_t index)
{
    __atomic_store_n(&marks->bytes[index], 1, __ATOMIC_RELAXED);
}

static inline void sim_mark_texels(const struct sim_marks *marks, uint32_t index, uint32_t count)
{
    for (uint8_t *byte = marks->bytes + index, *end = byte + count; byte < end; byte++)
        __atomic_store_n(byte, 1, __ATOMIC_RELAXED);
}

/* Every marked texel must be inside a range given here. */
void sim_mark_range(struct sim_marks *marks, uint32_t first, uint32_t last);
void sim_mark_wraps(struct sim_marks *marks, bool u, bool v);

/* Gives the frame's materials their marks. False if memory runs out. */
bool sim_observation_begin(struct sim_observation *observation, struct sim_frame *frame);
void sim_observe_footprint(struct sim_tile *tile, const struct sim_footprint *footprint);
void sim_observe_runs(struct sim_tile *tile);
void sim_observation_add_tile(struct sim_observation *observation, const struct sim_tile *tile);
void sim_observation_end(struct sim_observation *observation, struct sim_frame *frame);

#endif
