/* From fixed-point coordinates to taps, as reference/sampler.c finds them, and their marks. */
#include "pvr_sim/kernels/marks.h"
#include "pvr_sim/vector/batch.h"
#include "support/bits.h"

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

/* A vector's taps seldom lie in more than two summaries. */
INLINE void summarize(uint8_t *summaries, vi32 taps)
{
    vu32 all = (vu32)taps / SIM_SUMMARY_TEXELS;
    sim_mark(summaries, all[0]);
    sim_mark(summaries, all[LANES - 1]);
    if (lane_bits((all == all[0]) | (all == all[LANES - 1])) == ALL_LANE_BITS)
        return;
    UNROLLED
    for (uint32_t lane = 1; lane < LANES - 1; lane++)
        sim_mark(summaries, all[lane]);
}

static void summarize_taps(const struct batch *batch)
{
    uint8_t *summaries = batch->material->marks->summaries;
    bool bilinear = batch->material->texture.bilinear;
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        summarize(summaries, batch->top[i]);
        if (!bilinear)
            continue;
        summarize(summaries, batch->top[i] + batch->across[i]);
        summarize(summaries, batch->bottom[i]);
        summarize(summaries, batch->bottom[i] + batch->across[i]);
    }
}

/* The indices are all loaded first, so that no load has to wait for a store's address. */
INLINE void mark_taps(uint8_t *texels, const vi32 *taps, uint32_t count, bool pairs)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t indices[LANES];
        UNROLLED
        for (uint32_t lane = 0; lane < LANES; lane++)
            indices[lane] = ((const lane_word *)&taps[i])[lane];
        UNROLLED
        for (uint32_t lane = 0; lane < LANES; lane++)
            (pairs ? sim_mark_pair : sim_mark)(texels, indices[lane]);
    }
}

/*
 * Of up to 64 pixels. The right tap is nearly always the next texel, so one store marks both. Each
 * other pixel is marked by itself, and then stands for one of those.
 */
static void mark_footprints(struct batch *batch, uint32_t first, uint32_t count)
{
    uint8_t *texels = batch->material->marks->texels;
    lane_word *top = (lane_word *)&batch->top[first], *bottom = (lane_word *)&batch->bottom[first];
    const lane_word *across = (const lane_word *)&batch->across[first];
    uint64_t paired = 0;
    for (uint32_t i = 0; i < count; i++)
        paired |= (uint64_t)lane_bits(batch->across[first + i] == 1) << LANES * i;

    uint32_t any = paired ? bits_lowest(paired) : 0, any_top = top[any], any_bottom = bottom[any];
    FOR_EACH_BIT (pixel, ~paired & bits_of_range(0, 0, LANES * count)) {
        uint32_t above = top[pixel], below = bottom[pixel], step = across[pixel];
        sim_mark(texels, above);
        sim_mark(texels, above + step);
        sim_mark(texels, below);
        sim_mark(texels, below + step);
        top[pixel] = any_top;
        bottom[pixel] = any_bottom;
    }
    if (paired) {
        mark_taps(texels, &batch->top[first], count, true);
        mark_taps(texels, &batch->bottom[first], count, true);
    }
}

/* Moves each tap that has no weight onto one that has, and notes whether the others wrapped. */
static void drop_weightless_taps(struct batch *batch, enum wrap wrap_u, enum wrap wrap_v)
{
    vi32 went_left = { 0 }, went_up = { 0 };
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        batch->bottom[i] = choose_i(batch->v[i] > 0, batch->bottom[i], batch->top[i]);
        batch->across[i] &= batch->u[i] > 0;
        went_left |= batch->across[i];
        went_up |= batch->bottom[i] - batch->top[i];
    }
    sim_mark_wraps(batch->material->marks, wrap_u == REPEAT && lane_bits(went_left),
                   wrap_v == REPEAT && lane_bits(went_up));
}

/* This uses the taps up. */
static void mark_fetches(struct batch *batch, enum wrap wrap_u, enum wrap wrap_v)
{
    struct sim_marks *marks = batch->material->marks;
    bool bilinear = batch->material->texture.bilinear;
    if (bilinear)
        drop_weightless_taps(batch, wrap_u, wrap_v);
    sim_marks_count(marks, batch->pixels);
    if (!sim_marks_are_dense(marks))
        summarize_taps(batch);
    if (!bilinear)
        mark_taps(marks->texels, batch->top, batch->count, false);
    for (uint32_t i = 0, most = 64 / LANES; bilinear && i < batch->count; i += most)
        mark_footprints(batch, i, batch->count - i < most ? batch->count - i : most);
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
