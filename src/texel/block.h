/*
 * Twiddling eight rows of 16 bytes at once: 8x8 texels of 16 bits, or 16x8 of 8 bits. Twiddled, the
 * left half of the block is 64 adjacent bytes, and so is the right.
 */
#ifndef TEXEL_BLOCK_H
#define TEXEL_BLOCK_H

#include "texel/twiddle.h"
#include "texel/vector.h"

#define TEXEL_BLOCK_ROWS 8U
#define TEXEL_BLOCK_ROW_BYTES 16U
#define TEXEL_HALF_BLOCK_BYTES 64U

#if TEXEL_VECTORS

#define TEXEL_LOW_8(a, b) \
    TEXEL_SHUFFLE_AS(texel_u8x16, a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define TEXEL_HIGH_8(a, b)                                                                        \
    TEXEL_SHUFFLE_AS(texel_u8x16, a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, \
                     31)
#define TEXEL_EVEN_8(a, b) \
    TEXEL_SHUFFLE_AS(texel_u8x16, a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30)
#define TEXEL_ODD_8(a, b) \
    TEXEL_SHUFFLE_AS(texel_u8x16, a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)
#define TEXEL_EVEN_16(a, b) TEXEL_SHUFFLE_AS(texel_u16x8, a, b, 0, 2, 4, 6, 8, 10, 12, 14)
#define TEXEL_ODD_16(a, b) TEXEL_SHUFFLE_AS(texel_u16x8, a, b, 1, 3, 5, 7, 9, 11, 13, 15)
#define TEXEL_LOW_32(a, b) TEXEL_SHUFFLE_AS(texel_u32x4, a, b, 0, 4, 1, 5)
#define TEXEL_HIGH_32(a, b) TEXEL_SHUFFLE_AS(texel_u32x4, a, b, 2, 6, 3, 7)
#define TEXEL_EVEN_32(a, b) TEXEL_SHUFFLE_AS(texel_u32x4, a, b, 0, 2, 4, 6)
#define TEXEL_ODD_32(a, b) TEXEL_SHUFFLE_AS(texel_u32x4, a, b, 1, 3, 5, 7)
#define TEXEL_LOW_64(a, b) TEXEL_SHUFFLE_AS(texel_u64x2, a, b, 0, 2)
#define TEXEL_HIGH_64(a, b) TEXEL_SHUFFLE_AS(texel_u64x2, a, b, 1, 3)

/* Four rows make two vectors of each half. This is where the first lies, and `second` the other. */
static inline uint32_t texel_vector_place(uint32_t bits, uint32_t lower, uint32_t second)
{
    return bits == 16 ? 32 * lower + 16 * second : 16 * lower + 32 * second;
}

static inline __attribute__((always_inline)) void
texel_twiddle_block(uint8_t *const halves[2], const uint8_t *rows, size_t pitch, uint32_t bits)
{
#pragma GCC unroll 2
    for (uint32_t lower = 0; lower < 2; lower++, rows += 4 * pitch) {
        texel_u8x16 a = texel_load(rows), b = texel_load(rows + pitch);
        texel_u8x16 c = texel_load(rows + 2 * pitch), d = texel_load(rows + 3 * pitch);
#pragma GCC unroll 2
        for (uint32_t right = 0; right < 2; right++) {
            texel_u8x16 ab, cd;
            if (bits == 16) {
                ab = right ? TEXEL_HIGH_16(a, b) : TEXEL_LOW_16(a, b);
                cd = right ? TEXEL_HIGH_16(c, d) : TEXEL_LOW_16(c, d);
            } else {
                ab = right ? TEXEL_HIGH_8(a, b) : TEXEL_LOW_8(a, b);
                cd = right ? TEXEL_HIGH_8(c, d) : TEXEL_LOW_8(c, d);
            }
            texel_store(halves[right] + texel_vector_place(bits, lower, 0),
                        bits == 16 ? TEXEL_LOW_64(ab, cd) : TEXEL_LOW_32(ab, cd));
            texel_store(halves[right] + texel_vector_place(bits, lower, 1),
                        bits == 16 ? TEXEL_HIGH_64(ab, cd) : TEXEL_HIGH_32(ab, cd));
        }
    }
}

static inline __attribute__((always_inline)) void
texel_untwiddle_block(uint8_t *rows, size_t pitch, const uint8_t *const halves[2], uint32_t bits)
{
#pragma GCC unroll 2
    for (uint32_t lower = 0; lower < 2; lower++, rows += 4 * pitch) {
        texel_u8x16 pairs[2][2]; /* of rows: the upper and the lower, for the left and the right */
#pragma GCC unroll 2
        for (uint32_t right = 0; right < 2; right++) {
            texel_u8x16 a = texel_load(halves[right] + texel_vector_place(bits, lower, 0));
            texel_u8x16 b = texel_load(halves[right] + texel_vector_place(bits, lower, 1));
            pairs[0][right] = bits == 16 ? TEXEL_LOW_64(a, b) : TEXEL_EVEN_32(a, b);
            pairs[1][right] = bits == 16 ? TEXEL_HIGH_64(a, b) : TEXEL_ODD_32(a, b);
        }
#pragma GCC unroll 2
        for (uint32_t pair = 0; pair < 2; pair++) {
            texel_u8x16 a = pairs[pair][0], b = pairs[pair][1];
            texel_store(rows + 2 * pair * pitch,
                        bits == 16 ? TEXEL_EVEN_16(a, b) : TEXEL_EVEN_8(a, b));
            texel_store(rows + (2 * pair + 1) * pitch,
                        bits == 16 ? TEXEL_ODD_16(a, b) : TEXEL_ODD_8(a, b));
        }
    }
}

#else

/* Where byte x of row y of a half lies. */
static inline uint32_t texel_block_place(uint32_t bits, uint32_t x, uint32_t y)
{
    static const uint8_t spread[8] = { 0, 1, 4, 5, 16, 17, 20, 21 };
    return bits == 16 ? 2 * (spread[y] | spread[x / 2] << 1) + x % 2
                      : (uint32_t)(spread[y] | spread[x] << 1);
}

static inline void texel_twiddle_block(uint8_t *const halves[2], const uint8_t *rows, size_t pitch,
                                       uint32_t bits)
{
    for (uint32_t y = 0; y < TEXEL_BLOCK_ROWS; y++)
        for (uint32_t x = 0; x < TEXEL_BLOCK_ROW_BYTES; x++)
            halves[x / 8][texel_block_place(bits, x % 8, y)] = rows[y * pitch + x];
}

static inline void texel_untwiddle_block(uint8_t *rows, size_t pitch,
                                         const uint8_t *const halves[2], uint32_t bits)
{
    for (uint32_t y = 0; y < TEXEL_BLOCK_ROWS; y++)
        for (uint32_t x = 0; x < TEXEL_BLOCK_ROW_BYTES; x++)
            rows[y * pitch + x] = halves[x / 8][texel_block_place(bits, x % 8, y)];
}

#endif

/* Steps along a row of a twiddled image, by a power of two. */
struct texel_stepper {
    uint32_t x_bits, step;
    uint32_t x_part, y_part; /* of the texel's number */
};

static inline struct texel_stepper texel_stepper_at(uint32_t x, uint32_t y, uint32_t step,
                                                    uint32_t log2_square)
{
    uint32_t x_bits = 0xAAAAAAAAU | UINT32_MAX << 2 * log2_square;
    return (struct texel_stepper){ x_bits, texel_twiddle(step, 0, log2_square),
                                   texel_twiddle(x, 0, log2_square),
                                   texel_twiddle(0, y, log2_square) };
}

/* Returns the number of the texel that it was at. Ones in y's places carry the sum past them. */
static inline uint32_t texel_step(struct texel_stepper *stepper)
{
    uint32_t number = stepper->x_part | stepper->y_part;
    stepper->x_part = ((stepper->x_part | ~stepper->x_bits) + stepper->step) & stepper->x_bits;
    return number;
}

#endif
