/* Judges a scene by what its render really fetched and drew. */
#ifndef CHECK_RENDER_H
#define CHECK_RENDER_H

#include "check/contents.h"
#include "check/visibility.h"

struct render {
    struct flights *flights;
    struct contents *contents;
    struct visibility *visibility;
    struct sample sample; /* kept for its memory */
};

void render_judge(struct render *render, const struct draws *draws,
                  const struct sim_observation *observation);

#endif
