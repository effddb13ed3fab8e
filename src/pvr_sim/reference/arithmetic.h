/*
 * The chip's floating point: 24 significant bits, truncated toward zero, with no denormals. Each
 * operation is exact in a double before it is cut, so the host's rounding mode does not matter.
 *
 * A console has rules of its own for infinities and NaN. The model reads them, and any overflow, as
 * the largest finite number, and reports the draw as not exact.
 */
#ifndef PVR_SIM_REFERENCE_ARITHMETIC_H
#define PVR_SIM_REFERENCE_ARITHMETIC_H

#include "pvr_sim/words.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

static inline uint64_t fp_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double fp_from_bits(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* floor(log2(|value|)) */
static inline int32_t fp_lg(double value)
{
    return (int32_t)(fp_bits(value) >> 52 & 0x7FF) - 1023;
}

static inline double fp_power_of_two(int32_t exponent)
{
    return fp_from_bits((uint64_t)(exponent + 1023) << 52);
}

/* Keeps the leading bits of the magnitude. */
static inline double fp_cut(double value, uint32_t bits)
{
    return fp_from_bits(fp_bits(value) & UINT64_MAX << (53 - bits));
}

static inline double fp_result(double exact)
{
    if (fp_lg(exact) < -126)
        return copysign(0, exact);
    return fp_lg(exact) > 127 ? copysign(FLT_MAX, exact) : fp_cut(exact, 24);
}

static inline bool fp_is_finite(uint32_t word)
{
    return SIM_FIELD(word, 23, 8) != 255;
}

static inline double fp_load(uint32_t word)
{
    double magnitude = !fp_is_finite(word)      ? FLT_MAX
                       : SIM_FIELD(word, 23, 8) ? sim_float(word & INT32_MAX)
                                                : 0;
    return word >> 31 ? -magnitude : magnitude;
}

static inline double fp_mul(double a, double b)
{
    return fp_result(a * b);
}

/* An operand `reach` or more exponents below the other vanishes, without even a borrow. */
static inline double fp_add_within(double a, double b, int32_t reach)
{
    double large = fabs(a) >= fabs(b) ? a : b;
    double small = fabs(a) >= fabs(b) ? b : a;
    int32_t gap = fp_lg(large) - fp_lg(small);
    if (gap >= reach || small == 0)
        small = 0;
    else if (gap > 26)
        small =
            copysign(fp_power_of_two(fp_lg(large) - 26), small); /* borrows alike, and is exact */
    double sum = fp_result(large + small);
    return sum == 0 ? 0 : sum;
}

static inline double fp_add(double a, double b)
{
    return fp_add_within(a, b, 25);
}

static inline double fp_sub(double a, double b)
{
    return fp_add(a, -b);
}

static inline double fp_add3(double a, double b, double c)
{
    return fp_add(fp_add(a, b), c);
}

/* Zero for zero. */
static inline double fp_rcp(double a)
{
    return a == 0 ? 0 : fp_result(1 / a);
}

static inline int32_t sim_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t sim_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

#endif
