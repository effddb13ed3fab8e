/* 16-byte vectors in the compiler's own terms, where the processor has them. The SH-4 has none. */
#ifndef TEXEL_VECTOR_H
#define TEXEL_VECTOR_H

#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#if defined(__SSE2__) || defined(__ARM_NEON)
#define TEXEL_VECTORS 1

typedef uint8_t texel_u8x16 __attribute__((vector_size(16)));
typedef uint16_t texel_u16x8 __attribute__((vector_size(16)));
typedef int16_t texel_i16x8 __attribute__((vector_size(16)));
typedef uint32_t texel_u32x4 __attribute__((vector_size(16)));
typedef uint64_t texel_u64x2 __attribute__((vector_size(16)));

/* Picks lanes by number: the first operand's, and then the second's. */
#if defined(__clang__)
#define TEXEL_SHUFFLE __builtin_shufflevector
#else
#define TEXEL_SHUFFLE(a, b, ...) \
    __builtin_shuffle(           \
        a, b,                    \
        (__typeof__(((a) == (b))[0]) __attribute__((vector_size(sizeof(a))))){ __VA_ARGS__ })
#endif

/* The same, for operands of any type, taken as lanes of `type`. */
#define TEXEL_SHUFFLE_AS(type, a, b, ...) \
    ((texel_u8x16)TEXEL_SHUFFLE((type)(a), (type)(b), __VA_ARGS__))

#define TEXEL_LOW_16(a, b) TEXEL_SHUFFLE_AS(texel_u16x8, a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define TEXEL_HIGH_16(a, b) TEXEL_SHUFFLE_AS(texel_u16x8, a, b, 4, 12, 5, 13, 6, 14, 7, 15)

/* values * factor / 65536 */
static inline texel_u16x8 texel_multiply_high(texel_u16x8 values, uint16_t factor)
{
#if defined(__SSE2__)
    return (texel_u16x8)_mm_mulhi_epu16((__m128i)values, _mm_set1_epi16((int16_t)factor));
#else
    typedef uint32_t wide __attribute__((vector_size(32)));
    return __builtin_convertvector(__builtin_convertvector(values, wide) * factor >> 16,
                                   texel_u16x8);
#endif
}

static inline texel_u8x16 texel_load(const void *bytes)
{
    texel_u8x16 vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

static inline void texel_store(void *bytes, texel_u8x16 vector)
{
    memcpy(bytes, &vector, sizeof vector);
}

#endif

#endif
