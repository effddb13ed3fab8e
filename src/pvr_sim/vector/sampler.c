/* From fixed-point coordinates to taps, as reference/sampler.c finds them, and their marks. */
#include "pvr_sim/kernels/marks.h"
#include "pvr_sim/vector/batch.h"

static void choose_levels(struct batch *batch)
{
    const struct sim_material *material = batch->material;
    const int32_t steps = 1 << (SIM_MIP_BITS - 1);
    int32_t last = (int32_t)texel_level_count(&material->texture.image.layout) - 1;
    int32_t further = TSP_FILTER(material->tsp) == SIM_FILTER_TRILINEAR_B;
    /* One level finer, and no fraction if there is none finer, is the same as half the measure. */
    int32_t halving = (int32_t)TSP_SUPER_SAMPLE(material->tsp) << FRACTION_BITS;
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vf32 w = cut(batch->w[i], SIM_MIP_BITS);
        vf32 measure = cut(w * w, SIM_MIP_BITS) * batch->mip_constants[i];
        vi32 bits = max_i((vi32)measure - halving, splat(POWER_BITS(0)));
        vi32 step = bits >> (FP_BITS - SIM_MIP_BITS) & (steps - 1);
        batch->levels[i] = min_i((bits >> FRACTION_BITS) - FP_BIAS + further, splat(last));
        batch->fractions[i] = 256 / steps * (step - (step == steps - 1));
    }
}

enum wrap {
    REPEAT,
    FLIP,
    CLAMP
};

static enum wrap wrap_of(const struct sim_material *material, bool clamp, bool flip)
{
    return clamp ? CLAMP : flip && !material->texture.strided ? FLIP : REPEAT;
}

INLINE vi32 wrap_tap(vi32 tap, vi32 last, enum wrap wrap)
{
    if (wrap == CLAMP)
        return min_i(tap, last);
    if (wrap == FLIP)
        tap ^= (tap & (last + 1)) > 0;
    return tap & last;
}

INLINE vi32 weight_of(vi32 position)
{
    return position >> (SIM_SUBTEXEL_BITS - SIM_WEIGHT_BITS) & (int32_t)(SIM_WEIGHT_ONE - 1);
}

/* With `wrap_u` and `wrap_v` known to the compiler, or not. */
INLINE void find_taps(struct batch *batch, bool bilinear, bool mipmapped, enum wrap wrap_u,
                      enum wrap wrap_v)
{
    const struct sim_material *material = batch->material;
    const struct texel_layout *layout = &material->texture.image.layout;
    int32_t lu = (int32_t)layout->log2_width;
    int32_t taller = mipmapped ? (int32_t)TSP_LOG2_HEIGHT(material->tsp) - lu : 0;
    int32_t half_u =
        bilinear && SIM_SETTING(batch->tile->frame, HALF_OFFSET, TEXEL) ? SIM_SUBTEXELS / 2 : 0;
    int32_t half_v = taller < 0 ? half_u << -taller : half_u;
    vi32 widest = splat((1 << lu) - 1), tallest = splat((1 << layout->log2_height) - 1);

    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vi32 u = batch->u[i] - half_u, v = batch->v[i] - half_v, last_x = widest, last_y = tallest;
        vi32 start = { 0 }, row_shift = { 0 };
        if (mipmapped) {
            vi32 level = batch->levels[i];
            u >>= level;
            v >>= level + (taller > 0 ? taller : 0);
            last_x = last_y = widest >> level;
            row_shift = lu - level;
            /* As sim_level_start(). */
            start = 0x55555555 & ((4 << 2 * lu) - (splat(4) << 2 * row_shift));
        }
        u = wrap_u == CLAMP ? max_i(u, splat(0)) : u;
        v = wrap_v == CLAMP ? max_i(v, splat(0)) : v;
        vi32 x = wrap_tap(u >> SIM_SUBTEXEL_BITS, last_x, wrap_u),
             y = wrap_tap(v >> SIM_SUBTEXEL_BITS, last_y, wrap_v);
        batch->top[i] = start + x + (mipmapped ? y << row_shift : y << lu);
        if (!bilinear)
            continue;
        vi32 right = wrap_tap((u >> SIM_SUBTEXEL_BITS) + 1, last_x, wrap_u),
             below = wrap_tap((v >> SIM_SUBTEXEL_BITS) + 1, last_y, wrap_v);
        batch->bottom[i] = start + x + (mipmapped ? below << row_shift : below << lu);
        batch->across[i] = right - x;
        batch->u[i] = weight_of(u);
        batch->v[i] = weight_of(v);
    }
}

