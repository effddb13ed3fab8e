/* Sorting fragments for each pixel, for the punch-through and auto-sorted lists. */
#ifndef PVR_SIM_CORE_LAYERS_H
#define PVR_SIM_CORE_LAYERS_H

#include "pvr_sim/core/tile.h"

void sim_empty_layers(struct sim_tile *tile);

/*
 * Adds the fragments that are in front of what their pixels hold, and uses the footprint up. False
 * if a pixel had no room, so that it lost its nearest.
 */
bool sim_insert_footprint(struct sim_tile *tile, struct sim_footprint *footprint);

/* Makes a layer's fragments these pixels' own. */
void sim_take_layer(struct sim_tile *tile, const struct sim_layer *layer,
                    const struct sim_mask *pixels);

static inline uint32_t sim_tag_of(const struct sim_tile *tile, uint32_t primitive)
{
    return sim_frame_primitive(tile->frame, primitive)->tag;
}

static inline bool sim_mask_is_empty(const struct sim_mask *mask)
{
    uint32_t any = 0;
    for (uint32_t row = 0; row < SIM_TILE; row++)
        any |= mask->rows[row];
    return !any;
}

#endif
