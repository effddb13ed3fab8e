#include "judge/colors.h"

#include <math.h>

#define MAX_TRIES 4096U

enum channel {
    BLUE,
    GREEN,
    RED,
    ALPHA,
    CHANNELS
};

static uint16_t index_of(struct judge_pairs *pairs, uint32_t *colors, uint32_t color,
                         uint32_t number)
{
    uint32_t index = 0;
    while (index < pairs->color_count && colors[index] != color)
        index++;
    if (index == pairs->color_count) {
        colors[pairs->color_count] = color;
        pairs->numbers[pairs->color_count++] = number;
    }
    return (uint16_t)index;
}

void judge_find_pairs(struct judge_pairs *pairs, const struct judge_reading *own,
                      struct judge_area area, uint32_t wanted)
{
    uint32_t columns = area.width - 1, total = 2 * columns * (area.height - 1);
    uint32_t tries = judge_min(MAX_TRIES, total), colors[2 * JUDGE_MAX_PAIRS];
    struct judge_variety kinds = { 0 };
    pairs->count = pairs->color_count = 0;
    for (uint32_t i = 0; i < tries && pairs->count < wanted; i++) {
        uint32_t pick = judge_pick_spread(i, tries, total), down = pick % 2;
        uint32_t x = pick / 2 % columns, y = pick / 2 / columns;
        uint32_t first = judge_number(own, 0, x, y),
                 second = judge_number(own, 0, x + !down, y + down);
        uint32_t a = judge_decode(own, first), b = judge_decode(own, second);
        if (a == b || !judge_note(&kinds, judge_scramble(a) + judge_scramble(b)))
            continue;
        pairs->ends[pairs->count][0] = index_of(pairs, colors, a, first);
        pairs->ends[pairs->count++][1] = index_of(pairs, colors, b, second);
    }
}

/* The pairs' colours, from 0 to 255. */
struct shades {
    const uint8_t *lost_bits; /* of the eight in each channel */
    int16_t of[2 * JUDGE_MAX_PAIRS][CHANNELS];
};

static void read_shades(struct shades *shades, const struct judge_pairs *pairs,
                        const struct judge_reading *reading, bool narrowed)
{
    /* A texel of YUV has all of its brightness, and half of two colours. */
    static const uint8_t yuv_lost_bits[CHANNELS] = { 4, 0, 4, 8 }, lost_bits[][CHANNELS] = {
        [TEXEL_PALETTE_ARGB1555] = { 3, 3, 3, 7 },
        [TEXEL_PALETTE_RGB565] = { 3, 2, 3, 8 },
        [TEXEL_PALETTE_ARGB4444] = { 4, 4, 4, 4 },
        [TEXEL_PALETTE_ARGB8888] = { 0, 0, 0, 0 },
    };
    const struct texel_image *image = &reading->image;
    bool yuv = image->layout.format == TEXEL_YUV422;

    /* The three RGB formats of texels are numbered as those of the palette. */
    uint32_t format = texel_is_paletted(image->layout.format) ? (uint32_t)image->palette_format
                                                              : (uint32_t)image->layout.format;
    shades->lost_bits = yuv ? yuv_lost_bits : lost_bits[narrowed ? TEXEL_PALETTE_ARGB4444 : format];
    for (uint32_t i = 0; i < pairs->color_count; i++) {
        uint32_t color = judge_decode(reading, pairs->numbers[i]);
        color = narrowed ? 17 * (color >> 4 & 0x0F0F0F0F) : color;
        for (enum channel channel = 0; channel < CHANNELS; channel++)
            shades->of[i][channel] = (int16_t)(color >> 8 * channel & 255);
    }
}

/* For each pair, in steps of the format's own fields. */
struct changes {
    uint32_t count;
    int16_t of[CHANNELS][JUDGE_MAX_PAIRS];
};

/* The bits that code a channel's changes. If `guide` is another, they are guessed from that. */
static float code_length(const struct changes *changes, enum channel channel, enum channel guide)
{
    const int16_t *own = changes->of[channel], *other = changes->of[guide];
    int32_t together = 0, alone = 1;
    for (uint32_t i = 0; guide != channel && i < changes->count; i++) {
        together += own[i] * other[i];
        alone += other[i] * other[i];
    }
    int32_t slope = (int32_t)(256 * fminf(fmaxf((float)together / (float)alone, 0), 2.5F));

    /* Each is coded as its length, by how common that is, and then its sign and its low bits. */
    uint32_t lengths[12] = { 0 };
    for (uint32_t i = 0; i < changes->count; i++) {
        uint32_t error = (uint32_t)(abs(256 * own[i] - slope * other[i]) + 128) / 256;
        lengths[error ? 32 - __builtin_clz(error) : 0]++;
    }
    float bits = 0;
    for (uint32_t length = 0; length < 12; length++)
        if (lengths[length])
            bits += lengths[length] * (length + log2f((float)changes->count / lengths[length]));
    return bits;
}

/* Art from a machine with fewer colours uses only every few values of a field. */
static void count_in_smallest_steps(int16_t *changes, uint32_t count)
{
    int32_t step = INT16_MAX;
    for (uint32_t i = 0; i < count; i++)
        step = changes[i] && abs(changes[i]) < step ? abs(changes[i]) : step;
    /* Once it is widened, each such step is as long as the smallest, or one longer. */
    for (uint32_t i = 0; i < count; i++)
        if (abs(changes[i]) % step > abs(changes[i]) / step)
            return;
    for (uint32_t i = 0; i < count; i++)
        changes[i] = (int16_t)(changes[i] / step);
}

