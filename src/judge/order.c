/*
 * Texels in the wrong places. The right order is the one in which a lossless coder needs the fewest
 * bits. But some correct patterns also shrink in another order, so the winner has to look like a
 * picture too. Twiddling keeps aligned squares together, and a wrong order or offset leaves seams
 * at multiples of two or four texels, which a picture has no reason to know of.
 *
 * The limits were set on photographs, game art and patterns, beyond the point where any of those
 * raised an alarm. tests/judge/score_judge.c measures a change to them.
 */
#include "judge/suspects.h"

#include <math.h>

#define STRIPE_SAMPLES 512U
#define LEAST_BUSY_TILES 16U

/* How a reading compares with the texture's own. */
struct merit {
    float bits, pattern_bits, roughness, new_roughness; /* each is a lead */
    float saved;                                        /* the share of the bits */
    float sureness; /* what it saves, in standard errors of the sample */
    float evener;   /* own unevenness over the reading's */

    /* Of the reading alone. */
    float steepness, reach, detail;
    float coherence; /* the lead of neighbours over distant texels: about 0 for noise */
};

static struct merit merit_of(const struct judge_texture *texture,
                             const struct judge_verdict *candidate, const struct judge_study *own)
{
    struct judge_reading reading = judge_closed(texture, candidate);
    struct judge_area area = judge_area_of(texture);
    if (candidate->cause == JUDGE_STRIDE || candidate->cause == JUDGE_SIZE) {
        uint32_t pitch = reading.image.layout.pitch;
        area = (struct judge_area){ pitch, texture->image.layout.pitch * area.height / pitch };
    }
    struct judge_study other;
    judge_study(&other, &reading, area);

    /* With its largest level first, a chain is read from other bytes. Blank ones are no merit. */
    float scale = (float)own->tiles / other.tiles;
    if (candidate->cause == JUDGE_MIP_ORDER && other.busy_tiles)
        scale = (float)own->busy_tiles / other.busy_tiles;
    float saved = own->bits - scale * other.bits;
    return (struct merit){
        .bits = judge_lead(scale * other.bits, own->bits),
        .pattern_bits = judge_lead(scale * other.pattern_bits, own->pattern_bits),
        .roughness =
            judge_lead(scale * judge_roughness(&other.seams), judge_roughness(&own->seams)),
        .new_roughness = judge_lead(scale * other.new_roughness, own->new_roughness),
        .saved = saved / (own->bits + 1),
        .sureness = saved / (judge_sampling_error(own, &other) + 1),
        .evener = (judge_unevenness(&own->seams) + 2) / (judge_unevenness(&other.seams) + 2),
        .steepness = judge_steepness(&other.seams),
        .reach = other.reach,
        .coherence = judge_lead(judge_roughness(&other.seams), other.distant_roughness),
        .detail = other.new_roughness,
    };
}

static float least_lead(const struct merit *merit)
{
    return fminf(fminf(merit->bits, merit->pattern_bits),
                 fminf(merit->roughness, merit->new_roughness));
}

static float sum_of_leads(const struct merit *merit)
{
    return merit->bits + merit->pattern_bits + merit->roughness + merit->new_roughness;
}

/* Noise has luck in every order. In a picture, texels differ more the farther apart they are. */
static bool may_be_luck(const struct merit *merit, float leads)
{
    return (merit->coherence < 9 || merit->steepness > 8) && sum_of_leads(merit) < leads;
}

/*
 * The more a reading saves, the more of its own seams it may keep. Enlarged art and the bands of a
 * gradient have many, but they differ about twice as much over two texels as over one.
 */
static bool is_seamless(const struct merit *merit)
{
    return merit->steepness < 1 + 4 * merit->saved || merit->evener > 3.5F ||
           (merit->reach > 1.6F && merit->detail > 500 && merit->coherence > 45 &&
            merit->saved > 0.14F);
}

/* A tile that repeats turns into stripes in some other order, so only a gradient is believed. */
static bool may_be_tiles(const struct merit *merit, const struct judge_study *own)
{
    return 2 * own->busy_tiles >= 5 * own->different_tiles &&
           (merit->reach < 1.4F || merit->steepness > 1.5F);
}

/* So do tiles that differ only in their grain. Then rows far apart are as alike as neighbours. */
static bool is_stripes(const struct judge_reading *reading, struct judge_area area)
{
    float near = 0, far = 0;
    for (uint32_t i = 0; i < STRIPE_SAMPLES; i++) {
        uint32_t pick = judge_pick(i, STRIPE_SAMPLES, area.width * area.height);
        uint32_t x = pick % area.width, y = pick / area.width,
                 color = judge_color(reading, 0, x, y);
        near += judge_step(color, judge_color(reading, 0, x ^ i % 2, y ^ !(i % 2)));
        far += judge_step(color, judge_color(reading, 0, x, y ^ area.height / 2));
    }
    return far < near;
}

