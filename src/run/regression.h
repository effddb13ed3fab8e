/*
 * Follows a run's records, and judges the frames and render targets that --golden asks for. A frame
 * waits for the next one or for the end, so that the last of a run that failed is never written.
 */
#ifndef RUN_REGRESSION_H
#define RUN_REGRESSION_H

#include "run/holdback.h"
#include "run/results.h"

#define REGRESSION_MAX_TARGETS 256U /* in one frame */

struct kept_target {
    struct picture picture;
    uint32_t scene;
};

typedef ARRAY(struct kept_target) target_list;

/* Zeroed, it can be freed. */
struct regression {
    golden_folder folder;
    bool pending;                    /* the latest frame has not been judged */
    target_list building, presented; /* the targets of the frame to come, and of the latest */
    struct holdback holdback;
};

bool regression_open(struct regression *regression, const struct run_options *options,
                     struct failure *failure);

/* The RECORD_WANT_ bits that it needs while the next frame is built. */
uint32_t regression_wants(const struct regression *regression, const struct results *results);

/* Before another main process. With --at each is judged; without, only the last. */
void regression_restart(struct regression *regression, struct results *results);

/* Before the results have the record. */
bool regression_take(struct regression *regression, struct results *results,
                     const struct record *record, struct failure *failure);

/* Judges the last frame, and fails those that never came. The results have their ending. */
void regression_finish(struct regression *regression, struct results *results);

void regression_free(struct regression *regression);

#endif
