/*
 * Bits with the wrong meaning. Between neighbours in a picture, the channels change a little, and
 * together. Read in another format, a field's low bits become some channel's high ones, and that is
 * lost. So the right format is the one in which the changes would compress best.
 */
#include "judge/measure.h"

#include <math.h>

#define MAX_PICKS 2048U
#define GLANCE_PAIRS 48U
#define STUDY_PAIRS 512U
#define EDGE 120U /* a difference that anyone would see */

enum channel {
    BLUE,
    GREEN,
    RED,
    ALPHA,
    CHANNELS
};

/* Neighbours that differ. No two have the same colours. */
struct pairs {
    struct judge_variety colors;
    uint32_t count;
    struct pair {
        uint32_t numbers[2];
    } items[STUDY_PAIRS];
};

/* For each pair, in steps of the format's own fields. */
struct changes {
    uint32_t count;
    int16_t of[CHANNELS][STUDY_PAIRS];
};

/* Across, they are never the two that share their colour in YUV. */
static void find_pairs(struct pairs *pairs, const struct judge_reading *own, struct judge_area area,
                       uint32_t wanted)
{
    uint32_t columns = area.width - 2, total = columns * (area.height - 1);
    uint32_t count = judge_min(MAX_PICKS, total);
    struct judge_variety kinds = { 0 };
    pairs->count = 0;
    pairs->colors = (struct judge_variety){ 0 };
    for (uint32_t i = 0; i < count && pairs->count < wanted; i++) {
        /* By a prime, so that the first few are spread over the texture too. */
        uint32_t pick = judge_pick(i * 1237 % count, count, total);
        uint32_t x = pick % columns, y = pick / columns;
        struct pair pair = { { judge_number(own, 0, x, y),
                               judge_number(own, 0, x + x % 2, y + 1 - x % 2) } };
        uint32_t a = judge_decode(own, pair.numbers[0]), b = judge_decode(own, pair.numbers[1]);
        if (a == b || !judge_note(&kinds, judge_scramble(a) + judge_scramble(b)))
            continue;
        judge_note(&pairs->colors, a);
        judge_note(&pairs->colors, b);
        pairs->items[pairs->count++] = pair;
    }
}

/* A byte for each channel. YUV's brightness stands for green, and its colour for blue. */
static uint32_t fields_of(const struct judge_reading *reading, uint32_t number)
{
    static const uint8_t widened_by[][CHANNELS] = {
        [TEXEL_PALETTE_ARGB1555] = { 3, 3, 3, 7 },
        [TEXEL_PALETTE_RGB565] = { 3, 2, 3, 7 },
        [TEXEL_PALETTE_ARGB4444] = { 4, 4, 4, 4 },
        [TEXEL_PALETTE_ARGB8888] = { 0, 0, 0, 0 },
    };
    const struct texel_image *image = &reading->image;
    if (image->layout.format == TEXEL_YUV422) {
        uint16_t bits = texel_read(image, number);
        return reading->undo & JUDGE_UNDO_BYTE_SWAP ? __builtin_bswap16(bits) : bits;
    }
    /* The three RGB formats of texels are numbered as those of the palette. */
    uint32_t format = texel_is_paletted(image->layout.format) ? (uint32_t)image->palette_format
                                                              : (uint32_t)image->layout.format;
    uint32_t color = judge_decode(reading, number), fields = 0;
    for (uint32_t channel = 0; channel < CHANNELS; channel++)
        fields |= (color >> 8 * channel & 255) >> widened_by[format][channel] << 8 * channel;
    return fields;
}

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
    uint32_t lengths[11] = { 0 };
    for (uint32_t i = 0; i < changes->count; i++) {
        uint32_t error = (uint32_t)(abs(256 * own[i] - slope * other[i]) + 128) / 256;
        lengths[error ? 32 - __builtin_clz(error) : 0]++;
    }
    float bits = 0;
    for (uint32_t length = 0; length < 11; length++)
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

static float bits_per_pair(const struct pairs *pairs, const struct judge_reading *reading,
                           bool coarse)
{
    struct changes changes;
    changes.count = pairs->count;
    for (uint32_t i = 0; i < pairs->count; i++) {
        uint32_t a = fields_of(reading, pairs->items[i].numbers[0]);
        uint32_t b = fields_of(reading, pairs->items[i].numbers[1]);
        for (uint32_t channel = 0; channel < CHANNELS; channel++)
            changes.of[channel][i] = (int16_t)((a >> 8 * channel & 255) - (b >> 8 * channel & 255));
    }
    for (uint32_t channel = 0; coarse && channel < CHANNELS; channel++)
        count_in_smallest_steps(changes.of[channel], pairs->count);

    float bits = fminf(code_length(&changes, BLUE, GREEN), code_length(&changes, BLUE, RED));
    bits = fminf(bits, code_length(&changes, BLUE, BLUE)) + code_length(&changes, GREEN, GREEN);
    for (enum channel channel = RED; channel <= ALPHA; channel++)
        bits +=
            fminf(code_length(&changes, channel, channel), code_length(&changes, channel, GREEN));
    return bits / pairs->count;
}

