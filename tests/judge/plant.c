#include "plant.h"

#include "palettes.h"

#include <string.h>

#define BASE 256U

/* Bit by bit, so that it owes nothing to the code under test. */
static uint32_t interleave(uint32_t x, uint32_t y)
{
    static uint32_t spread[PLANT_MAX_SIDE];
    for (uint32_t i = 1; !spread[PLANT_MAX_SIDE - 1]; i++)
        spread[i] = 4 * spread[i / 2] + i % 2;
    return spread[y] + 2 * spread[x];
}

static uint32_t mean_color(const struct picture *picture, uint32_t x, uint32_t y, uint32_t step)
{
    uint32_t argb = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        uint32_t sum = 0;
        for (uint32_t row = y * step; row < (y + 1) * step; row++)
            for (uint32_t column = x * step; column < (x + 1) * step; column++)
                sum += picture->argb[row * picture->width + column] >> shift & 255;
        argb |= (sum ? sum / (step * step) : 0) << shift;
    }
    return argb;
}

static void put(struct plant *planted, uint32_t number, uint16_t texel)
{
    planted->memory[BASE + 2 * number] = texel & 255;
    planted->memory[BASE + 2 * number + 1] = texel >> 8;
}

static void store_chain(struct plant *planted, const struct picture *picture,
                        enum judge_cause mistake)
{
    uint32_t start = mistake ? 0 : 3;
    for (uint32_t count = 1; count <= picture->width; count *= 2) {
        uint32_t side = mistake == JUDGE_MIP_ORDER ? picture->width / count : count;
        for (uint32_t y = 0; y < side; y++)
            for (uint32_t x = 0; x < side; x++)
                put(planted, start + interleave(x, y),
                    texel_pack(planted->texture.image.layout.format,
                               mean_color(picture, x, y, picture->width / side)));
        start += side * side;
    }
    planted->texture.image.layout.mipmapped = true;
}

static void store_indices(struct plant *planted, const struct picture *picture, uint32_t bits,
                          enum judge_cause mistake)
{
    static uint8_t indices[PLANT_MAX_SIDE * PLANT_MAX_SIDE];
    struct texel_image *image = &planted->texture.image;
    enum texel_format format = image->layout.format;
    (planted->quantized ? palette_by_cutting : palette_as_ramp)(picture, format, 1U << bits,
                                                                planted->palette, indices);
    for (uint32_t i = 0; i < picture->width * picture->height; i++) {
        uint32_t number = interleave(i % picture->width, i / picture->width);
        uint32_t bit = (number ^ (mistake == JUDGE_NIBBLES_SWAPPED)) * bits;
        planted->memory[BASE + bit / 8] |= indices[i] << bit % 8;
    }
    image->layout.format = bits == 4 ? TEXEL_PAL4 : TEXEL_PAL8;
    image->palette = planted->palette;
    image->palette_format = (enum texel_palette_format)format;
    if (mistake == JUDGE_PALETTE_FORMAT)
        image->palette_format =
            format == TEXEL_RGB565 ? TEXEL_PALETTE_ARGB1555 : TEXEL_PALETTE_RGB565;
}

static uint16_t spoil(enum texel_format format, uint32_t argb, enum judge_cause mistake)
{
    if (mistake == JUDGE_CHANNELS_SWAPPED)
        argb = texel_argb(argb >> 24, argb & 255, argb >> 8 & 255, argb >> 16 & 255);
    uint16_t texel = texel_pack(format, argb);
    return mistake == JUDGE_BYTES_SWAPPED ? (uint16_t)(texel << 8 | texel >> 8) : texel;
}

