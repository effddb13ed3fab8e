#include "texel/twiddle.h"

#include <string.h>

static uint32_t gather_even_bits(uint32_t value)
{
    value &= 0x55555555;
    value = (value | value >> 1) & 0x33333333;
    value = (value | value >> 2) & 0x0F0F0F0F;
    value = (value | value >> 4) & 0x00FF00FF;
    return (value | value >> 8) & 0xFFFF;
}

void texel_untwiddle(uint32_t number, uint32_t log2_width, uint32_t log2_height, uint32_t *x,
                     uint32_t *y)
{
    uint32_t log2_square = log2_width < log2_height ? log2_width : log2_height;
    uint32_t inside = number & ((1U << 2 * log2_square) - 1);
    uint32_t along = number >> 2 * log2_square << log2_square;
    *x = gather_even_bits(inside >> 1) + (log2_width > log2_height ? along : 0);
    *y = gather_even_bits(inside) + (log2_width > log2_height ? 0 : along);
}

static void copy_texel(uint8_t *to, uint32_t to_index, const uint8_t *from, uint32_t from_index,
                       uint32_t bits)
{
    if (bits == 4) {
        uint32_t value = from[from_index / 2] >> from_index % 2 * 4 & 15;
        /* In both orders a byte's low nibble is reached first. */
        to[to_index / 2] = to_index % 2 ? to[to_index / 2] | value << 4 : value;
    } else if (bits == 8) {
        to[to_index] = from[from_index];
    } else {
        memcpy(to + 2 * to_index, from + 2 * from_index, 2);
    }
}

void texel_twiddle_image(void *twiddled, const void *rows, size_t pitch, uint32_t width,
                         uint32_t height, uint32_t bits)
{
    uint32_t log2_square = texel_log2(width < height ? width : height);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            copy_texel(twiddled, texel_twiddle(x, y, log2_square),
                       (const uint8_t *)rows + y * pitch, x, bits);
}

void texel_untwiddle_image(void *rows, size_t pitch, const void *twiddled, uint32_t width,
                           uint32_t height, uint32_t bits)
{
    uint32_t log2_square = texel_log2(width < height ? width : height);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            copy_texel((uint8_t *)rows + y * pitch, x, twiddled, texel_twiddle(x, y, log2_square),
                       bits);
}
