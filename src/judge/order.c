/*
 * Texels in the wrong places. Twiddling keeps aligned squares together, so a wrong order or offset
 * leaves seams at multiples of two or four texels. A picture has no reason to know where those are.
 * So another order is named only if it is both smoother and about free of such seams.
 *
 * The limits here were set on photographs, game art and patterns, at the point where none of those
 * raised an alarm. tests/judge/score_judge.c measures a change to them.
 */
#include "judge/measure.h"

#include <math.h>

#define PATCH 4U
#define MARGIN 2U /* above and to the left, where a patch's texels have their neighbours */
#define GLANCE_PATCHES 48U
#define SURVEY_PATCHES 160U
#define STUDY_PATCHES 1024U
#define SHIFT_FINALISTS 3U

/*
 * Sums of about how many bits it takes to tell each texel from a neighbour. A patch that repeats
 * counts once, since a pattern is evidence only once.
 */
struct seams {
    float steps[2][3]; /* across and down; at odd places, at twice those, and at multiples of 4 */
    float roughness;   /* all of them */
    float surprise;    /* from the best of several guesses, so that dither and slopes are cheap */
    uint32_t patches, hardest_edge;
};

/* The logarithm keeps a few hard edges from outweighing all else. This one is piecewise linear. */
static float bits_for(uint32_t distance)
{
    uint32_t value = distance + 8, whole = 31 - (uint32_t)__builtin_clz(value);
    return (float)(((whole - 4) << 8) + (value << 8 >> whole)) / 256;
}

/* The fourth corner of a plane, in each channel. */
static uint32_t extend(uint32_t left, uint32_t above, uint32_t corner)
{
    const uint32_t half = 0x00FF00FF, borrow = 0x01000100;
    return (((left & half) + (above & half) + borrow - (corner & half)) & half) |
           (((left >> 8 & half) + (above >> 8 & half) + borrow - (corner >> 8 & half)) & half) << 8;
}

static void add_patch(struct seams *seams, uint32_t colors[][MARGIN + PATCH], bool study)
{
    static const uint8_t kinds[PATCH] = { 2, 0, 1, 0 };
    for (uint32_t y = MARGIN; y < MARGIN + PATCH; y++)
        for (uint32_t x = MARGIN; x < MARGIN + PATCH; x++) {
            uint32_t color = colors[y][x], left = colors[y][x - 1], above = colors[y - 1][x];
            uint32_t across = judge_distance(color, left), down = judge_distance(color, above);
            seams->steps[0][kinds[x - MARGIN]] += bits_for(across);
            seams->steps[1][kinds[y - MARGIN]] += bits_for(down);
            seams->roughness += bits_for(across) + bits_for(down);

            if (across + down > seams->hardest_edge)
                seams->hardest_edge = across + down;
            if (!study)
                continue;

            const uint32_t guesses[] = { colors[y][x - 2], colors[y - 2][x],
                                         extend(left, above, colors[y - 1][x - 1]) };
            uint32_t least = judge_min(across, down);
            for (uint32_t i = 0; least && i < 3; i++)
                least = judge_min(least, judge_distance(color, guesses[i]));
            seams->surprise += bits_for(least);
        }
    seams->patches++;
}

/* Only a study finds the surprise, and so needs the outer margin. */
static struct seams measure(const struct judge_reading *reading, struct judge_area area,
                            uint32_t wanted)
{
    struct seams seams = { 0 };
    struct judge_variety variety = { 0 };
    bool study = wanted == STUDY_PATCHES;
    uint32_t across = area.width / PATCH, total = across * (area.height / PATCH);
    for (uint32_t i = 0, count = judge_min(wanted, total); i < count; i++) {
        uint32_t pick = judge_pick(i, count, total), hash = 0;
        uint32_t colors[MARGIN + PATCH][MARGIN + PATCH];
        for (uint32_t y = !study; y < MARGIN + PATCH; y++)
            for (uint32_t x = !study; x < MARGIN + PATCH; x++) {
                /* Past the texture's edge, the margin is a mirror. */
                colors[y][x] =
                    judge_color(reading, 0, abs((int32_t)(pick % across * PATCH + x - MARGIN)),
                                abs((int32_t)(pick / across * PATCH + y - MARGIN)));
                hash = (hash << 5 | hash >> 27) * 0x9E3779B1U + colors[y][x];
            }
        if (judge_note(&variety, hash))
            add_patch(&seams, colors, study);
    }
    return seams;
}

/* With its largest level first, a chain is read from other bytes, and blank ones are no merit. */
static struct seams measure_beside(const struct judge_verdict *candidate, const struct seams *own,
                                   struct judge_area area, uint32_t wanted)
{
    struct seams seams = measure(&candidate->reading, area, wanted);
    if (candidate->cause == JUDGE_MIP_ORDER && seams.patches > own->patches) {
        seams.roughness *= (float)own->patches / seams.patches;
        seams.surprise *= (float)own->patches / seams.patches;
    }
    return seams;
}

float judge_roughness(const struct judge_reading *reading, struct judge_area area)
{
    uint32_t patches = judge_min(SURVEY_PATCHES, area.width / PATCH * (area.height / PATCH));
    return measure(reading, area, patches).roughness / patches;
}

/* The floor keeps a ratio of two nearly flat ones near 1. */
static float mean_step(const struct seams *seams, uint32_t down, uint32_t kind)
{
    return seams->steps[down][kind] / (seams->patches * (kind ? PATCH : 2 * PATCH)) + 0.1F;
}

