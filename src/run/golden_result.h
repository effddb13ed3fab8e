/* Adds one golden picture's outcome to a run's results, with what the reports show of it. */
#ifndef RUN_GOLDEN_RESULT_H
#define RUN_GOLDEN_RESULT_H

#include "run/holdback.h"
#include "run/results.h"

/* `scene` drew the picture, and is asked of the holdback if it differs. */
void golden_result_judge(struct results *results, struct golden_id id, const struct picture *actual,
                         struct holdback *holdback, uint32_t scene);

void golden_result_miss(struct results *results, struct golden_id id, const char *why);

/* For --update, of a render target that the frame does not have. */
void golden_result_remove(struct results *results, struct golden_id id);

#endif
