/* Depth keys for a strip of a footprint's columns, as sim_depth_key() gives them. */
#ifndef PVR_SIM_VECTOR_DEPTH_H
#define PVR_SIM_VECTOR_DEPTH_H

#include "pvr_sim/reference/isp.h"
#include "pvr_sim/vector/kernels.h"

/* A plane's start and its changes along a row and down a column each fit the grid, and add up. */
#define DEPTH_VALUE_BITS (SIM_DEPTH_GRID_BITS + 2)

/* Whether every value of the plane, from 1 up, is a float that neither underflows nor overflows. */
INLINE bool fits_floats(const struct sim_depth_plane *plane)
{
    return plane->exponent >= FP_LEAST_EXPONENT &&
           plane->exponent + DEPTH_VALUE_BITS - 1 <= FP_GREATEST_EXPONENT;
}

/* The conversion truncates, as the chip does, because of the rounding mode. */
INLINE vi32 keys_of(vi32 values, int32_t exponent, bool positive)
{
    vi32 keys = (vi32)((vu32)to_float(values) + ((uint32_t)exponent << FRACTION_BITS)) &
                -(1 << SIM_DEPTH_DROPPED_BITS);
    if (positive)
        return keys;
    int32_t biased = exponent + SIM_DEPTH_GRID_BITS + SIM_NEGATIVE_EXPONENT_BIAS;
    vi32 negative = (values >> SIM_NEGATIVE_DROPPED_BITS) +
                    (INT32_MIN + (biased << SIM_NEGATIVE_VALUE_BITS) + SIM_NEGATIVE_VALUE_BIAS);
    return choose_i(values >> 31, negative, keys & (values > 0));
}

/* The plane's values in the footprint's first row. */
INLINE vi32 strip_start(const struct sim_footprint *footprint, uint32_t column)
{
    const struct sim_depth_plane *plane = &footprint->depth;
    return (LANE_NUMBERS + (int32_t)column) * plane->per_column +
           (plane->start + (int32_t)footprint->first_row * plane->per_row);
}

/* Takes the leftmost strip out of a footprint's columns, and returns where it begins. */
INLINE uint32_t take_strip(uint32_t *columns)
{
    uint32_t column = (uint32_t)__builtin_ctz(*columns) & ~(LANES - 1);
    *columns &= ~(ALL_LANE_BITS << column);
    return column;
}

#endif
