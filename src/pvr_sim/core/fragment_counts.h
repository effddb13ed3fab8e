/*
 * How many fragments each pixel of a tile has had. Each binary digit of the counts is a mask of its
 * own, so a footprint is added to whole rows at once.
 */
#ifndef PVR_SIM_CORE_FRAGMENT_COUNTS_H
#define PVR_SIM_CORE_FRAGMENT_COUNTS_H

#include "pvr_sim/kernels/kernels.h"

#define SIM_COUNT_DIGITS 13U

/* Set `footprints` and `digit_count` to 0 to begin. */
struct sim_fragment_counts {
    uint32_t footprints, digit_count;
    struct sim_mask digits[SIM_COUNT_DIGITS];
};

void sim_count_fragments(struct sim_fragment_counts *counts, const struct sim_footprint *footprint);

/* The pixels whose count is not that of the one on their left. */
void sim_find_count_changes(const struct sim_fragment_counts *counts, struct sim_mask *changes);

uint32_t sim_greatest_count(const struct sim_fragment_counts *counts);

#endif