/* Another twiddle moves nearly every texel. It also gathers the phases of dither and scan lines. */
static bool mends_twiddle(const struct judge_verdict *found, const struct merit *merit,
                          const struct judge_study *own)
{
    if (merit->new_roughness < 2 || merit->bits < 1.5F || merit->pattern_bits < 0.4F ||
        !is_seamless(merit) || may_be_luck(merit, 20) ||
        merit->reach < (merit->evener > 6 && merit->bits > 8 ? 0.9F : 0.98F))
        return false;

    /* The grain of a thin border may gather in another order, but into no shapes. */
    if (merit->coherence < 0 && merit->steepness > 1.2F)
        return false;

    /* Stripes and plaids shrink in many orders, in which their lines become seams. */
    if (merit->evener < 0.15F && (merit->reach < 1.4F || merit->steepness > 20))
        return false;
    if (found->reading.undo & JUDGE_UNDO_SECOND_TWIDDLE)
        return least_lead(merit) > 2 && merit->evener > 2.5F && merit->coherence > 9 &&
               !may_be_tiles(merit, own);
    if (found->cause == JUDGE_TWIDDLE_INVERTED)
        return merit->bits > 3 && merit->pattern_bits > 2.5F &&
               (merit->reach > 1.2F || !may_be_tiles(merit, own));

    /* Rows that are drawn as twiddled always have seams. Twiddled data in rows need not. */
    return found->cause == JUDGE_TWIDDLED_AS_ROWS ||
           (merit->bits > 2 && merit->evener > (merit->bits > 3 ? 0.28F : 1) &&
            !may_be_tiles(merit, own));
}

/* A swap moves each texel by only one place, so the gain is small. */
static bool mends_swap(const struct judge_verdict *found, const struct merit *merit,
                       const struct judge_study *own)
{
    /* Swapped bytes exchange columns. That is the rarer mistake, and dither can mimic it. */
    if (found->reading.undo & JUDGE_UNDO_BYTE_SWAP)
        return least_lead(merit) > 2 && merit->evener > 2;

    /* Planks and stripes may gain as a whole by one lucky exchange of rows, but get no evener. */
    float sum = sum_of_leads(merit) * sqrtf((float)own->different_tiles / own->busy_tiles);
    float needed = merit->evener > 2 ? 4.5F : merit->evener > 1 ? 6.5F : 11;
    return sum > needed && merit->evener > 0.3F && least_lead(merit) > 0.1F &&
           merit->bits > (merit->steepness > 1.5F ? 1.2F : 0.5F) && merit->new_roughness > 0.5F &&
           !may_be_luck(merit, merit->evener > 4 ? 10 : 18);
}

/* A shift changes only the seams, so that is where it has to show. */
static bool mends_shift(const struct judge_texture *texture, const struct judge_verdict *found,
                        const struct merit *merit, const struct judge_study *own)
{
    int32_t bytes = (int32_t)(found->reading.image.base - texture->image.base);
    uint32_t texels = 8 * (uint32_t)abs(bytes) / texel_format_bits(texture->image.layout.format);
    float least = least_lead(merit);
    if (merit->detail < 45 || may_be_luck(merit, merit->evener > 4 ? 10 : 18) ||
        may_be_tiles(merit, own))
        return false;

    /* A small gain that leaves the seams standing has not found their cause. */
    if (merit->saved < 0.03F && merit->steepness > 1.7F)
        return false;

    /* With VQ, a shift takes other bytes for the codebook, and so makes quite another picture. */
    if (texture->image.layout.vq && (merit->coherence < 20 || merit->reach < 1.1F ||
                                     merit->saved < 0.2F || merit->steepness > 2))
        return false;

    /* Each further length is one more chance for luck, and so is moving whole cells of a sheet. */
    if ((bytes == 16 || bytes == 28 || bytes == 32) && texels < 64)
        return least > (merit->saved > 0.05F ? 0.9F : 1.5F) &&
               merit->evener > (least > 4 ? 1.05F : 1.4F);
    return least > (texels < 64 ? 2.5F : 4) && merit->evener > 1.9F;
}

