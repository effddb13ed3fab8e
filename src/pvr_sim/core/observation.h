/* Fills a sim_observation, gathering the shaders' marks into bits in the texture's own order. */
#ifndef PVR_SIM_CORE_OBSERVATION_H
#define PVR_SIM_CORE_OBSERVATION_H

#include "pvr_sim/kernels/kernels.h"
#include "pvr_sim/kernels/marks.h"

/* Gives the frame's materials their marks. False if memory runs out. */
bool sim_observation_begin(struct sim_observation *observation, struct sim_frame *frame);
void sim_observation_add_tile(struct sim_observation *observation, const struct sim_tile *tile);
void sim_observation_end(struct sim_observation *observation, struct sim_frame *frame);

#endif
