/* One picture of a run against its golden file: compares, or with --update writes. */
#ifndef RUN_GOLDEN_H
#define RUN_GOLDEN_H

#include "backlog.h"
#include "results.h"

/* `target` is 0 for the screen, or says which of the frame's renders to a texture, from 1. */
struct golden_id {
    uint32_t frame, target;
};

bool golden_exists(const struct run_options *options, struct golden_id id);

/* Each of these prints its outcome and adds it to the results. */
void golden_judge(struct results *results, struct golden_id id, const struct picture *actual,
                  struct backlog *backlog, uint32_t scene);
void golden_miss(struct results *results, struct golden_id id, const char *why);

/* For --update, of a render target that the frame does not have. */
void golden_remove(struct results *results, struct golden_id id);

#endif
