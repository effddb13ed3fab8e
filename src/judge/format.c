/*
 * Bits with the wrong meaning. Between neighbours in a picture, the channels change a little, and
 * together. Read in another format, a field's low bits become some channel's high ones, and that is
 * lost. So the right format is the one in which the colours would compress best.
 */
#include "judge/colors.h"

#include <math.h>

#define GLANCE_PAIRS 48U
#define EDGE 120U /* a difference that anyone would see */

/* Some readings shorten any bits at all: YUV once it saturates, and half of a wide entry. */
static bool is_plausible(const struct judge_pairs *pairs, const struct judge_reading *other)
{
    const struct texel_image *image = &other->image;
    uint32_t chroma = 0, lumas = 0, high_halves = 0;
    uint32_t shift = other->undo & JUDGE_UNDO_BYTE_SWAP ? 8 : 0, count = pairs->color_count;
    bool paletted = texel_is_paletted(image->layout.format);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = texel_read(image, pairs->numbers[i]);
        chroma += (uint32_t)abs((int32_t)(bits >> shift & 255) - 128);
        lumas |= 1U << (bits >> (12 - shift) & 15);
        high_halves += paletted && texel_entry_is_wide(image->palette[bits]);
    }
    if (paletted)
        return (image->palette_format == TEXEL_PALETTE_ARGB8888) == (high_halves != 0);
    return image->layout.format != TEXEL_YUV422 ||
           (chroma < 40 * count && __builtin_popcount(lumas) >= 4);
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

/* The reading with the shortest code. What it saves is in bits for each colour. */
struct shortest {
    const struct judge_verdict *verdict; /* NULL for the texture's own */
    float costs[JUDGE_COLOR_COSTS], saved[JUDGE_COLOR_COSTS];
    float mean_saved, over_rival;
    float by_other_cause; /* the most that a reading with another cause saves */
};

static struct shortest find_shortest(const struct judge_candidates *candidates,
                                     const struct judge_pairs *pairs,
                                     const struct judge_reading *own)
{
    struct shortest best = { 0 };
    float own_costs[JUDGE_COLOR_COSTS], second = 0, by_swap = 0, by_format = 0;
    judge_color_costs(own_costs, pairs, own, false);
    for (uint32_t i = 0; i < candidates->count; i++) {
        struct shortest other = { .verdict = &candidates->items[i] };
        const struct judge_reading *reading = &other.verdict->reading;
        if (!is_plausible(pairs, reading))
            continue;
        judge_color_costs(other.costs, pairs, reading,
                          other.verdict->cause == JUDGE_PALETTE_FORMAT &&
                              reading->image.palette_format == TEXEL_PALETTE_ARGB8888);
        for (uint32_t k = 0; k < JUDGE_COLOR_COSTS; k++) {
            other.saved[k] = own_costs[k] - other.costs[k];
            other.mean_saved += other.saved[k] / JUDGE_COLOR_COSTS;
        }
        float *most = other.verdict->cause == JUDGE_BYTES_SWAPPED ? &by_swap : &by_format;
        *most = fmaxf(*most, other.mean_saved);
        second = fmaxf(second, fminf(other.mean_saved, best.mean_saved));
        best = other.mean_saved > best.mean_saved ? other : best;
    }
    best.over_rival = best.mean_saved - second;
    best.by_other_cause = fminf(by_swap, by_format);
    return best;
}

/*
 * A program's own art may have any colours, so long as many of them run smoothly. But taking a
 * colour's top bit for alpha smooths any picture in which that bit often changes.
 */
static bool is_gaudy_but_smooth(const struct shortest *best, uint32_t colors)
{
    const struct texel_image *image = &best->verdict->reading.image;
    bool gains_alpha =
        best->verdict->cause == JUDGE_PALETTE_FORMAT
            ? image->palette_format == TEXEL_PALETTE_ARGB1555
            : best->verdict->cause == JUDGE_PIXEL_FORMAT && image->layout.format == TEXEL_ARGB1555;
    return colors >= 64 && best->costs[JUDGE_FITTED_CHANGE] < 10 && !gains_alpha;
}

