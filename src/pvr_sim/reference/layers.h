/* Each pixel's fragments in order, for the punch-through and auto-sorted lists. */
#ifndef PVR_SIM_REFERENCE_LAYERS_H
#define PVR_SIM_REFERENCE_LAYERS_H

#include "pvr_sim/kernels/tile.h"

/* These are the kernels of the same names. */
bool sim_insert(struct sim_tile *tile, const struct sim_footprint *footprint);
void sim_peel(struct sim_layers *layers, uint32_t nearer, const struct sim_mask *pixels);
void sim_take_layer(struct sim_tile *tile, const struct sim_layer *layer,
                    const struct sim_mask *pixels);

#endif
