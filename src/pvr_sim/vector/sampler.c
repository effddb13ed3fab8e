/* From fixed-point coordinates to filtered texels, read from the texture cache. */
#include "pvr_sim/core/observation.h"
#include "pvr_sim/reference/color.h"
#include "pvr_sim/vector/batch.h"

static void choose_levels(struct batch *batch)
{
    const struct sim_material *material = batch->material;
    int32_t last = (int32_t)texel_level_count(&material->texture.image.layout) - 1;
    int32_t further = TSP_FILTER(material->tsp) == SIM_FILTER_TRILINEAR_B;
    const int32_t eight_bits = ~0xFFFF;
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vf32 w = (vf32)((vi32)batch->w[i] & eight_bits);
        vf32 d = (vf32)((vi32)(w * w) & eight_bits) * batch->mip_constants[i];
        vi32 bits = max_i((vi32)d, splat(FLOAT_FIELD(0))), seven = bits >> 16 & 127;
        batch->levels[i] = min_i((bits >> 23) - 127 + further, splat(last));
        batch->fractions[i] = 2 * (seven - (seven == 127));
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

/* With `wrap_u` and `wrap_v` known to the compiler, or not. */
INLINE void find_taps(struct batch *batch, bool bilinear, bool mipmapped, enum wrap wrap_u,
                      enum wrap wrap_v)
{
    const struct sim_material *material = batch->material;
    const struct texel_layout *layout = &material->texture.image.layout;
    int32_t lu = (int32_t)layout->log2_width;
    int32_t taller = mipmapped ? (int32_t)TSP_LOG2_HEIGHT(material->tsp) - lu : 0;
    int32_t half_u = bilinear && SIM_REGISTER(batch->tile->frame, HALF_OFFSET) & 4 ? 128 : 0;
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
            start = 0x55555555 & ((4 << 2 * lu) - (splat(4) << 2 * row_shift));
        }
        u = wrap_u == CLAMP ? max_i(u, splat(0)) : u;
        v = wrap_v == CLAMP ? max_i(v, splat(0)) : v;
        vi32 x = wrap_tap(u >> 8, last_x, wrap_u), y = wrap_tap(v >> 8, last_y, wrap_v);
        batch->top[i] = start + x + (mipmapped ? y << row_shift : y << lu);
        if (!bilinear)
            continue;
        vi32 right = wrap_tap((u >> 8) + 1, last_x, wrap_u),
             below = wrap_tap((v >> 8) + 1, last_y, wrap_v);
        batch->bottom[i] = start + x + (mipmapped ? below << row_shift : below << lu);
        batch->across[i] = right - x;
        batch->u[i] = u >> 3 & 31;
        batch->v[i] = v >> 3 & 31;
    }
}

static void find_all_taps(struct batch *batch, enum wrap wrap_u, enum wrap wrap_v)
{
    const struct sim_texture *texture = &batch->material->texture;
    bool repeats = wrap_u == REPEAT && wrap_v == REPEAT;
    if (texture->image.layout.mipmapped)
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

/* Where texels come from. */
struct source {
    const struct texel_image *image;
    const uint32_t *colors; /* NULL unless they are decoded */
    const uint8_t *indices; /* the same */
    const uint32_t *palette;
};

static struct source source_of(const struct batch *batch)
{
    const struct sim_material *material = batch->material;
    bool paletted = texel_format_bits(material->texture.image.layout.format) < 16;
    return (struct source){ &material->texture.image, paletted ? NULL : material->decoded,
                            paletted ? material->decoded : NULL,
                            batch->tile->frame->palette + material->texture.palette_first };
}

static uint32_t fetch(const struct source *source, uint32_t index)
{
    if (source->colors)
        return source->colors[index];
    if (source->indices)
        return source->palette[source->indices[index]];
    const struct texel_layout *layout = &source->image->layout;
    uint32_t level = 0;
    while (level + 1 < texel_level_count(layout) && index >= sim_level_start(layout, level + 1))
        level++;
    index -= sim_level_start(layout, level);
    uint32_t row_shift = layout->log2_width - level;
    return texel_decode(source->image, texel_number(layout, level, index & ((1U << row_shift) - 1),
                                                    index >> row_shift));
}

/* Plain loads, which beat the gather instructions on the processors tried. */
static void fetch_points(struct batch *batch, const struct source *source)
{
    const word *restrict index = (const word *)batch->top;
    word *restrict texels = (word *)batch->colors;
    const uint32_t *colors = source->colors, *palette = source->palette;
    const uint8_t *indices = source->indices;
    for (const word *end = index + batch->count * LANES; index < end;
         index += LANES, texels += LANES) {
        if (colors) {
            UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) texels[lane] =
                colors[index[lane]];
        } else if (indices) {
            UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) texels[lane] =
                palette[indices[index[lane]]];
        } else {
            for (uint32_t lane = 0; lane < LANES; lane++)
                texels[lane] = fetch(source, index[lane]);
        }
    }
}

/* Takes each left tap with the texel after it, and then corrects the few for which that is wrong.
 */
