/*
 * The floating point of triangle setup.
 *
 * The console keeps 24 significant bits, as IEEE single precision does, but it truncates toward
 * zero where IEEE rounds, and it has no denormals. Its adder shifts the smaller operand to the
 * right, and loses it whole once the exponents are far enough apart.
 *
 * The model holds each number in a double. There an operation is exact before it is cut, so the
 * host's rounding mode does not matter. The console has rules of its own for infinities and NaN;
 * the model reads them, and any overflow, as the largest finite number, and reports the draw.
 */
#ifndef PVR_SIM_REFERENCE_ARITHMETIC_H
#define PVR_SIM_REFERENCE_ARITHMETIC_H

#include "pvr_sim/words.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>

/* The chip's numbers. */
#define FP_BITS 24
#define FP_BIAS 127
#define FP_LEAST_EXPONENT (1 - FP_BIAS)
#define FP_GREATEST_EXPONENT FP_BIAS

/* An operand this many exponents below the other, or more, adds nothing: not even a borrow. */
#define FP_LOST_GAP (FP_BITS + 1)

/* The host's doubles. */
#define DOUBLE_FRACTION_BITS (DBL_MANT_DIG - 1)
#define DOUBLE_BIAS (DBL_MAX_EXP - 1)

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

/* floor(log2(|value|)). For zero it is below that of any other number. */
static inline int32_t fp_lg(double value)
{
    return (int32_t)(fp_bits(fabs(value)) >> DOUBLE_FRACTION_BITS) - DOUBLE_BIAS;
}

static inline double fp_power_of_two(int32_t exponent)
{
    assert(exponent > -DOUBLE_BIAS && exponent <= DOUBLE_BIAS);
    return fp_from_bits((uint64_t)(exponent + DOUBLE_BIAS) << DOUBLE_FRACTION_BITS);
}

/* Keeps the leading bits of the magnitude. */
static inline double fp_cut(double value, uint32_t bits)
{
    assert(bits >= 1 && bits <= FP_BITS);
    return fp_from_bits(fp_bits(value) & UINT64_MAX << (DBL_MANT_DIG - bits));
}

/* What the chip keeps of an exact result. */
static inline double fp_result(double exact)
{
    if (fp_lg(exact) < FP_LEAST_EXPONENT)
        return copysign(0, exact);
    return fp_lg(exact) > FP_GREATEST_EXPONENT ? copysign(FLT_MAX, exact) : fp_cut(exact, FP_BITS);
}

static inline bool fp_is_finite(uint32_t word)
{
    return FLOAT_EXPONENT(word) <= FP_BIAS + FP_GREATEST_EXPONENT;
}

/* From the word that a vertex or a register holds. */
static inline double fp_load(uint32_t word)
{
    double magnitude = !fp_is_finite(word)    ? FLT_MAX
                       : FLOAT_EXPONENT(word) ? sim_float(word & ~SIM_MASK(FLOAT_SIGN))
                                              : 0;
    return FLOAT_SIGN(word) ? -magnitude : magnitude;
}

static inline double fp_mul(double a, double b)
{
    return fp_result(a * b);
}

/* An operand `lost_gap` or more exponents below the other vanishes. A zero sum is positive. */
static inline double fp_add_within(double a, double b, int32_t lost_gap)
{
    /* Below this only an operand's sign shows, as a borrow. Raised to it, sums fit a double. */
    const int32_t sign_only_gap = FP_BITS + 2;
    double large = fabs(a) >= fabs(b) ? a : b;
    double small = fabs(a) >= fabs(b) ? b : a;
    int32_t gap = fp_lg(large) - fp_lg(small);
    if (gap >= lost_gap || small == 0)
        small = 0;
    else if (gap > sign_only_gap)
        small = copysign(fp_power_of_two(fp_lg(large) - sign_only_gap), small);
    double sum = fp_result(large + small);
    return sum == 0 ? 0 : sum;
}

static inline double fp_add(double a, double b)
{
    return fp_add_within(a, b, FP_LOST_GAP);
}

static inline double fp_sub(double a, double b)
{
    return fp_add(a, -b);
}

/* From left to right: with truncation, the order shows. */
static inline double fp_add3(double a, double b, double c)
{
    return fp_add(fp_add(a, b), c);
}

/* Zero for zero. */
static inline double fp_rcp(double a)
{
    return a == 0 ? 0 : fp_result(1 / a);
}

#endif
