/* Follows a run's records, and judges the frames and render targets that --golden asks for. */
#ifndef RUN_REGRESSION_H
#define RUN_REGRESSION_H

#include "backlog.h"
#include "results.h"

#define REGRESSION_MAX_TARGETS 256U /* in one frame */

struct kept_target {
    struct picture picture;
    uint32_t scene;
};

typedef ARRAY(struct kept_target) target_list;

/* Zeroed, it is ready. */
struct regression {
    size_t next_at;
    target_list building, presented; /* the targets of the frame to come, and of the latest */
    struct backlog backlog;
};

/* The RECORD_WANT_ bits that it needs while the next frame is built. */
uint32_t regression_wants(const struct regression *regression, const struct results *results);

/* The results have had the record already, and hold the latest screen. */
bool regression_take(struct regression *regression, struct results *results,
                     const struct record *record, struct failure *failure);

/* Judges the last frame, or fails those that never came. The results have their ending. */
void regression_finish(struct regression *regression, struct results *results);

void regression_free(struct regression *regression);

#endif
