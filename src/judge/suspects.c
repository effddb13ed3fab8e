/* Which other orders are worth a study. For most correct textures, none is. */
#include "judge/suspects.h"

#include <math.h>

#define GLANCE_SPOTS 64U
#define SHIFT_FINALISTS 3U

struct judge_reading judge_closed(const struct judge_texture *texture,
                                  const struct judge_verdict *candidate)
{
    const struct texel_image *own = &texture->image;
    struct judge_reading reading = candidate->reading;
    uint32_t bytes = texel_storage_bytes(&own->layout);
    if (candidate->cause == JUDGE_OFFSET && !own->layout.mipmapped && !own->layout.vq &&
        own->base < own->memory_size && bytes <= own->memory_size - own->base) {
        reading.image.memory += own->base;
        reading.image.memory_size = bytes;
        reading.image.wraps = true;
        reading.image.base -= own->base;
    }
    return reading;
}

/* In a chain, judge_levels() has the better evidence on every shift but that of a lone level. */
static bool is_for_levels(const struct judge_texture *texture, const struct judge_verdict *shift)
{
    const struct texel_layout *layout = &texture->image.layout;
    return layout->mipmapped && !layout->vq && shift->cause != JUDGE_MIP_ORDER;
}

/* Keeps the other orders that look smoother at a glance, and the few shifts that look best. */
static void shortlist(struct judge_candidates *candidates, const struct judge_texture *texture,
                      const struct judge_spots *spots, bool with_shifts, bool all_orders)
{
    struct judge_seams seams =
        judge_glance(&(struct judge_reading){ .image = texture->image }, spots, GLANCE_SPOTS);
    float own = judge_roughness(&seams), own_even_step = judge_even_step(&seams);
    float even_steps[JUDGE_MAX_CANDIDATES];
    bool hopeful[JUDGE_MAX_CANDIDATES], with_orders = false;
    for (uint32_t i = 0; i < candidates->count; i++) {
        bool shift = judge_is_shift(candidates->items[i].cause);
        struct judge_reading reading = judge_closed(texture, &candidates->items[i]);
        even_steps[i] = INFINITY;
        hopeful[i] = false;
        if (shift && (!with_shifts || is_for_levels(texture, &candidates->items[i])))
            continue;
        seams = judge_glance(&reading, spots, GLANCE_SPOTS);

        /* In a sample, another reading has other parts of the picture, and so gets some slack. */
        float roughness = judge_roughness(&seams);
        bool smoother = judge_lead(roughness, own) > 0.5F;
        hopeful[i] = smoother || (!spots->whole && roughness < 1.2F * own);
        with_orders |= !shift && smoother;
        if (shift && hopeful[i])
            even_steps[i] = judge_even_step(&seams);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < candidates->count; i++) {
        uint32_t ahead = 0;
        for (uint32_t k = 0; k < candidates->count; k++)
            ahead += even_steps[k] < even_steps[i] || (even_steps[k] == even_steps[i] && k < i);
        if (judge_is_shift(candidates->items[i].cause)
                ? ahead < SHIFT_FINALISTS &&
                      even_steps[i] < (spots->whole ? 1 : 0.93F) * own_even_step
                : all_orders || (with_orders && (hopeful[i] || spots->whole)))
            candidates->items[kept++] = candidates->items[i];
    }
    candidates->count = kept;
}

void judge_list_suspects(struct judge_candidates *candidates, const struct judge_texture *texture,
                         bool all_orders)
{
    struct judge_reading own = { .image = texture->image };
    if (judge_levels_agree(&own))
        return;
    struct judge_spots spots;
    struct judge_seams seams = judge_find_spots(&spots, &own, judge_area_of(texture));
    float steepness = judge_steepness(&seams), unevenness = judge_unevenness(&seams);
    if (all_orders || spots.whole || (steepness > 1.08F && unevenness > 11)) {
        judge_add_orders(candidates, texture, &own);
        shortlist(candidates, texture, &spots,
                  steepness > 1.15F && unevenness > (spots.whole ? 4 : 20), all_orders);
    }
    judge_add_pitch(candidates, texture);
}