/* A 16-bit colour may have gone through a signed type. */
static bool is_wide(uint32_t entry)
{
    return entry > UINT16_MAX && entry < 0xFFFF8000U;
}

/* Some readings shorten any bits at all: YUV once it saturates, and half of a wide entry. */
static bool is_plausible(const struct pairs *pairs, const struct judge_reading *own,
                         const struct judge_reading *other)
{
    const struct texel_image *image = &other->image;
    uint32_t chroma = 0, lumas = 0, high_halves = 0, shift = other->undo == own->undo ? 0 : 8;
    bool paletted = texel_is_paletted(image->layout.format);
    for (uint32_t i = 0; i < pairs->count; i++) {
        uint32_t bits = texel_read(image, pairs->items[i].numbers[0]);
        chroma += (uint32_t)abs((int32_t)(bits >> shift & 255) - 128);
        lumas |= 1U << (bits >> (12 - shift) & 15);
        high_halves += paletted && is_wide(image->palette[bits]);
    }
    if (paletted)
        return (image->palette_format == TEXEL_PALETTE_ARGB8888) == (high_halves != 0);
    return image->layout.format != TEXEL_YUV422 ||
           (chroma < 40 * pairs->count && __builtin_popcount(lumas) >= 4);
}

/* Whether a difference is an edge, where another reading has only a slope. */
static bool is_edge(uint32_t distance, uint32_t other)
{
    return distance >= EDGE && distance >= 3 * other;
}

/* A bank that is one smooth ramp in another format, and broken in its own, needs no picture. */
static bool mends_ramp(const struct texel_image *own, const struct texel_image *other)
{
    uint32_t size = texel_format_bits(own->layout.format) == 4 ? 16 : 256, mended = 0;
    struct judge_variety colors = { 0 };
    if (other->palette_format == TEXEL_PALETTE_ARGB8888 && !(own->palette[size - 1] >> 16))
        return false;
    for (uint32_t i = 1; i < size; i++) {
        uint32_t color = texel_decode_index(other, i);
        uint32_t distance = judge_distance(color, texel_decode_index(other, i - 1));
        if (distance >= EDGE * 2 / 3)
            return false;
        uint32_t step = judge_distance(texel_decode_index(own, i), texel_decode_index(own, i - 1));
        mended += is_edge(step, distance) ? step : 0;
        judge_note(&colors, color);
    }
    return mended >= 5 * EDGE && colors.count >= 12;
}

static bool judge_ramp(const struct judge_candidates *candidates, const struct texel_image *own,
                       struct judge_verdict *verdict)
{
    const struct judge_verdict *found = NULL;
    for (uint32_t i = 0; i < candidates->count && texel_is_paletted(own->layout.format); i++)
        if (mends_ramp(own, &candidates->items[i].reading.image)) {
            if (found)
                return false;
            found = &candidates->items[i];
        }
    if (found)
        *verdict = *found;
    return found;
}

/* The reading with the shortest code, if it is clearly right; or, without `surely`, may be. */
static const struct judge_verdict *find_shortest(const struct judge_candidates *candidates,
                                                 const struct pairs *pairs,
                                                 const struct judge_reading *own, bool surely,
                                                 bool coarse)
{
    if (pairs->colors.count < 5)
        return NULL;
    const struct judge_verdict *best = NULL;
    float own_bits = bits_per_pair(pairs, own, coarse), least = own_bits, second = own_bits;
    for (uint32_t i = 0; i < candidates->count; i++) {
        if (!is_plausible(pairs, own, &candidates->items[i].reading))
            continue;
        float bits = bits_per_pair(pairs, &candidates->items[i].reading, coarse);
        second = fminf(second, fmaxf(bits, least));
        best = bits < least ? &candidates->items[i] : best;
        least = fminf(bits, least);
    }
    /* Pairs of the same few colours say the same thing again, so the colours are the evidence. */
    float saved = own_bits - least;
    bool clear = surely ? saved > 0.16F * own_bits && saved * pairs->colors.count > 35 &&
                              second - least > 0.3F
                        : saved > 0.05F * own_bits && second - least >= (coarse ? 0.6F : 0);
    return clear ? best : NULL;
}

bool judge_format(const struct judge_texture *texture, struct judge_verdict *verdict)
{
    struct judge_reading own = { .image = texture->image };
    struct judge_candidates candidates = { 0 };
    judge_add_formats(&candidates, &own);
    if (!candidates.count || judge_ramp(&candidates, &own.image, verdict))
        return candidates.count;

    struct pairs pairs;
    find_pairs(&pairs, &own, judge_area_of(texture), GLANCE_PAIRS);
    if (!find_shortest(&candidates, &pairs, &own, false, false))
        return false;
    find_pairs(&pairs, &own, judge_area_of(texture), STUDY_PAIRS);
    const struct judge_verdict *found = find_shortest(&candidates, &pairs, &own, true, false);
    /* It has to hold even if the art is coarser than its format. */
    if (!found || found != find_shortest(&candidates, &pairs, &own, false, true))
        return false;
    *verdict = *found;
    return true;
}
