/* The members of this instruction set's sim_kernels. */
#ifndef PVR_SIM_VECTOR_KERNELS_H
#define PVR_SIM_VECTOR_KERNELS_H

#include "pvr_sim/core/tile.h"
#include "pvr_sim/vector/lanes.h"

#define vector_cover FOR_THIS_SET(sim_cover)
#define vector_test_depth FOR_THIS_SET(sim_test_depth)
#define vector_depth_keys FOR_THIS_SET(sim_depth_keys)
#define vector_append FOR_THIS_SET(sim_append)
#define vector_find_copies FOR_THIS_SET(sim_find_copies)
#define vector_shade_copy FOR_THIS_SET(sim_shade_copy)
#define vector_shade FOR_THIS_SET(sim_shade)

void vector_cover(const struct sim_tile *tile, const uint32_t *primitives, uint32_t count,
                  struct sim_footprint *footprints);
void vector_test_depth(struct sim_tile *tile, struct sim_footprint *footprint,
                       enum sim_depth_mode mode, uint32_t writes);
void vector_depth_keys(const struct sim_footprint *footprint, int32_t keys[SIM_TILE_PIXELS]);
bool vector_append(struct sim_tile *tile, struct sim_footprint *footprint, bool wins_ties);
uint32_t vector_find_copies(struct sim_tile *tile, struct sim_footprint *const *footprints,
                            uint32_t count, struct sim_copy *copies);
void vector_shade_copy(struct sim_tile *tile, const struct sim_footprint *footprint,
                       const struct sim_copy *copy);
void vector_shade(struct sim_tile *tile, const struct sim_run *runs, uint32_t count,
                  uint32_t flags);

#endif
