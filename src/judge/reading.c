#include "judge/reading.h"

#include "texel/text_control.h"
#include "texel/twiddle.h"

#include <string.h>

static uint32_t level_start(const struct judge_reading *reading, uint32_t level)
{
    const struct texel_layout *layout = &reading->image.layout;
    if (!layout->mipmapped)
        return 0;
    uint32_t log2_side = layout->log2_width - level;
    if (reading->undo & JUDGE_UNDO_LARGEST_FIRST)
        return texel_level_first(layout->log2_width + 1) - texel_level_first(log2_side + 1);
    return texel_level_first(log2_side) -
           (reading->undo & JUDGE_UNDO_NO_MIP_PADDING ? texel_level_first(0) : 0);
}

static uint32_t number_in_level(const struct judge_reading *reading, uint32_t level, uint32_t x,
                                uint32_t y)
{
    const struct texel_layout *layout = &reading->image.layout;
    uint32_t log2_width = layout->log2_width - level, log2_height = layout->log2_height - level;
    uint32_t log2_square = log2_width < log2_height ? log2_width : log2_height;
    if (layout->linear)
        return y * (layout->pitch >> level) + x;
    if (reading->undo & JUDGE_UNDO_INVERSE_TWIDDLE) {
        texel_untwiddle(y << log2_width | x, log2_width, log2_height, &x, &y);
        return y << log2_width | x;
    }
    uint32_t number = texel_twiddle(x, y, log2_square);
    if (reading->undo & JUDGE_UNDO_SECOND_TWIDDLE)
        return texel_twiddle(number & ((1U << log2_width) - 1), number >> log2_width, log2_square);
    return number;
}

/* In every order, this is a part that depends on x plus one that depends on y. */
static uint32_t unswapped_number(const struct judge_reading *reading, uint32_t level, uint32_t x,
                                 uint32_t y)
{
    const struct texel_layout *layout = &reading->image.layout;
    if (reading->undo & JUDGE_UNDO_FLIP_X)
        x = texel_level_width(layout, level) - 1 - x;
    if (reading->undo & JUDGE_UNDO_FLIP_Y)
        y = texel_level_height(layout, level) - 1 - y;

    /* A twiddler with x and y exchanged transposes each square of a longer texture by itself. */
    if (reading->undo & JUDGE_UNDO_TRANSPOSE) {
        uint32_t in_square =
            (texel_level_width(layout, level) - 1) & (texel_level_height(layout, level) - 1);
        uint32_t differing = (x ^ y) & in_square;
        x ^= differing;
        y ^= differing;
    }
    return level_start(reading, level) + number_in_level(reading, level, x, y);
}

/* The bits of a number that swapped nibbles or bytes invert. */
static uint32_t swapped_bits(const struct judge_reading *reading)
{
    uint32_t bits = texel_format_bits(reading->image.layout.format);
    return (reading->undo & JUDGE_UNDO_NIBBLE_SWAP && bits == 4) |
           (reading->undo & JUDGE_UNDO_BYTE_SWAP ? 8 / bits : 0);
}

uint32_t judge_number(const struct judge_reading *reading, uint32_t level, uint32_t x, uint32_t y)
{
    return unswapped_number(reading, level, x, y) ^ swapped_bits(reading);
}

static uint32_t decode_rearranged(const struct judge_reading *reading, uint32_t number)
{
    enum texel_format format = reading->image.layout.format;
    if (format > TEXEL_ARGB4444) {
        struct texel_image swapping = reading->image;
        if (reading->undo & JUDGE_UNDO_BYTE_SWAP && texel_format_bits(format) == 16)
            swapping.text_control ^=
                TEXEL_SWAP_TEXELS; /* the chip's own switch for big-endian texels */
        return texel_decode(&swapping, number);
    }
    uint16_t bits = texel_read(&reading->image, number);
    if (reading->undo & JUDGE_UNDO_BYTE_SWAP)
        bits = (uint16_t)(bits << 8 | bits >> 8);
    if (reading->undo & JUDGE_UNDO_ALPHA_LAST && format != TEXEL_RGB565) {
        uint32_t alpha_bits = format == TEXEL_ARGB4444 ? 4 : 1;
        bits = (uint16_t)(bits >> alpha_bits | bits << (16 - alpha_bits));
    }
    return texel_unpack(format, bits);
}

uint32_t judge_decode(const struct judge_reading *reading, uint32_t number)
{
    uint32_t argb = reading->undo & (JUDGE_UNDO_BYTE_SWAP | JUDGE_UNDO_ALPHA_LAST)
                        ? decode_rearranged(reading, number)
                        : texel_decode(&reading->image, number);
    if (reading->undo & JUDGE_UNDO_RED_BLUE_SWAP)
        return (argb & 0xFF00FF00) | (argb >> 16 & 255) | (argb & 255) << 16;
    return argb;
}

uint32_t judge_color(const struct judge_reading *reading, uint32_t level, uint32_t x, uint32_t y)
{
    return judge_decode(reading, judge_number(reading, level, x, y));
}

/* Whether its texels are 16-bit colours that lie in memory just as they are. */
static bool is_plain(const struct judge_reading *reading)
{
    const struct texel_image *image = &reading->image;
    return image->layout.format <= TEXEL_ARGB4444 && !image->layout.vq && !image->zero_fill &&
           !(image->text_control & TEXEL_SWAP_TEXELS) && image->base % 2 == 0 &&
           !(reading->undo &
             (JUDGE_UNDO_BYTE_SWAP | JUDGE_UNDO_ALPHA_LAST | JUDGE_UNDO_RED_BLUE_SWAP));
}

void judge_colors(const struct judge_reading *reading, const uint32_t *columns, uint32_t width,
                  const uint32_t *rows, uint32_t height, uint32_t *argb)
{
    const struct texel_image *image = &reading->image;
    uint32_t across[JUDGE_MAX_LINES], corner = unswapped_number(reading, 0, 0, 0);
    for (uint32_t x = 0; x < width; x++)
        across[x] = unswapped_number(reading, 0, columns[x], 0) - corner;

    uint8_t texels[JUDGE_MAX_LINES * JUDGE_MAX_LINES][2];
    uint32_t swapped = swapped_bits(reading), mask = image->wraps ? image->memory_size - 1 : ~0U;
    bool plain = is_plain(reading);
    for (uint32_t y = 0, i = 0; y < height; y++) {
        uint32_t down = unswapped_number(reading, 0, 0, rows[y]);
        for (uint32_t x = 0; !plain && x < width; x++)
            argb[i++] = judge_decode(reading, (down + across[x]) ^ swapped);
        for (uint32_t x = 0; plain && x < width; x++) {
            static const uint8_t outside[2];
            uint32_t address = (image->base + 2 * (down + across[x])) & mask;
            memcpy(texels[i++],
                   address + 1 < image->memory_size ? image->memory + address : outside, 2);
        }
    }
    if (plain)
        texel_unpack_row(image->layout.format, texels, width * height, argb);
}
