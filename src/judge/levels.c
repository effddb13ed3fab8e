/*
 * A mip level is the one before it at half the size, whatever the picture is. Nearly any mistake in
 * order or offset moves the two by different amounts, so only the right reading lines them up.
 */
#include "judge/survey.h"

#include <math.h>

#define FEWEST_SAMPLES 128U
#define MOST_SAMPLES 2048U
#define ENOUGH_MISFITS 32U

/* How far a colour is outside the range of four texels. Nearly any filter keeps it inside. */
static uint32_t misfit(const struct judge_reading *reading, uint32_t color, uint32_t x, uint32_t y)
{
    uint32_t four[4], sum = 0;
    judge_colors(reading, (uint32_t[]){ 2 * x, 2 * x + 1 }, 2, (uint32_t[]){ 2 * y, 2 * y + 1 }, 2,
                 four);
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        uint32_t level = color >> shift & 255, low = 255, high = 0;
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t other = four[i] >> shift & 255;
            low = judge_min(low, other);
            high = other > high ? other : high;
        }
        sum += level < low ? low - level : level > high ? level - high : 0;
    }
    return sum;
}

struct mismatch {
    float bits;       /* infinity if the sum was given up */
    uint32_t misfits; /* the samples that add to it */
};

/*
 * Between the two largest levels, given up once it passes `limit`. With `shuffled`, each texel is
 * held against those of another place: what chance would give.
 */
static struct mismatch mismatch_of(const struct judge_reading *reading, uint32_t samples,
                                   bool shuffled, float limit)
{
    uint32_t side = texel_level_width(&reading->image.layout, 1), total = side * side;
    struct mismatch mismatch = { 0 };
    samples = judge_min(samples, total);
    for (uint32_t i = 0; i < samples; i++) {
        uint32_t at = judge_pick_spread(i, samples, total);
        uint32_t from = shuffled ? judge_scramble(at) % total : at;
        uint32_t distance = misfit(reading, judge_color(reading, 1, at % side, at / side),
                                   from % side, from / side);
        mismatch.bits += judge_log2(distance + 8) - 3;
        mismatch.misfits += distance != 0;
        if (mismatch.bits > limit)
            return (struct mismatch){ INFINITY, mismatch.misfits };
    }
    return mismatch;
}

struct likeness {
    uint32_t samples;
    struct mismatch actual, chance;
};

/* A picture that is nearly all one colour, such as a field of stars, takes more samples. */
static struct likeness likeness_of(const struct judge_reading *reading)
{
    uint32_t side = texel_level_width(&reading->image.layout, 1);
    struct likeness likeness = { .samples = FEWEST_SAMPLES };
    for (;; likeness.samples *= 4) {
        likeness.chance = mismatch_of(reading, likeness.samples, true, INFINITY);
        if (likeness.chance.misfits >= ENOUGH_MISFITS ||
            likeness.samples >= judge_min(MOST_SAMPLES, side * side))
            break;
    }
    likeness.actual = mismatch_of(reading, likeness.samples, false, INFINITY);
    return likeness;
}

/* The fewer misfits chance gives, the nearer to none the reading has to come. */
static bool resembles(struct likeness likeness, float share_of_chance)
{
    return likeness.actual.bits < share_of_chance * likeness.chance.bits &&
           likeness.chance.misfits >= judge_min(4 + 4 * likeness.actual.misfits, 24);
}

bool judge_levels_agree(const struct judge_reading *reading)
{
    return reading->image.layout.mipmapped && resembles(likeness_of(reading), 0.6F);
}

static bool judge_lone_level(const struct judge_texture *texture, struct judge_verdict *verdict)
{
    struct judge_reading chain = { .image = texture->image };
    struct texel_layout *layout = &chain.image.layout;
    layout->mipmapped = true;
    if (layout->linear || layout->log2_width != layout->log2_height ||
        !judge_fills(texture, layout))
        return false;
    struct likeness likeness = likeness_of(&chain);
    if (likeness.chance.misfits < 24 || !resembles(likeness, 0.1F))
        return false;
    *verdict = (struct judge_verdict){ JUDGE_MIP_OFFSET, chain };
    return true;
}

/* How much smoother the largest level is in another reading than as it is drawn. */
static float smoothness_lead(const struct judge_texture *texture, const struct judge_reading *other)
{
    struct judge_spots spots;
    struct judge_seams own = judge_find_spots(
        &spots, &(struct judge_reading){ .image = texture->image }, judge_area_of(texture));
    struct judge_seams seams = judge_glance(other, &spots, JUDGE_MAX_SPOTS);
    return judge_lead(judge_roughness(&seams), judge_roughness(&own));
}

bool judge_levels(const struct judge_texture *texture, struct judge_verdict *verdict)
{
    struct judge_reading own = { .image = texture->image };
    if (own.image.layout.vq)
        return false;
    if (!own.image.layout.mipmapped)
        return judge_lone_level(texture, verdict);

    struct likeness drawn = likeness_of(&own);

    /* A shift by a few texels puts few of a smooth picture's out of range. */
    if (drawn.actual.misfits < 12 && drawn.samples < MOST_SAMPLES) {
        drawn.samples *= 4;
        drawn.actual = mismatch_of(&own, drawn.samples, false, INFINITY);
    }
    if (drawn.actual.misfits < 3)
        return false;
    struct judge_candidates candidates = { 0 };
    judge_add_orders(&candidates, texture, &own);

    /* With few misfits, only a reading that has none is believed. */
    float limit = drawn.actual.misfits < 12 ? 0 : 0.4F * drawn.actual.bits,
          errors[JUDGE_MAX_CANDIDATES];
    uint32_t best = 0;
    for (uint32_t i = 0; i < candidates.count; i++) {
        errors[i] =
            mismatch_of(&candidates.items[i].reading, drawn.samples, false, 1.25F * limit + 1).bits;
        best = errors[i] < errors[best] ? i : best;
    }
    if (!candidates.count || errors[best] > limit ||
        !resembles(likeness_of(&candidates.items[best].reading), 0.35F))
        return false;

    /* Levels that were filtered off centre can fit a shift better, but then it mends no seams. */
    const struct judge_verdict *found = &candidates.items[best];
    bool unpadded = found->reading.undo & JUDGE_UNDO_NO_MIP_PADDING;
    bool exact = unpadded && errors[best] == 0;
    if (!exact && found->cause != JUDGE_MIP_ORDER &&
        smoothness_lead(texture, &found->reading) <= (unpadded ? 0 : 5))
        return false;

    /* In a gradient, a few bytes more or less fit too. Missing padding is by far the likeliest. */
    for (uint32_t i = 0; i < candidates.count; i++)
        if (candidates.items[i].cause != found->cause &&
            !(unpadded && candidates.items[i].cause == JUDGE_OFFSET) &&
            errors[i] <= 1.25F * errors[best] + 0.5F)
            return false;
    *verdict = *found;
    return true;
}

bool judge_settle_mip_order(struct judge_verdict *verdict)
{
    if (verdict->cause != JUDGE_MIP_ORDER || judge_levels_agree(&verdict->reading))
        return true;
    bool sure = likeness_of(&verdict->reading).chance.misfits >= ENOUGH_MISFITS;
    verdict->cause = JUDGE_MIP_OFFSET;
    verdict->reading.undo &= ~(uint32_t)JUDGE_UNDO_LARGEST_FIRST;
    verdict->reading.image.layout.mipmapped = false;
    return sure;
}
