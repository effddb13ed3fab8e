/* How much a reading's colours are like an artist's. The figures compare readings of the same bits.
 */
#ifndef JUDGE_COLORS_H
#define JUDGE_COLORS_H

#include "judge/measure.h"

#define JUDGE_MAX_PAIRS 256U

/* Neighbours that differ. No two pairs have the same colours, since those would say nothing new. */
struct judge_pairs {
    uint32_t count, color_count;
    uint16_t ends[JUDGE_MAX_PAIRS][2];     /* indices of `numbers` */
    uint32_t numbers[2 * JUDGE_MAX_PAIRS]; /* a texel of each colour */
};

void judge_find_pairs(struct judge_pairs *pairs, const struct judge_reading *own,
                      struct judge_area area, uint32_t wanted);

/* Each is the bits that code a pair or a colour, of the 16 that noise would take. */
enum judge_color_cost {
    JUDGE_FITTED_CHANGE,  /* by a code that is fitted to these pairs */
    JUDGE_USUAL_CHANGE,   /* by what is usual: a small one, and alike in each channel */
    JUDGE_NEAREST_CHANGE, /* the same, from each colour to its most similar neighbour alone */
    JUDGE_USUAL_COLOR,    /* near grey, or with channels that are empty or full */
    JUDGE_COLOR_COSTS
};

/* With `narrowed`, 32-bit entries count by the top half of each channel, and so have 16 bits too.
 */
void judge_color_costs(float costs[JUDGE_COLOR_COSTS], const struct judge_pairs *pairs,
                       const struct judge_reading *reading, bool narrowed);

#endif
