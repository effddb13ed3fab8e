#include "texel/twiddle.h"

#include "texel/block.h"

#include <stdbool.h>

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
        /* A byte's low nibble is reached first. */
        to[to_index / 2] = to_index % 2 ? to[to_index / 2] | value << 4 : value;
    } else if (bits == 8) {
        to[to_index] = from[from_index];
    } else {
        memcpy(to + 2 * to_index, from + 2 * from_index, 2);
    }
}

static bool fits_blocks(uint32_t width, uint32_t height, uint32_t bits)
{
    return bits > 4 && width * bits / 8 >= TEXEL_BLOCK_ROW_BYTES && height >= TEXEL_BLOCK_ROWS;
}

static inline __attribute__((always_inline)) void twiddle_blocks(uint8_t *twiddled,
                                                                 const uint8_t *rows, size_t pitch,
                                                                 uint32_t width, uint32_t height,
                                                                 uint32_t bits)
{
    uint32_t log2_square = texel_log2(width < height ? width : height);
    for (uint32_t y = 0; y < height; y += TEXEL_BLOCK_ROWS, rows += TEXEL_BLOCK_ROWS * pitch) {
        struct texel_stepper stepper = texel_stepper_at(0, y, 8, log2_square);
        for (uint32_t at = 0; at < width * bits / 8; at += TEXEL_BLOCK_ROW_BYTES) {
            uint8_t *halves[2] = { twiddled + texel_step(&stepper) * (bits / 8) };
            halves[1] =
                bits == 16 ? halves[0] + TEXEL_HALF_BLOCK_BYTES : twiddled + texel_step(&stepper);
            texel_twiddle_block(halves, rows + at, pitch, bits);
        }
    }
}

static void twiddle_texels(uint8_t *twiddled, const uint8_t *rows, size_t pitch, uint32_t width,
                           uint32_t height, uint32_t bits)
{
    for (uint32_t y = 0; y < height; y++, rows += pitch) {
        struct texel_stepper stepper =
            texel_stepper_at(0, y, 1, texel_log2(width < height ? width : height));
        for (uint32_t x = 0; x < width; x++)
            copy_texel(twiddled, texel_step(&stepper), rows, x, bits);
    }
}

void texel_twiddle_image(void *twiddled, const void *rows, size_t pitch, uint32_t width,
                         uint32_t height, uint32_t bits)
{
    if (!fits_blocks(width, height, bits))
        twiddle_texels(twiddled, rows, pitch, width, height, bits);
    else if (bits == 16)
        twiddle_blocks(twiddled, rows, pitch, width, height, 16);
    else
        twiddle_blocks(twiddled, rows, pitch, width, height, 8);
}