static float fitted_change(const struct shades *shades, const struct judge_pairs *pairs)
{
    struct changes changes;
    changes.count = pairs->count;
    for (enum channel channel = 0; channel < CHANNELS; channel++) {
        int step = 1 << shades->lost_bits[channel];
        for (uint32_t i = 0; i < pairs->count; i++)
            changes.of[channel][i] = (int16_t)(shades->of[pairs->ends[i][0]][channel] / step -
                                               shades->of[pairs->ends[i][1]][channel] / step);
        count_in_smallest_steps(changes.of[channel], pairs->count);
    }
    float bits = fminf(code_length(&changes, BLUE, GREEN), code_length(&changes, BLUE, RED));
    bits = fminf(bits, code_length(&changes, BLUE, BLUE)) + code_length(&changes, GREEN, GREEN);
    for (enum channel channel = RED; channel <= ALPHA; channel++)
        bits +=
            fminf(code_length(&changes, channel, channel), code_length(&changes, channel, GREEN));
    return bits / pairs->count;
}

/* The chance that a field is `distance` from a guess, if half the time it is within `spread`. */
static float chance_near(int distance, float spread, uint32_t lost_bits)
{
    float step = (float)(1U << lost_bits), scale = spread + step / 2;
    float reach = scale + (float)abs(distance);
    return step * scale / (2 * reach * reach) * (1 + scale / 255);
}

/* Red and blue follow green, the more loosely the more it changes. A tint keeps a channel still. */
static float usual_change(const int16_t *a, const int16_t *b, const uint8_t *lost_bits)
{
    int red = a[RED] - b[RED], green = a[GREEN] - b[GREEN], blue = a[BLUE] - b[BLUE];
    int alpha = a[ALPHA] - b[ALPHA];
    float slack = (float)abs(green), hue = (float)abs(red - green);
    float chance =
        (0.9F * chance_near(green, 24, lost_bits[GREEN]) + (green ? 0 : 0.1F)) *
        (0.85F * chance_near(red - green, 2 + 0.25F * slack, lost_bits[RED]) + (red ? 0 : 0.15F)) *
        (0.85F * chance_near(blue - green, 2 + 0.2F * slack + 0.3F * hue, lost_bits[BLUE]) +
         (blue ? 0 : 0.15F));
    if (lost_bits[ALPHA] == 7)
        chance *= alpha ? 0.18F : 0.82F;
    else if (lost_bits[ALPHA] < 7)
        chance *= alpha ? 0.35F * chance_near(alpha, 60, lost_bits[ALPHA]) : 0.65F;
    return -log2f(chance);
}

/* A channel is mostly as its guess has it, and otherwise empty, full or anything at all. */
static float chance_of_level(int level, float as_guessed, uint32_t lost_bits)
{
    float extreme = level == 0 ? 0.1F : level == 255 ? 0.06F : 0;
    return 0.72F * as_guessed + extreme + 0.12F / (float)(256 >> lost_bits);
}

static float usual_color(const int16_t *shade, const uint8_t *lost_bits)
{
    int red = shade[RED], green = shade[GREEN], blue = shade[BLUE], alpha = shade[ALPHA];
    float spread = 8 + 0.4F * (float)abs(red - green);
    float as_blue = 0.7F * chance_near(blue - green, spread, lost_bits[BLUE]) +
                    0.3F * chance_near(blue - red, spread, lost_bits[BLUE]);
    float chance =
        chance_of_level(green, 1 / (float)(256 >> lost_bits[GREEN]), lost_bits[GREEN]) *
        chance_of_level(red, chance_near(red - green, 14, lost_bits[RED]), lost_bits[RED]) *
        chance_of_level(blue, as_blue, lost_bits[BLUE]);
    if (lost_bits[ALPHA] == 7)
        chance *= alpha ? 0.8F : 0.2F;
    else if (lost_bits[ALPHA] < 7)
        chance *= alpha == 255 ? 0.45F
                  : alpha      ? 0.35F / (float)((256 >> lost_bits[ALPHA]) - 2)
                               : 0.2F;
    return -log2f(chance);
}

void judge_color_costs(float costs[JUDGE_COLOR_COSTS], const struct judge_pairs *pairs,
                       const struct judge_reading *reading, bool narrowed)
{
    struct shades shades;
    float nearest[2 * JUDGE_MAX_PAIRS], changes = 0, nearest_changes = 0, colors = 0;
    read_shades(&shades, pairs, reading, narrowed);
    for (uint32_t i = 0; i < pairs->color_count; i++)
        nearest[i] = INFINITY;
    for (uint32_t i = 0; i < pairs->count; i++) {
        const uint16_t *ends = pairs->ends[i];
        float bits = usual_change(shades.of[ends[0]], shades.of[ends[1]], shades.lost_bits);
        changes += bits;
        nearest[ends[0]] = judge_least(nearest[ends[0]], bits);
        nearest[ends[1]] = judge_least(nearest[ends[1]], bits);
    }
    for (uint32_t i = 0; i < pairs->color_count; i++) {
        nearest_changes += nearest[i];
        colors += usual_color(shades.of[i], shades.lost_bits);
    }
    costs[JUDGE_FITTED_CHANGE] = fitted_change(&shades, pairs);
    costs[JUDGE_USUAL_CHANGE] = changes / pairs->count;
    costs[JUDGE_NEAREST_CHANGE] = nearest_changes / pairs->color_count;
    costs[JUDGE_USUAL_COLOR] = colors / pairs->color_count;
}
