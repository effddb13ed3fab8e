/* The TSP, one pixel at a time. */
#ifndef PVR_SIM_REFERENCE_SHADER_H
#define PVR_SIM_REFERENCE_SHADER_H

#include "pvr_sim/kernels/kernels.h"

void sim_shade_runs(struct sim_tile *tile, const struct sim_run *runs, uint32_t count,
                    uint32_t flags);

#endif