static bool mends_pitch(uint32_t pitch, uint32_t own_pitch, const struct merit *merit,
                        const struct judge_study *own)
{
    if (merit->bits < 2 || merit->saved < 0.025F || merit->new_roughness < 1.5F ||
        may_be_luck(merit, 20) || may_be_tiles(merit, own))
        return false;

    /* At half its pitch, a picture's rows take turns, which the pattern coder learns. */
    if (pitch % own_pitch == 0)
        return merit->pattern_bits > -merit->bits / 4 &&
               merit->reach >
                   fmaxf(own->reach + 0.1F,
                         merit->pattern_bits > 2 && merit->evener > 0.5F ? 1.02F : 1.07F) &&
               is_seamless(merit);
    return merit->pattern_bits > 2 && (merit->reach > 0.98F || merit->evener > 1) &&
           (judge_is_usual_pitch(pitch) ||
            (merit->saved > 0.11F && merit->detail > 1500 &&
             merit->pattern_bits > merit->bits / 4 && merit->reach > 1.05F));
}

static bool is_clear(const struct judge_texture *texture, const struct judge_verdict *found,
                     const struct merit *merit, const struct judge_study *own)
{
    /* A pitch has already won on pairs of the very same texels. */
    if (found->cause == JUDGE_STRIDE || found->cause == JUDGE_SIZE)
        return merit->sureness > (merit->saved > 0.05F ? 0.7F : 2) &&
               mends_pitch(found->reading.image.layout.pitch, texture->image.layout.pitch, merit,
                           own);

    /* That is a reading of other bytes, so its bits say little and its seams have to tell. */
    if (found->cause == JUDGE_MIP_ORDER)
        return merit->roughness > 4 && merit->evener > 4 && merit->steepness < 1.5F &&
               !may_be_tiles(merit, own);
    if (texture->image.layout.mipmapped && !judge_levels_agree(&found->reading))
        return false;
    if (found->cause == JUDGE_NIBBLES_SWAPPED || found->cause == JUDGE_BYTES_SWAPPED)
        return mends_swap(found, merit, own);
    if (found->cause == JUDGE_ROWS_AS_TWIDDLED && merit->reach < 1.6F &&
        is_stripes(&found->reading, judge_area_of(texture)))
        return false;
    return merit->sureness > 2 &&
           (judge_is_shift(found->cause) ? mends_shift(texture, found, merit, own)
                                         : mends_twiddle(found, merit, own));
}

/* Where two causes would explain it about equally, neither is named. */
static bool is_rival(const struct merit *other, const struct merit *best,
                     const struct judge_study *own)
{
    float behind = judge_lead(own->bits * (1 - best->saved), own->bits * (1 - other->saved));
    if (behind <= fminf(best->bits / 4, 4))
        return true;

    /* The cells of a sheet, or stairs, pack tighter in some wrong orders, but with more seams. */
    if (best->reach >= 1.4F || other->bits < best->bits / 10)
        return false;
    return (other->bits > 3 && best->steepness > fmaxf(other->steepness, 1.3F)) ||
           (best->evener < 1 && other->evener > 4);
}

static bool find_order(const struct judge_texture *texture, bool all_orders,
                       struct judge_verdict *verdict)
{
    struct judge_candidates candidates = { 0 };
    judge_list_suspects(&candidates, texture, all_orders);
    if (!candidates.count)
        return false;

    struct judge_study own;
    judge_study(&own, &(struct judge_reading){ .image = texture->image }, judge_area_of(texture));

    /* A sample of a nearly empty picture meets other parts of it in each reading. */
    if (own.share < 1 && own.busy_tiles < LEAST_BUSY_TILES)
        return false;
    struct merit merits[JUDGE_MAX_CANDIDATES], *best = merits;
    for (uint32_t i = 0; i < candidates.count; i++) {
        merits[i] = merit_of(texture, &candidates.items[i], &own);
        if (merits[i].bits + merits[i].new_roughness > best->bits + best->new_roughness)
            best = &merits[i];
    }
    struct judge_verdict *found = &candidates.items[best - merits];
    for (uint32_t i = 0; i < candidates.count; i++)
        if (candidates.items[i].cause != found->cause && is_rival(&merits[i], best, &own))
            return false;
    if (!is_clear(texture, found, best, &own) || !judge_settle_mip_order(found))
        return false;
    *verdict = *found;
    return true;
}

/* A glance clears most textures. It may pass over the true order, so a verdict must beat them all.
 */
bool judge_order(const struct judge_texture *texture, struct judge_verdict *verdict)
{
    struct judge_verdict at_a_glance;
    return find_order(texture, false, &at_a_glance) && find_order(texture, true, verdict);
}
