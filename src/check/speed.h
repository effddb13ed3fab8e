/* What a console would spend on a render, and the ways of working that were measured to be slow. */
#ifndef CHECK_SPEED_H
#define CHECK_SPEED_H

#include "check/draws.h"
#include "pvr_sim/observe.h"

/* Frames in a row in which the program waited for the render of the scene that it had just sent. */
struct stalls {
    uint32_t finished_scene;
    uint32_t last_frame, run;
};

/* It also sends the render's COST. */
void speed_judge_render(const struct draws *draws, const struct sim_observation *observation);

/* Scenes up to `scene` are known to be over. */
void speed_judge_wait(struct stalls *stalls, struct report *report, uint32_t scene);

#endif
