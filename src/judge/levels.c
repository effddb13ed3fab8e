/*
 * A mip level is the one before it at half the size, whatever the picture is. Nearly any mistake in
 * order or offset moves the two by different amounts, so only the right reading lines them up.
 */
#include "judge/measure.h"

#include <math.h>

#define SAMPLES 256U
#define ROUNDING 2.0F /* what even the right reading differs by */

static uint32_t halved(const struct judge_reading *reading, uint32_t x, uint32_t y)
{
    uint32_t even = 0, odd = 0;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t color = judge_color(reading, 0, 2 * x + i % 2, 2 * y + i / 2);
        even += color & 0x00FF00FF;
        odd += color >> 8 & 0x00FF00FF;
    }
    return (even >> 2 & 0x00FF00FF) | (odd >> 2 & 0x00FF00FF) << 8;
}

struct mismatch {
    float mean;       /* infinity if the sum was given up */
    uint32_t samples; /* that differ at all */
};

/*
 * Between the two largest levels, given up once it is sure to pass `limit`. With `shuffled`, each
 * texel is held against one from anywhere: what chance would give.
 */
static struct mismatch mismatch_of(const struct judge_reading *reading, bool shuffled, float limit)
{
    uint32_t side = texel_level_width(&reading->image.layout, 1), total = side * side;
    uint32_t count = judge_min(SAMPLES, total), sum = 0, samples = 0;
    for (uint32_t i = 0; i < count && sum <= limit * count; i++) {
        uint32_t at = judge_pick(i, count, total),
                 from = shuffled ? judge_scramble(at) % total : at;
        uint32_t distance = judge_distance(judge_color(reading, 1, at % side, at / side),
                                           halved(reading, from % side, from / side));
        sum += distance;
        samples += distance != 0;
    }
    return (struct mismatch){ sum > limit * count ? INFINITY : (float)sum / count, samples };
}

/* In a picture that is nearly all one colour, such as a field of stars, a sample shows nothing. */
static bool levels_resemble(const struct judge_reading *reading, float share_of_chance)
{
    struct mismatch chance = mismatch_of(reading, true, INFINITY);
    return chance.samples >= 24 &&
           mismatch_of(reading, false, INFINITY).mean < share_of_chance * chance.mean;
}

bool judge_levels_agree(const struct judge_reading *reading)
{
    return reading->image.layout.mipmapped && levels_resemble(reading, 0.7F);
}

static bool judge_lone_level(const struct judge_texture *texture, struct judge_verdict *verdict)
{
    struct judge_reading chain = { .image = texture->image };
    struct texel_layout *layout = &chain.image.layout;
    layout->mipmapped = true;
    if (layout->linear || layout->log2_width != layout->log2_height ||
        !judge_fills(texture, layout) || !levels_resemble(&chain, 0.25F))
        return false;
    *verdict = (struct judge_verdict){ JUDGE_MIP_OFFSET, chain };
    return true;
}

bool judge_levels(const struct judge_texture *texture, struct judge_verdict *verdict)
{
    struct judge_reading own = { .image = texture->image };
    if (own.image.layout.vq)
        return false;
    if (!own.image.layout.mipmapped)
        return judge_lone_level(texture, verdict);

    struct judge_candidates candidates = { 0 };
    judge_add_orders(&candidates, texture, &own);

    float limit = 0.6F * (mismatch_of(&own, false, INFINITY).mean + ROUNDING) - ROUNDING;
    float errors[JUDGE_MAX_CANDIDATES];
    uint32_t best = 0;
    for (uint32_t i = 0; i < candidates.count; i++) {
        errors[i] = mismatch_of(&candidates.items[i].reading, false, limit).mean;
        best = errors[i] < errors[best] ? i : best;
    }
    if (!candidates.count || isinf(errors[best]) ||
        !levels_resemble(&candidates.items[best].reading, 0.5F))
        return false;
    for (uint32_t i = 0; i < candidates.count; i++)
        if (candidates.items[i].cause != candidates.items[best].cause &&
            0.8F * errors[i] <= errors[best])
            return false;
    *verdict = candidates.items[best];
    return true;
}

bool judge_settle_mip_order(struct judge_verdict *verdict)
{
    if (verdict->cause != JUDGE_MIP_ORDER || judge_levels_agree(&verdict->reading))
        return true;
    bool sure = mismatch_of(&verdict->reading, true, INFINITY).samples >= SAMPLES / 4;
    verdict->cause = JUDGE_MIP_OFFSET;
    verdict->reading.undo &= ~(uint32_t)JUDGE_UNDO_LARGEST_FIRST;
    verdict->reading.image.layout.mipmapped = false;
    return sure;
}
