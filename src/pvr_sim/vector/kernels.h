/* The members of this instruction set's sim_kernels. */
#ifndef PVR_SIM_VECTOR_KERNELS_H
#define PVR_SIM_VECTOR_KERNELS_H

#include "pvr_sim/kernels/tile.h"
#include "pvr_sim/vector/lanes.h"

void sim_vector_cover(struct sim_tile *tile, const uint32_t *primitives, uint32_t count,
                      struct sim_footprint *footprints) PER_SET(sim_vector_cover);
void sim_vector_test_depth(struct sim_tile *tile, struct sim_footprint *footprint,
                           enum sim_depth_mode mode, uint32_t writes)
    PER_SET(sim_vector_test_depth);
bool sim_vector_insert(struct sim_tile *tile, const struct sim_footprint *footprint)
    PER_SET(sim_vector_insert);
void sim_vector_peel(struct sim_layers *layers, uint32_t nearer, const struct sim_mask *pixels)
    PER_SET(sim_vector_peel);
void sim_vector_take_layer(struct sim_tile *tile, const struct sim_layer *layer,
                           const struct sim_mask *pixels) PER_SET(sim_vector_take_layer);
void sim_vector_shade(struct sim_tile *tile, const struct sim_run *runs, uint32_t count,
                      uint32_t flags) PER_SET(sim_vector_shade);
uint32_t sim_vector_find_copies(struct sim_tile *tile, struct sim_footprint *const *footprints,
                                uint32_t count, struct sim_copy *copies)
    PER_SET(sim_vector_find_copies);
void sim_vector_shade_copy(struct sim_tile *tile, const struct sim_footprint *footprint,
                           const struct sim_copy *copy) PER_SET(sim_vector_shade_copy);

extern const struct sim_kernels sim_vector_kernels PER_SET(sim_kernels);

#endif