static void fetch_pairs(const struct batch *batch, const struct source *source, const vi32 *left,
                        vu32 *out)
{
    const word *restrict index = (const word *)left;
    word *restrict pairs = (word *)out;
    const uint32_t *colors = source->colors, *palette = source->palette;
    const uint8_t *indices = source->indices;
    for (uint32_t i = 0, count = batch->count; i < count; i++, index += LANES, pairs += 2 * LANES) {
        uint32_t apart = lane_bits(batch->across[i] != 1);
        if (colors) {
            UNROLLED for (uint32_t lane = 0; lane < LANES; lane++)
                memcpy(pairs + 2 * lane, colors + index[lane], 8);
        } else if (indices) {
            UNROLLED for (uint32_t lane = 0; lane < LANES; lane++)
            {
                const uint8_t *both = indices + index[lane];
                pairs[2 * lane] = palette[both[0]];
                pairs[2 * lane + 1] = palette[both[1]];
            }
        } else {
            for (uint32_t lane = 0; lane < LANES; lane++)
                pairs[2 * lane] = fetch(source, index[lane]);
            apart = ALL_LANE_BITS;
        }
        for (; apart; apart &= apart - 1) {
            uint32_t lane = (uint32_t)__builtin_ctz(apart);
            pairs[2 * lane + 1] = fetch(source, index[lane] + (uint32_t)batch->across[i][lane]);
        }
    }
}

INLINE vu16 mix(vu16 first, vu16 second, vu16 weight)
{
    return first + (vu16)((vi16)((second - first) * weight) >> 5);
}

INLINE struct channels mix_pairs(const vu32 *pairs, vu16 weight)
{
    struct channels left = split(EVEN_WORDS(pairs[0], pairs[1])),
                    right = split(ODD_WORDS(pairs[0], pairs[1]));
    return (struct channels){ mix(left.blue_red, right.blue_red, weight),
                              mix(left.green_alpha, right.green_alpha, weight) };
}

static void filter(struct batch *batch)
{
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vu16 wu = in_both_halves((vu32)batch->u[i]), wv = in_both_halves((vu32)batch->v[i]);
        struct channels top = mix_pairs(&batch->pairs[0][2 * i], wu),
                        bottom = mix_pairs(&batch->pairs[1][2 * i], wu);
        batch->colors[i] = (vu32)(mix(top.blue_red, bottom.blue_red, wv) |
                                  mix(top.green_alpha, bottom.green_alpha, wv) << 8);
    }
}

static void light_bumps(struct batch *batch)
{
    const struct sim_material *material = batch->material;
    const word *top = (const word *)batch->pairs[0], *bottom = (const word *)batch->pairs[1];
    const word *wu = (const word *)batch->u, *wv = (const word *)batch->v,
               *lights = (const word *)batch->offset;
    word *texels = (word *)batch->colors;
    for (uint32_t i = 0; i < batch->pixels; i++) {
        if (material->texture.bilinear)
            texels[i] = sim_mix_bump(sim_mix_bump(top[2 * i], top[2 * i + 1], wu[i]),
                                     sim_mix_bump(bottom[2 * i], bottom[2 * i + 1], wu[i]), wv[i]);
        texels[i] = sim_light_bump(texels[i],
                                   ISP_OFFSET(material->isp) ? lights[i] : batch->tile->bump_light);
    }
}

static void mark_taps(const struct sim_marks *marks, const vi32 *indices, uint32_t count)
{
    uint8_t *texels = marks->texels, *stretches = marks->stretches;
    for (const word *index = (const word *)indices, *end = index + count * LANES; index < end;
         index += LANES) {
        UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) sim_mark(texels, index[lane]);
        uint32_t first = index[0] / SIM_STRETCH_TEXELS,
                 last = index[LANES - 1] / SIM_STRETCH_TEXELS;
        sim_mark(stretches, first);
        sim_mark(stretches, last);
        vu32 all = load(index) / SIM_STRETCH_TEXELS;
        if (lane_bits((all == first) | (all == last)) != ALL_LANE_BITS)
            UNROLLED for (uint32_t lane = 1; lane < LANES - 1; lane++)
                sim_mark(stretches, index[lane] / SIM_STRETCH_TEXELS);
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

void sample_texture(struct batch *batch)
{
    const struct sim_material *material = batch->material;
    enum wrap wrap_u = wrap_of(material, TSP_CLAMP_U(material->tsp), TSP_FLIP_U(material->tsp));
    enum wrap wrap_v = wrap_of(material, TSP_CLAMP_V(material->tsp), TSP_FLIP_V(material->tsp));
    if (TCW_MIP(material->tcw))
        choose_levels(batch);
    find_all_taps(batch, wrap_u, wrap_v);

    struct source source = source_of(batch);
    if (material->texture.bilinear) {
        for (uint32_t i = 0; source.colors && i < batch->count; i++)
            __builtin_prefetch(source.colors + batch->bottom[i][LANES / 2]);
        fetch_pairs(batch, &source, batch->top, batch->pairs[0]);
        fetch_pairs(batch, &source, batch->bottom, batch->pairs[1]);
        filter(batch);
    } else {
        fetch_points(batch, &source);
    }
    if (sim_is_bump(material))
        light_bumps(batch);
    if (material->marks)
        mark_fetches(batch, wrap_u, wrap_v);
}
