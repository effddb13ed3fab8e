/*
 * Texture sampling.
 *
 * The console chooses a mip level from w alone, turns u and v into fixed point, and wraps each of
 * one or four taps by itself. It reads one level only: trilinear filtering is two polygons, each
 * faded by the fraction between levels. Texels come through a cache, which does not show.
 *
 * The model decodes each tap straight from VRAM, with src/texel, and notes what it read for the
 * checks and the inspector.
 */
#include "pvr_sim/reference/sampler.h"

#include "pvr_sim/kernels/marks.h"
#include "pvr_sim/reference/color.h"

/*
 * The measure is texels to a pixel. Its exponent is the level, which is thus floored, and the bits
 * after its leading one stand in for the fraction of a logarithm.
 */
void sim_choose_level(const struct sim_material *material, double mip_constant, struct sim_scaled w,
                      struct sim_sample *sample)
{
    const uint32_t steps = 1U << (SIM_MIP_BITS - 1);
    uint32_t level = 0, fraction = 0;
    if (TCW_MIP(material->tcw)) {
        assert(mip_constant > 0 && w.value > 0);
        double short_w = fp_cut(w.value * fp_power_of_two(w.exponent), SIM_MIP_BITS);
        double measure =
            fp_cut(mip_constant * fp_cut(short_w * short_w, SIM_MIP_BITS), SIM_MIP_BITS);
        if (measure >= 1) {
            level = (uint32_t)fp_lg(measure);
            uint32_t step = (fp_bits(measure) >> (DBL_MANT_DIG - SIM_MIP_BITS)) % steps;
            fraction = step == steps - 1 ? 256 : step * (256 / steps);
        }
        /* Its points are half as far apart. */
        if (TSP_SUPER_SAMPLE(material->tsp) && level > 0)
            level--;
        else if (TSP_SUPER_SAMPLE(material->tsp))
            fraction = 0;
        level += TSP_FILTER(material->tsp) == SIM_FILTER_TRILINEAR_B;
    }
    uint32_t last = texel_level_count(&material->texture.image.layout) - 1;
    sample->level = level < last ? level : last;
    sample->level_fraction = fraction;
}

struct axis {
    uint32_t taps[2];
    uint32_t weight; /* of the second, out of SIM_WEIGHT_ONE */
    bool wrapped;    /* the filter reaches round to the opposite side */
};

/* `position` is in subtexels. Clamping overrides flipping. */
static struct axis find_taps(int64_t position, uint32_t size, bool clamp, bool flip)
{
    assert(size && !(size & (size - 1)));
    if (clamp && position < 0)
        position = 0;
    struct axis axis = { .weight = (uint32_t)(position >> (SIM_SUBTEXEL_BITS - SIM_WEIGHT_BITS)) %
                                   SIM_WEIGHT_ONE };
    for (uint32_t i = 0; i < 2; i++) {
        int64_t tap = (position >> SIM_SUBTEXEL_BITS) + i;
        if (clamp)
            axis.taps[i] = tap < size ? (uint32_t)tap : size - 1;
        else
            axis.taps[i] = (uint32_t)(flip && tap & size ? ~tap : tap) & (size - 1);
    }
    axis.wrapped = !clamp && !flip && axis.weight && axis.taps[1] < axis.taps[0];
    return axis;
}

static void find_axes(const struct sim_frame *frame, const struct sim_material *material,
                      struct sim_scaled u, struct sim_scaled v, uint32_t level, struct axis axes[2])
{
    const struct sim_texture *texture = &material->texture;
    const struct texel_layout *layout = &texture->image.layout;
    uint32_t tsp = material->tsp, log2_u = TSP_LOG2_WIDTH(tsp), log2_v = TSP_LOG2_HEIGHT(tsp);

    /* Half a texel of the largest level, so smaller ones sit off centre. */
    int64_t half =
        texture->bilinear && SIM_SETTING(frame, HALF_OFFSET, TEXEL) ? SIM_SUBTEXELS / 2 : 0;
    int64_t x = (sim_to_fixed(u, log2_u + SIM_SUBTEXEL_BITS) - half) >> level;

    /* A mipmap is square, whatever its height is said to be. That only sizes the half texel. */
    uint32_t log2_fine = layout->mipmapped && log2_u > log2_v ? log2_u : log2_v;
    int64_t y = sim_to_fixed(v, log2_fine + SIM_SUBTEXEL_BITS) - (half << (log2_fine - log2_v));
    y >>= log2_fine - layout->log2_height + level;

    /* A texture with a stride ignores the flip bits. */
    axes[0] = find_taps(x, texel_level_width(layout, level), TSP_CLAMP_U(tsp),
                        TSP_FLIP_U(tsp) && !texture->strided);
    axes[1] = find_taps(y, texel_level_height(layout, level), TSP_CLAMP_V(tsp),
                        TSP_FLIP_V(tsp) && !texture->strided);
}

static void mark_taps(const struct sim_material *material, const struct sim_sample *sample,
                      const struct axis axes[2])
{
    const struct texel_layout *layout = &material->texture.image.layout;
    for (const struct sim_tap *tap = sample->taps; tap < sample->taps + sample->tap_count; tap++) {
        uint32_t index = sim_level_start(layout, sample->level) +
                         tap->y * texel_level_width(layout, sample->level) + tap->x;
        if (tap->weight)
            sim_mark_texels(material->marks, index, 1, 1, 0);
    }
    if (material->texture.bilinear)
        sim_mark_wraps(material->marks, axes[0].wrapped, axes[1].wrapped);
}

void sim_sample_texture(const struct sim_frame *frame, const struct sim_material *material,
                        struct sim_scaled u, struct sim_scaled v, struct sim_sample *sample)
{
    const struct sim_texture *texture = &material->texture;
    assert(ISP_TEXTURE(material->isp) && sample->level < texel_level_count(&texture->image.layout));
    struct axis axes[2];
    find_axes(frame, material, u, v, sample->level, axes);
    uint32_t wu = texture->bilinear ? axes[0].weight : 0,
             wv = texture->bilinear ? axes[1].weight : 0;

    struct sim_tap *taps = sample->taps;
    sample->tap_count = texture->bilinear ? 4 : 1;
    for (uint32_t i = 0; i < sample->tap_count; i++) {
        taps[i].x = axes[0].taps[i % 2];
        taps[i].y = axes[1].taps[i / 2];
        taps[i].number = texel_number(&texture->image.layout, sample->level, taps[i].x, taps[i].y);
        taps[i].weight = (i % 2 ? wu : SIM_WEIGHT_ONE - wu) * (i / 2 ? wv : SIM_WEIGHT_ONE - wv);
        taps[i].argb = texel_decode(&texture->image, taps[i].number);
    }
    /* Along u first: each step truncates, so the order shows. */
    uint32_t (*mix)(uint32_t, uint32_t, uint32_t) = sim_is_bump(material) ? sim_mix_bump : sim_mix;
    sample->texel = !texture->bilinear ? taps[0].argb
                                       : mix(mix(taps[0].argb, taps[1].argb, wu),
                                             mix(taps[2].argb, taps[3].argb, wu), wv);
    sample->u = (float)fp_result(u.value * fp_power_of_two(u.exponent));
    sample->v = (float)fp_result(v.value * fp_power_of_two(v.exponent));
    if (material->marks)
        mark_taps(material, sample, axes);
}
