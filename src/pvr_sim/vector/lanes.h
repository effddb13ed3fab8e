/*
 * Vectors of one pixel to a lane, as wide as the instruction set that this file is built for. Only
 * what the compiler's own vector operators cannot say, or say badly, is written out for each.
 */
#ifndef PVR_SIM_VECTOR_LANES_H
#define PVR_SIM_VECTOR_LANES_H

#include "pvr_sim/reference/arithmetic.h"
#include "texel/vector.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX2__)
#include <immintrin.h>
#define LANES 8U
#define SET_NAME "avx2"
#define X86(name) _mm256_##name
#define EACH_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#define ALL_LANES(value) value, value, value, value, value, value, value, value
typedef __m256i native_int;
#else
#define LANES 4U
#define EACH_LANE(f) f(0), f(1), f(2), f(3)
#define ALL_LANES(value) value, value, value, value
#if defined(__SSE2__)
#include <emmintrin.h>
#define SET_NAME "sse2"
#define X86(name) _mm_##name
typedef __m128i native_int;
#else
#include <arm_neon.h>
#define SET_NAME "neon"
#endif
#endif

/* Ends a declaration. Each set has a copy of every function, with the set's name in its symbol. */
#define PER_SET(name) __asm__(#name "_" SET_NAME)

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
#define ALL_LANE_BITS ((1U << LANES) - 1)

/* A float's bits, as an integer. Those of positive floats order as the floats do. */
#define SIGN_BIT INT32_MIN
#define FRACTION_BITS (FP_BITS - 1)
#define EXPONENT_BITS ((int32_t)SIM_MASK(FLOAT_EXPONENT))
#define POWER_BITS(exponent) ((FP_BIAS + (exponent)) << FRACTION_BITS) /* of 2^exponent */

typedef int32_t vi32 __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu32 __attribute__((vector_size(4 * LANES)));
typedef float vf32 __attribute__((vector_size(4 * LANES)));
typedef int16_t vi16 __attribute__((vector_size(4 * LANES)));
typedef uint16_t vu16 __attribute__((vector_size(4 * LANES)));

/* One lane of an array of vectors. */
typedef uint32_t __attribute__((may_alias)) lane_word;

/* Four floats, whatever LANES is. */
typedef float qf32 __attribute__((vector_size(16)));

#define LANE_NUMBER(i) (i)
#define LANE_NUMBERS ((vi32){ EACH_LANE(LANE_NUMBER) })
#define LANE_BIT(i) (1U << (i))
#define LANE_BITS ((vu32){ EACH_LANE(LANE_BIT) })

INLINE vi32 splat(int32_t value)
{
    return (vi32){ ALL_LANES(value) };
}

INLINE vu32 splat_u(uint32_t value)
{
    return (vu32){ ALL_LANES(value) };
}

INLINE vf32 splat_f(float value)
{
    return (vf32){ ALL_LANES(value) };
}

INLINE vu32 load(const void *words)
{
    vu32 value;
    memcpy(&value, words, sizeof value);
    return value;
}

INLINE void store(void *words, vu32 value)
{
    memcpy(words, &value, sizeof value);
}

INLINE vf32 to_float(vi32 value)
{
    return __builtin_convertvector(value, vf32);
}

INLINE vi32 truncate_to_int(vf32 value)
{
    return __builtin_convertvector(value, vi32);
}

/*
 * A word from each address. Plain loads beat the gather instructions on the processors tried, and
 * with AVX2 a load that fills every lane needs no shuffle.
 */
INLINE vu32 gather(const uint32_t *const at[LANES])
{
#if defined(__AVX2__)
#define EVERYWHERE(i) _mm256_set1_epi32((int32_t)*at[i])
#define TWO(i) _mm256_blend_epi32(EVERYWHERE(i), EVERYWHERE((i) + 1), 0xAA)
#define FOUR(i) _mm256_blend_epi32(TWO(i), TWO((i) + 2), 0xCC)
    return (vu32)_mm256_blend_epi32(FOUR(0), FOUR(4), 0xF0);
#undef EVERYWHERE
#undef TWO
#undef FOUR
#else
    return (vu32){ *at[0], *at[1], *at[2], *at[3] };
#endif
}

