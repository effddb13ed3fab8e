/*
 * The twiddled order: y supplies the even bits of a texel's number and x the odd ones. A texture
 * that is not square is a run of twiddled squares along its longer side.
 */
#ifndef TEXEL_TWIDDLE_H
#define TEXEL_TWIDDLE_H

#include <stddef.h>
#include <stdint.h>

/* Moves bit i of a 16-bit value to bit 2i. */
static inline uint32_t texel_spread(uint32_t value)
{
    value = (value | value << 8) & 0x00FF00FF;
    value = (value | value << 4) & 0x0F0F0F0F;
    value = (value | value << 2) & 0x33333333;
    return (value | value << 1) & 0x55555555;
}

/* `log2_square` is that of the shorter side. */
static inline uint32_t texel_twiddle(uint32_t x, uint32_t y, uint32_t log2_square)
{
    uint32_t mask = (1U << log2_square) - 1;
    return texel_spread(y & mask) | texel_spread(x & mask) << 1 |
           (x | y) >> log2_square << 2 * log2_square;
}

/* Rounded down; 0 for 0. */
static inline uint32_t texel_log2(uint32_t value)
{
    return 31 - (uint32_t)__builtin_clz(value | 1);
}

void texel_untwiddle(uint32_t number, uint32_t log2_width, uint32_t log2_height, uint32_t *x,
                     uint32_t *y);

/*
 * Whole images of 4, 8 or 16 bits a texel, with sides that are powers of two. Rows are `pitch`
 * bytes apart, and at 4 bits the low nibble is the left texel. It uses stores of any width, so on
 * a console the destination must be main memory.
 */
void texel_twiddle_image(void *twiddled, const void *rows, size_t pitch, uint32_t width,
                         uint32_t height, uint32_t bits);

#endif