static bool is_clear(const struct shortest *best, uint32_t colors)
{
    /* The colours of one picture are kin, so their weight grows slowly, and only so far. */
    float weight = sqrtf((float)judge_min(colors, 64));

    /* If a second reading saves half as much, the colours as drawn may only be unusual. */
    if (best->mean_saved * weight < (best->over_rival > 0.6F * best->mean_saved ? 7 : 9) ||
        best->mean_saved * colors < 14 || best->over_rival * weight < 2.5F ||
        best->costs[JUDGE_FITTED_CHANGE] > 16.5F)
        return false;

    /* In art of one hue, swapped bytes and another format can pass for each other. */
    if (best->by_other_cause > 0.6F * best->mean_saved)
        return false;

    /* A few colours that were picked at random may be a little less odd in another format. */
    float under_noise = 16;
    for (uint32_t k = 0; k < JUDGE_COLOR_COSTS; k++)
        under_noise -= best->costs[k] / JUDGE_COLOR_COSTS;
    if ((best->mean_saved + under_noise) * weight < 13.5F)
        return false;

    /* Where a swap only exchanges whole channels, the colours as drawn have to be odd. */
    const float *saved = best->saved;
    if (best->verdict->cause == JUDGE_BYTES_SWAPPED &&
        best->verdict->reading.image.layout.format >= TEXEL_ARGB4444)
        return best->mean_saved > 1.4F && saved[JUDGE_USUAL_COLOR] > 1.2F &&
               saved[JUDGE_USUAL_CHANGE] > 0.4F && best->costs[JUDGE_NEAREST_CHANGE] < 17;
    float least_change = fminf(saved[JUDGE_FITTED_CHANGE],
                               fminf(saved[JUDGE_USUAL_CHANGE], saved[JUDGE_NEAREST_CHANGE]));
    return least_change > 0 && saved[JUDGE_FITTED_CHANGE] * weight > 1.5F &&
           (saved[JUDGE_USUAL_COLOR] > 0 ||
            (least_change > 1.8F && is_gaudy_but_smooth(best, colors)));
}

/*
 * In ARGB4444 a swap exchanges alpha with green, so a green glow has the bytes of an opaque grey
 * picture, and smoke those of an invisible one. Red and blue must both vary, and not as one.
 */
static bool may_be_glow(const struct judge_pairs *pairs, const struct judge_verdict *found)
{
    if (found->cause != JUDGE_BYTES_SWAPPED || found->reading.image.layout.format != TEXEL_ARGB4444)
        return false;
    uint32_t opaque = 0, tinted = 0, reds = 0, blues = 0;
    for (uint32_t i = 0; i < pairs->color_count; i++) {
        uint32_t color = judge_decode(&found->reading, pairs->numbers[i]);
        int red = (int)(color >> 20 & 15), blue = (int)(color >> 4 & 15);
        if (color >> 24 < 255)
            continue;
        opaque++;
        tinted += abs(red - blue) > 1;
        reds |= 1U << red;
        blues |= 1U << blue;
    }
    return 3 * opaque < pairs->color_count || 3 * tinted < opaque || __builtin_popcount(reds) < 3 ||
           __builtin_popcount(blues) < 3;
}

/* Art of three bits a channel leaves the rest of each field empty, which other formats exploit. */
static bool is_coarse(const struct judge_pairs *pairs, const struct judge_reading *own)
{
    uint32_t used = 0;
    for (uint32_t i = 0; i < pairs->color_count; i++)
        used |= judge_decode(own, pairs->numbers[i]);
    return !(used & 0x181818);
}

bool judge_format(const struct judge_texture *texture, struct judge_verdict *verdict)
{
    struct judge_reading own = { .image = texture->image };
    struct judge_candidates candidates = { 0 };
    judge_add_formats(&candidates, &own);
    if (!candidates.count || judge_ramp(&candidates, &own.image, verdict))
        return candidates.count;

    struct judge_pairs pairs;
    judge_find_pairs(&pairs, &own, judge_area_of(texture), GLANCE_PAIRS);
    if (pairs.color_count < 5 || is_coarse(&pairs, &own))
        return false;
    struct shortest best = find_shortest(&candidates, &pairs, &own);
    if (best.verdict && pairs.count == GLANCE_PAIRS) {
        judge_find_pairs(&pairs, &own, judge_area_of(texture), JUDGE_MAX_PAIRS);
        best = find_shortest(&candidates, &pairs, &own);
    }
    if (!best.verdict || !is_clear(&best, pairs.color_count) || may_be_glow(&pairs, best.verdict))
        return false;
    *verdict = *best.verdict;
    return true;
}
