/* What shows only in the order of a scene's draws, or in one that is missing. */
#ifndef CHECK_SEQUENCE_H
#define CHECK_SEQUENCE_H

#include "check/draws.h"
#include "pvr_sim/observe.h"

void sequence_judge_clipping(const struct memory *memory);
void sequence_judge_trilinear(const struct draws *draws, const struct sim_observation *observation);

#endif
