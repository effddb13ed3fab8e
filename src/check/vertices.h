/* What the vertices of a draw show. Its first and last primitives stand for it. */
#ifndef CHECK_VERTICES_H
#define CHECK_VERTICES_H

#include "check/draws.h"

/* For a draw that shaded a pixel. */
void vertices_judge(const struct draws *draws, uint32_t index, const struct sim_draw *draw);

/* Whether a vertex alpha of 0 hides all its primitives. */
bool vertices_are_transparent(const struct sim_scene *scene, const struct sim_draw *draw);

#endif
