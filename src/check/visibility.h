/* Geometry that reaches the screen's tiles and still draws nothing. */
#ifndef CHECK_VISIBILITY_H
#define CHECK_VISIBILITY_H

#include "check/memory.h"
#include "pvr_sim/observe.h"
#include "support/table.h"

/* What has come of the headers that one line sends for one chain of callers. */
struct site_visibility {
    uint32_t key; /* the site */
    bool visible;
    const char *invisible_because, *help;
};

struct visibility {
    const struct memory *memory;
    TABLE(struct site_visibility) sites;
};

void visibility_judge(struct visibility *visibility, const struct sim_observation *observation,
                      uint32_t index, const struct sim_draw *draw);
void visibility_judge_run(struct visibility *visibility);

#endif