/* A `pitch` of 0 twiddles. */
static void store_texels(struct plant *planted, const struct picture *picture, uint32_t pitch,
                         enum judge_cause mistake)
{
    uint32_t side = picture->width;
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < (pitch ? pitch : side); x++) {
            uint32_t from = mistake == JUDGE_TWIDDLE_INVERTED ? interleave(x, y)
                            : mistake == JUDGE_TRANSPOSED     ? x * side + y
                            : mistake == JUDGE_FLIPPED        ? (side - 1 - y) * side + x
                                                              : y * side + x;
            uint32_t to = pitch ? y * pitch + x : interleave(x, y);
            put(planted, to + (mistake == JUDGE_OFFSET ? 16 : 0),
                spoil(planted->texture.image.layout.format, picture->argb[from], mistake));
        }
}

static void store_rows(struct plant *planted, const struct picture *picture, enum judge_cause cause,
                       enum judge_cause mistake)
{
    struct texel_layout *layout = &planted->texture.image.layout;
    uint32_t pitch = cause == JUDGE_STRIDE ? picture->width - 32 : picture->width;
    store_texels(planted, picture, mistake == JUDGE_TWIDDLED_AS_ROWS ? 0 : pitch, JUDGE_NONE);
    planted->texture.strided = cause == JUDGE_STRIDE;
    layout->linear = true;
    layout->log2_width -= mistake == JUDGE_SIZE;
    layout->log2_height += mistake == JUDGE_SIZE;
    layout->pitch = mistake ? 1U << layout->log2_width : pitch;
}

void plant(struct plant *planted, const struct picture *picture, enum texel_format format,
           enum judge_cause cause, bool mistaken)
{
    uint32_t side = picture->width, log2_side = (uint32_t)__builtin_ctz(side);
    enum judge_cause mistake = mistaken ? cause : JUDGE_NONE;
    planted->texture = (struct judge_texture){
        .image = { .layout = { format, log2_side, log2_side, .pitch = side },
                   .memory = planted->memory,
                   .memory_size = 2 * BASE + side * side * 8 / 3,
                   .base = BASE },
    };
    memset(planted->memory, 0, planted->texture.image.memory_size);
    if (cause == JUDGE_MIP_OFFSET || cause == JUDGE_MIP_ORDER)
        store_chain(planted, picture, mistake);
    else if (cause == JUDGE_NIBBLES_SWAPPED || cause == JUDGE_PALETTE_FORMAT)
        store_indices(planted, picture, cause == JUDGE_NIBBLES_SWAPPED ? 4 : 8, mistake);
    else if (cause == JUDGE_TWIDDLED_AS_ROWS || cause == JUDGE_STRIDE || cause == JUDGE_SIZE)
        store_rows(planted, picture, cause, mistake);
    else
        store_texels(planted, picture,
                     mistake == JUDGE_ROWS_AS_TWIDDLED || mistake == JUDGE_TWIDDLE_INVERTED ? side
                                                                                            : 0,
                     mistake);
    if (mistake == JUDGE_PIXEL_FORMAT)
        planted->texture.image.layout.format =
            format == TEXEL_RGB565 ? TEXEL_ARGB4444 : TEXEL_RGB565;
}

/* At `u` and `v` out of `steps`. */
static uint32_t color_at(const struct texel_image *image, uint32_t level, uint32_t u, uint32_t v,
                         uint32_t steps)
{
    const struct texel_layout *layout = &image->layout;
    return texel_decode(image,
                        texel_number(layout, level, u * texel_level_width(layout, level) / steps,
                                     v * texel_level_height(layout, level) / steps));
}

bool plants_look_alike(const struct plant *a, const struct plant *b)
{
    const struct texel_image *first = &a->texture.image, *second = &b->texture.image;
    for (uint32_t level = 0; level < texel_level_count(&first->layout); level++) {
        uint32_t steps = 2 * texel_level_width(&first->layout, level);
        for (uint32_t i = 0; i < steps * steps; i++)
            if (color_at(first, level, i % steps, i / steps, steps) !=
                color_at(second, level, i % steps, i / steps, steps))
                return false;
    }
    return true;
}