static void find_all_taps(struct batch *batch, enum wrap wrap_u, enum wrap wrap_v)
{
    const struct sim_texture *texture = &batch->material->texture;
    bool repeats = wrap_u == REPEAT && wrap_v == REPEAT;
    if (texture->image.layout.mipmapped && texture->bilinear && repeats)
        find_taps(batch, true, true, REPEAT, REPEAT);
    else if (texture->image.layout.mipmapped)
        find_taps(batch, texture->bilinear, true, wrap_u, wrap_v);
    else if (texture->bilinear && repeats)
        find_taps(batch, true, false, REPEAT, REPEAT);
    else if (texture->bilinear)
        find_taps(batch, true, false, wrap_u, wrap_v);
    else if (repeats)
        find_taps(batch, false, false, REPEAT, REPEAT);
    else
        find_taps(batch, false, false, wrap_u, wrap_v);
}

static void mark_taps(const struct sim_marks *marks, const vi32 *indices, uint32_t count)
{
    uint8_t *texels = marks->texels, *summaries = marks->summaries;
    for (const lane_word *index = (const lane_word *)indices, *end = index + count * LANES;
         index < end; index += LANES) {
        UNROLLED
        for (uint32_t lane = 0; lane < LANES; lane++)
            sim_mark(texels, index[lane]);
        uint32_t first = index[0] / SIM_SUMMARY_TEXELS,
                 last = index[LANES - 1] / SIM_SUMMARY_TEXELS;
        sim_mark(summaries, first);
        sim_mark(summaries, last);
        vu32 all = load(index) / SIM_SUMMARY_TEXELS;
        if (lane_bits((all == first) | (all == last)) != ALL_LANE_BITS)
            UNROLLED
        for (uint32_t lane = 1; lane < LANES - 1; lane++)
            sim_mark(summaries, index[lane] / SIM_SUMMARY_TEXELS);
    }
}

/* A tap with no weight is marked as the first one. This uses the taps up. */
static void mark_fetches(struct batch *batch, enum wrap wrap_u, enum wrap wrap_v)
{
    struct sim_marks *marks = batch->material->marks;
    uint32_t count = batch->count;
    mark_taps(marks, batch->top, count);
    if (!batch->material->texture.bilinear)
        return;
    vi32 went_left = { 0 }, went_up = { 0 };
    for (uint32_t i = 0; i < count; i++) {
        batch->bottom[i] = choose_i(batch->v[i] > 0, batch->bottom[i], batch->top[i]);
        batch->across[i] &= batch->u[i] > 0;
        went_left |= batch->across[i];
        went_up |= batch->bottom[i] - batch->top[i];
        batch->top[i] += batch->across[i];
        batch->across[i] += batch->bottom[i];
    }
    mark_taps(marks, batch->top, count);
    mark_taps(marks, batch->bottom, count);
    mark_taps(marks, batch->across, count);
    sim_mark_wraps(marks, wrap_u == REPEAT && lane_bits(went_left),
                   wrap_v == REPEAT && lane_bits(went_up));
}

void sim_sample_batch(struct batch *batch)
{
    const struct sim_material *material = batch->material;
    enum wrap wrap_u = wrap_of(material, TSP_CLAMP_U(material->tsp), TSP_FLIP_U(material->tsp));
    enum wrap wrap_v = wrap_of(material, TSP_CLAMP_V(material->tsp), TSP_FLIP_V(material->tsp));
    if (TCW_MIP(material->tcw))
        choose_levels(batch);
    find_all_taps(batch, wrap_u, wrap_v);
    sim_fetch_texels(batch);
    if (sim_is_bump(material))
        sim_light_bumps(batch);
    if (material->marks)
        mark_fetches(batch, wrap_u, wrap_v);
}
