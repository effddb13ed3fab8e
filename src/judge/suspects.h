#ifndef JUDGE_SUSPECTS_H
#define JUDGE_SUSPECTS_H

#include "judge/survey.h"

/* The other orders, shifts and pitches that look better than the texture's own at a glance.
 * With `all_orders`, no order is left out. */
void judge_list_suspects(struct judge_candidates *candidates, const struct judge_texture *texture,
                         bool all_orders);

static inline bool judge_is_shift(enum judge_cause cause)
{
    return cause == JUDGE_OFFSET || cause == JUDGE_MIP_OFFSET || cause == JUDGE_MIP_ORDER;
}

/*
 * The reading to measure. What a shift pushes out at one end comes back at the other. So no reading
 * gains by losing part of the picture, or sees what lies beside the texture.
 */
struct judge_reading judge_closed(const struct judge_texture *texture,
                                  const struct judge_verdict *candidate);

#endif
