/*
 * Triangle setup in four lanes: one for each corner, edge or plane. Rounding toward zero with
 * denormals flushed, the processor multiplies and divides as the chip does.
 */
#ifndef PVR_SIM_VECTOR_SETUP_H
#define PVR_SIM_VECTOR_SETUP_H

#include "pvr_sim/core/frame.h"
#include "pvr_sim/vector/lanes.h"

typedef float qf32 __attribute__((vector_size(16)));
typedef int32_t qi32 __attribute__((vector_size(16)));

#define MIX(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#define PICK(a, ...) __builtin_shufflevector(a, a, __VA_ARGS__)
#define SPREAD(a, lane) PICK(a, lane, lane, lane, lane)

/* Inputs of this size or more, infinities and NaN go to the reference. */
#define TAME_LIMIT FLOAT_FIELD(40)

INLINE qf32 q_splat(float value)
{
    return (qf32){ value, value, value, value };
}

INLINE qf32 q_load(const uint32_t *words)
{
    qf32 value;
    memcpy(&value, words, sizeof value);
    return value;
}

INLINE uint32_t q_bits(qi32 mask)
{
#if defined(X86)
    return (uint32_t)_mm_movemask_ps((qf32)mask);
#else
    return lane_bits(mask);
#endif
}

INLINE qi32 q_exponent(qf32 value)
{
    return (qi32)value & FLOAT_EXPONENT;
}

INLINE qf32 q_abs(qf32 value)
{
    return (qf32)((qi32)value & INT32_MAX);
}

INLINE qf32 q_cut(qf32 value, uint32_t bits)
{
    return (qf32)((qi32)value & -(1 << (24 - bits)));
}

INLINE qi32 q_max_i(qi32 a, qi32 b)
{
#if defined(__AVX2__)
    return (qi32)_mm_max_epi32((__m128i)a, (__m128i)b);
#else
    return max_i(a, b);
#endif
}

INLINE qf32 q_min(qf32 a, qf32 b)
{
#if defined(__AVX2__)
    return _mm_min_ps(a, b);
#else
    return min_f(a, b);
#endif
}

INLINE qf32 q_max(qf32 a, qf32 b)
{
#if defined(__AVX2__)
    return _mm_max_ps(a, b);
#else
    return max_f(a, b);
#endif
}

INLINE qi32 q_truncate(qf32 value)
{
    return __builtin_convertvector(value, qi32);
}

INLINE qf32 q_float(qi32 value)
{
    return __builtin_convertvector(value, qf32);
}

/* In any rounding mode, for values that fit an integer. */
INLINE qf32 q_floor(qf32 value)
{
#if defined(__AVX2__)
    return _mm_floor_ps(value);
#elif defined(X86)
    qi32 whole = q_truncate(value);
    return q_float(whole + (q_float(whole) > value));
#else
    return (qf32)vrndmq_f32((float32x4_t)value);
#endif
}

/* An operand `reach` or more exponents below the other vanishes. A zero sum may be negative. */
INLINE qf32 q_add_within(qf32 a, qf32 b, int32_t reach)
{
    qi32 gap = q_exponent(a) - q_exponent(b);
    return (qf32)((qi32)a & (gap > -(reach << 23))) + (qf32)((qi32)b & (gap < reach << 23));
}

INLINE qf32 q_add(qf32 a, qf32 b)
{
    return q_add_within(a, b, 25);
}

INLINE qf32 q_sub(qf32 a, qf32 b)
{
    return q_add(a, -b);
}

/* The chip's zero sums are positive, which the TSP's planes show. */
INLINE qf32 q_positive_zero(qf32 value)
{
    return (qf32)((qi32)value & (value != 0));
}

INLINE qf32 q_add3(qf32 a, qf32 b, qf32 c)
{
    return q_add(q_add(a, b), c);
}

/* Lane i belongs to corner i, and to the edge opposite. A triangle repeats its first in lane 3. */
struct triangle {
    qf32 x, y, z;
    qf32 dx, dy, e;
    qf32 a, b, c; /* each corner's share of the 1/w plane, times the determinant */
    qf32 sums;    /* of a, b and c, and the determinant */
};

/* False for input that is not tame. */
INLINE bool set_up_triangle(const struct sim_parameters *parameters, struct triangle *t)
{
    qf32 first = q_load(parameters->corners[0]), second = q_load(parameters->corners[1]);
    qf32 third = q_load(parameters->corners[2]);
    qf32 low = MIX(first, second, 0, 4, 1, 5), high = MIX(third, first, 0, 4, 1, 5);
    t->x = MIX(low, high, 0, 1, 4, 5);
    t->y = MIX(low, high, 2, 3, 6, 7);
    t->z = MIX(MIX(first, second, 2, 6, 3, 7), MIX(third, first, 2, 6, 3, 7), 0, 1, 4, 5);
    if (q_bits(q_max_i(q_max_i(q_exponent(t->x), q_exponent(t->y)), q_exponent(t->z)) >=
               TAME_LIMIT))
        return false;

    qf32 xj = PICK(t->x, 1, 2, 0, 1), xl = PICK(t->x, 2, 0, 1, 2);
    qf32 yj = PICK(t->y, 1, 2, 0, 1), yl = PICK(t->y, 2, 0, 1, 2);
    t->dx = q_sub(xl, xj);
    t->dy = q_sub(yj, yl);
    t->e = q_sub(xj * yl, xl * yj);
    t->a = t->z * t->dy;
    t->b = t->z * t->dx;
    t->c = t->z * t->e;

    qf32 reordered = PICK(t->c, 0, 2, 1, 3);
    qf32 ab = MIX(t->a, t->b, 0, 4, 1, 5), ce = MIX(reordered, t->e, 0, 4, 1, 5);
    t->sums =
        q_add3(MIX(ab, ce, 0, 1, 4, 5), MIX(ab, ce, 2, 3, 6, 7),
               MIX(MIX(t->a, t->b, 2, 6, 3, 7), MIX(reordered, t->e, 2, 6, 3, 7), 0, 1, 4, 5));
    return true;
}

/* As integers, a NaN threshold is above every determinant, as on the chip. */
INLINE bool is_within(float det, uint32_t threshold)
{
    return (sim_bits(det) & INT32_MAX) <= (threshold & INT32_MAX);
}

#endif