/* 1 if every kind of seam is alike. */
static float unevenness(const struct seams *seams)
{
    float product = 1;
    for (uint32_t down = 0; down < 2; down++) {
        float a = mean_step(seams, down, 0), b = mean_step(seams, down, 1);
        float c = mean_step(seams, down, 2);
        product *= fmaxf(a, fmaxf(b, c)) / fminf(a, fminf(b, c));
    }
    return product;
}

/* How much rougher the rarer seams are than the common ones, in the worse direction. */
static float steepness(const struct seams *seams)
{
    float most = 0;
    for (uint32_t down = 0; down < 2; down++)
        most = fmaxf(most, fmaxf(mean_step(seams, down, 1), mean_step(seams, down, 2)) /
                               mean_step(seams, down, 0));
    return most;
}

/* By how many times what chance would give `less` is the smaller sum. */
static float lead(float less, float more)
{
    return (more - less) / sqrtf(more + 1);
}

static bool is_shift(enum judge_cause cause)
{
    return cause == JUDGE_OFFSET || cause == JUDGE_MIP_OFFSET || cause == JUDGE_MIP_ORDER;
}

static bool clearly_better(enum judge_cause cause, const struct seams *other,
                           const struct seams *own)
{
    float ahead = lead(other->roughness, own->roughness), uneven = unevenness(other);
    /* A swap moves each texel by only one place, so the gain is small. */
    if (cause == JUDGE_NIBBLES_SWAPPED || cause == JUDGE_BYTES_SWAPPED)
        return other->patches >= 12 && ahead > 3 && uneven < 2 && 1.1F * uneven < unevenness(own);
    /* A shallow gradient rises by one level at regular places, which is uneven but is no seam. */
    if (other->hardest_edge <= 24 && own->hardest_edge > 24)
        uneven = 1;
    if (other->patches < 16 || uneven > (cause == JUDGE_MIP_ORDER ? 1.4F : 4) ||
        other->surprise > own->surprise)
        return false;

    /* A shift changes only the seams, so that is where it has to show. */
    float evener = unevenness(own) / uneven;
    if (is_shift(cause))
        return ahead > 6 && (evener > 1.5F || (evener > 1.16F && evener > uneven));
    float gain = 1 - other->roughness / own->roughness;
    return ahead > 8 && evener > (gain > 0.3F ? 0.8F : 1.05F) &&
           gain > fmaxf(0.07F, 0.4F * logf(uneven));
}

/*
 * Keeps the few shifts that look smoothest at a glance. The other orders are kin, and a glance may
 * take one for another, so they all stay if one looks smooth.
 */
static void shortlist(struct judge_candidates *candidates, const struct judge_reading *own,
                      struct judge_area area, bool with_shifts)
{
    struct seams glance = measure(own, area, GLANCE_PATCHES);
    float scores[JUDGE_MAX_CANDIDATES], limit = 1.05F * glance.roughness;
    bool shifts[JUDGE_MAX_CANDIDATES], with_orders = false;
    for (uint32_t i = 0; i < candidates->count; i++) {
        shifts[i] = is_shift(candidates->items[i].cause);
        scores[i] =
            with_shifts || !shifts[i]
                ? measure_beside(&candidates->items[i], &glance, area, GLANCE_PATCHES).roughness
                : INFINITY;
        with_orders |= !shifts[i] && scores[i] < glance.roughness;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < candidates->count; i++) {
        uint32_t smoother = 0;
        for (uint32_t k = 0; k < candidates->count; k++)
            smoother += scores[k] < scores[i] || (scores[k] == scores[i] && k < i);
        if (shifts[i] ? smoother < SHIFT_FINALISTS && scores[i] <= limit : with_orders)
            candidates->items[kept++] = candidates->items[i];
    }
    candidates->count = kept;
}

/* One that is nearly as smooth, or that mends much and leaves no more seams. */
static bool is_rival(const struct seams *other, const struct seams *best, const struct seams *own)
{
    return 3 * lead(best->roughness, other->roughness) < lead(best->roughness, own->roughness) ||
           (other->roughness < 0.75F * own->roughness && unevenness(other) < unevenness(best));
}

bool judge_order(const struct judge_texture *texture, struct judge_verdict *verdict)
{
    struct judge_reading own = { .image = texture->image };
    struct judge_area area = judge_area_of(texture);
    struct seams own_seams = measure(&own, area, SURVEY_PATCHES);
    float steep = steepness(&own_seams);
    if (steep < 1.06F)
        return false;

    struct judge_candidates candidates = { 0 };
    judge_add_orders(&candidates, texture, &own);
    shortlist(&candidates, &own, area, steep > 1.12F && !judge_levels_agree(&own));
    if (!candidates.count)
        return false;

    own_seams = measure(&own, area, STUDY_PATCHES);
    struct seams seams[JUDGE_MAX_CANDIDATES];
    uint32_t best = 0;
    for (uint32_t i = 0; i < candidates.count; i++) {
        seams[i] = measure_beside(&candidates.items[i], &own_seams, area, STUDY_PATCHES);
        best = seams[i].roughness < seams[best].roughness ? i : best;
    }
    enum judge_cause cause = candidates.items[best].cause;

    if (!clearly_better(cause, &seams[best], &own_seams))
        return false;
    /* Where two causes would explain it about equally, neither is named. */

    for (uint32_t i = 0; i < candidates.count; i++)
        if (candidates.items[i].cause != cause && is_rival(&seams[i], &seams[best], &own_seams))
            return false;
    if (!judge_settle_mip_order(&candidates.items[best]))
        return false;
    *verdict = candidates.items[best];
    return true;
}