/* Declares a gather from `address`, an expression in which `lane` counts the lanes. */
#define GATHER(name, address)                   \
    const uint32_t *name##_addresses[LANES];    \
    UNROLLED                                    \
    for (size_t lane = 0; lane < LANES; lane++) \
        name##_addresses[lane] = (address);     \
    const vu32 name = gather(name##_addresses)

INLINE vu32 look_up(const uint32_t *table, vu32 index)
{
    GATHER(entries, table + index[lane]);
    return entries;
}

/* Each lane of `mask` is all ones or all zeros. */
INLINE vu32 choose(vi32 mask, vu32 set, vu32 clear)
{
#if defined(__AVX2__)
    return (vu32)_mm256_blendv_ps((__m256)clear, (__m256)set, (__m256)mask);
#else
    return (set & (vu32)mask) | (clear & ~(vu32)mask);
#endif
}

INLINE vi32 choose_i(vi32 mask, vi32 set, vi32 clear)
{
    return (vi32)choose(mask, (vu32)set, (vu32)clear);
}

/* Only for products that are exact, or whose rounding cannot show: it may or may not be fused. */
INLINE vf32 multiply_add(vf32 a, vf32 b, vf32 c)
{
#if defined(__FMA__)
    return X86(fmadd_ps)(a, b, c);
#else
    return a * b + c;
#endif
}

#if defined(X86)

/* The lanes' sign bits. */
INLINE uint32_t lane_bits(vi32 mask)
{
    return (uint32_t)X86(movemask_ps)((vf32)mask);
}

/* The rounding mode must be SIM_ROUND_DOWN. */
INLINE vi32 floor_to_int(vf32 value)
{
    return (vi32)X86(cvtps_epi32)(value);
}

#define NATIVE_PAIR(name, type, x86, neon)                         \
    INLINE type name(type a, type b)                               \
    {                                                              \
        return (type)X86(x86)(NATIVE_##type(a), NATIVE_##type(b)); \
    }
#define NATIVE_vf32(value) (value)
#define NATIVE_vu32(value) ((native_int)(value))

#else

INLINE uint32_t lane_bits(vi32 mask)
{
    return (uint32_t)vaddvq_s32((int32x4_t)(mask >> 31 & 1 << LANE_NUMBERS));
}

INLINE vi32 floor_to_int(vf32 value)
{
    return (vi32)vcvtmq_s32_f32((float32x4_t)value);
}

#define NATIVE_PAIR(name, type, x86, neon)                     \
    INLINE type name(type a, type b)                           \
    {                                                          \
        return (type)neon(NATIVE_##type(a), NATIVE_##type(b)); \
    }
#define NATIVE_vf32(value) ((float32x4_t)(value))
#define NATIVE_vu32(value) ((uint8x16_t)(value))

#endif

NATIVE_PAIR(min_f, vf32, min_ps, vminq_f32)
NATIVE_PAIR(max_f, vf32, max_ps, vmaxq_f32)
NATIVE_PAIR(min_bytes, vu32, min_epu8, vminq_u8)
NATIVE_PAIR(max_bytes, vu32, max_epu8, vmaxq_u8)
NATIVE_PAIR(add_bytes_saturated, vu32, adds_epu8, vqaddq_u8)

INLINE vi32 min_i(vi32 a, vi32 b)
{
#if defined(__AVX2__)
    return (vi32)_mm256_min_epi32((native_int)a, (native_int)b);
#else
    return choose_i(a < b, a, b);
#endif
}

INLINE vi32 max_i(vi32 a, vi32 b)
{
#if defined(__AVX2__)
    return (vi32)_mm256_max_epi32((native_int)a, (native_int)b);
#else
    return choose_i(a > b, a, b);
#endif
}

/* The opposite of lane_bits(), for bits from `first` on. */
INLINE vi32 lanes_of(uint32_t bits, uint32_t first)
{
    vu32 wanted = LANE_BITS << first;
    return (splat_u(bits) & wanted) == wanted;
}

/* Words with the bits from `first` up, which is from 0 to 32. */
INLINE vu32 bits_from(vi32 first)
{
#if defined(__AVX2__)
    return (vu32)_mm256_sllv_epi32(_mm256_set1_epi32(-1), (native_int)first);
#elif defined(X86)
    /* SSE2 cannot shift each lane by its own amount, but those are the bits of -2^first. */
    vi32 power = (first << FRACTION_BITS) + (SIGN_BIT | POWER_BITS(0));
    return (vu32)((vi32)_mm_cvttps_epi32((vf32)power) & (first < 32));
#else
    return (vu32)vshlq_u32(vdupq_n_u32(UINT32_MAX), (int32x4_t)first);
#endif
}

INLINE vi32 doubled(vi32 value)
{
    return (vi32)((vu32)value << 1);
}

/* In any rounding mode, for values that fit an integer. */
INLINE vf32 floor_f(vf32 value)
{
#if defined(__AVX2__)
    return _mm256_floor_ps(value);
#elif defined(X86)
    vf32 whole = to_float(truncate_to_int(value));
    return whole + to_float(whole > value);
#else
    return (vf32)vrndmq_f32((float32x4_t)value);
#endif
}

/* Of the 32-bit words of two vectors, those at even places, and those at odd ones. */
#define EVEN_PLACE(i) (2 * (i))
#define ODD_PLACE(i) (2 * (i) + 1)
#define EVEN_WORDS(a, b) TEXEL_SHUFFLE(a, b, EACH_LANE(EVEN_PLACE))
#define ODD_WORDS(a, b) TEXEL_SHUFFLE(a, b, EACH_LANE(ODD_PLACE))

/* A vector is one or two fours. These shuffle each four alike; 4 to 7 name the second operand's. */
#if LANES == 8
#define IN_FOUR(i, half) ((i) / 4 * 8 + (i) % 4 + 4 * (half))
#define SHUFFLE_FOURS(a, b, p, q, r, s)                                                            \
    TEXEL_SHUFFLE(a, b, IN_FOUR(p, 0), IN_FOUR(q, 0), IN_FOUR(r, 0), IN_FOUR(s, 0), IN_FOUR(p, 1), \
                  IN_FOUR(q, 1), IN_FOUR(r, 1), IN_FOUR(s, 1))
#define IN_EACH_FOUR(four) _mm256_set_m128(four, four)
#define floor_q _mm_floor_ps
#else
#define SHUFFLE_FOURS TEXEL_SHUFFLE
#define IN_EACH_FOUR(four) (four)
#define floor_q floor_f
#endif

INLINE void transpose_fours(const vf32 in[4], vf32 out[4])
{
    vf32 a = SHUFFLE_FOURS(in[0], in[1], 0, 4, 1, 5), b = SHUFFLE_FOURS(in[2], in[3], 0, 4, 1, 5);
    vf32 c = SHUFFLE_FOURS(in[0], in[1], 2, 6, 3, 7), d = SHUFFLE_FOURS(in[2], in[3], 2, 6, 3, 7);
    out[0] = SHUFFLE_FOURS(a, b, 0, 1, 4, 5);
    out[1] = SHUFFLE_FOURS(a, b, 2, 3, 6, 7);
    out[2] = SHUFFLE_FOURS(c, d, 0, 1, 4, 5);
    out[3] = SHUFFLE_FOURS(c, d, 2, 3, 6, 7);
}

/* Word n of lane i comes from from[i][n]. */
INLINE void gather_fours(const uint32_t *const from[LANES], vf32 words[4])
{
    vf32 rows[4];
    UNROLLED
    for (uint32_t i = 0; i < 4; i++) {
#if LANES == 8
        rows[i] = _mm256_loadu2_m128((const float *)from[i + 4], (const float *)from[i]);
#else
        rows[i] = (vf32)load(from[i]);
#endif
    }
    transpose_fours(rows, words);
}

/* The reverse, with each lane's four words `stride` bytes after the last lane's. */
INLINE void scatter_fours(const vf32 words[4], void *to, size_t stride)
{
    vf32 rows[4];
    transpose_fours(words, rows);
    UNROLLED
    for (uint32_t i = 0; i < 4; i++) {
#if LANES == 8
        _mm256_storeu2_m128((float *)((char *)to + (i + 4) * stride),
                            (float *)((char *)to + i * stride), rows[i]);
#else
        store((char *)to + i * stride, (vu32)rows[i]);
#endif
    }
}

INLINE int32_t max_of_lanes(vi32 value)
{
    value = max_i(value, SHUFFLE_FOURS(value, value, 2, 3, 0, 1));
    value = max_i(value, SHUFFLE_FOURS(value, value, 1, 0, 3, 2));
    return sim_max(value[0], value[LANES - 4]);
}

INLINE uint32_t or_of_lanes(vu32 value)
{
    value |= SHUFFLE_FOURS(value, value, 2, 3, 0, 1);
    value |= SHUFFLE_FOURS(value, value, 1, 0, 3, 2);
    return value[0] | value[LANES - 4];
}

#endif
