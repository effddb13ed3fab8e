/* What the rules on texel alpha and on vertex alpha share. */
#ifndef CHECK_ALPHA_H
#define CHECK_ALPHA_H

#include "pvr_sim/words.h"

#define HOW_TO_SET_THRESHOLD \
    "set the threshold once with PVR_SET(0x11c, 128), or fade in the translucent list"

enum alpha_kind {
    ALPHA_ZERO = 1,
    ALPHA_PARTIAL = 2,
    ALPHA_FULL = 4,
};

static inline uint32_t alpha_kind(uint32_t argb)
{
    return argb >> 24 == 0 ? ALPHA_ZERO : argb >> 24 == 255 ? ALPHA_FULL : ALPHA_PARTIAL;
}

static inline bool alpha_is_factor(uint32_t factor)
{
    return factor == SIM_BLEND_SOURCE_ALPHA || factor == SIM_BLEND_INVERSE_SOURCE_ALPHA;
}

static inline bool alpha_matters(enum sim_list list, uint32_t tsp)
{
    return list == SIM_LIST_PUNCH_THROUGH ||
           (list == SIM_LIST_TRANSLUCENT &&
            (alpha_is_factor(TSP_SRC_INSTR(tsp)) || alpha_is_factor(TSP_DST_INSTR(tsp))));
}

#endif
