/*
 * Fills a sim_observation. Shaders set a byte for each texel that they fetch, which costs one store
 * and needs no lock; afterwards the bytes are gathered into bits in the texture's own order.
 */
#ifndef PVR_SIM_CORE_OBSERVATION_H
#define PVR_SIM_CORE_OBSERVATION_H

#include "pvr_sim/core/kernels.h"

#include <stdatomic.h>

#define SIM_STRETCH_TEXELS 64U

/* One material's, shared by all threads. */
struct sim_marks {
    uint8_t *texels;    /* laid out as sim_level_start() says */
    uint8_t *stretches; /* a byte for each stretch of those, to be set if any of them is */
    atomic_bool wrapped_u, wrapped_v;
};

static inline void sim_mark(uint8_t *bytes, size_t index)
{
    __atomic_store_n(&bytes[index], 1, __ATOMIC_RELAXED);
}

/* At most a stretch of them. */
static inline void sim_mark_texels(const struct sim_marks *marks, uint32_t first, uint32_t count)
{
    uint8_t *texels = marks->texels;
    for (size_t i = first; i < first + count; i++)
        sim_mark(texels, i);
    sim_mark(marks->stretches, first / SIM_STRETCH_TEXELS);
    sim_mark(marks->stretches, (first + count - 1) / SIM_STRETCH_TEXELS);
}

void sim_mark_wraps(struct sim_marks *marks, bool u, bool v);

/* Gives the frame's materials their marks. False if memory runs out. */
bool sim_observation_begin(struct sim_observation *observation, struct sim_frame *frame);
void sim_observe_footprint(struct sim_tile *tile, const struct sim_footprint *footprint);
void sim_observe_runs(struct sim_tile *tile);
void sim_observe_copy(struct sim_tile *tile, const struct sim_footprint *footprint);
void sim_observation_add_tile(struct sim_observation *observation, const struct sim_tile *tile);
void sim_observation_end(struct sim_observation *observation, struct sim_frame *frame);

#endif
