#include "pvr_sim/reference/sampler.h"

#include "pvr_sim/core/observation.h"
#include "pvr_sim/reference/color.h"

void sim_choose_level(const struct sim_material *material, double mip_constant, struct sim_scaled w,
                      struct sim_sample *sample)
{
    uint32_t level = 0, fraction = 0;
    if (TCW_MIP(material->tcw)) {
        double w8 = fp_cut(w.value * fp_power_of_two(w.exponent), 8);
        double d = fp_cut(mip_constant * fp_cut(w8 * w8, 8), 8);
        if (d >= 1) {
            level = (uint32_t)fp_lg(d);
            uint32_t bits = fp_bits(d) >> 45 & 127;
            fraction = bits == 127 ? 256 : 2 * bits;
        }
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
    uint32_t weight; /* of the second, in 32nds */
    bool wrapped;
};

/* `position` is in 256ths of a texel. */
static struct axis find_taps(int64_t position, uint32_t size, bool clamp, bool flip)
{
    if (clamp && position < 0)
        position = 0;
    struct axis axis = { .weight = (uint32_t)(position >> 3 & 31) };
    for (uint32_t i = 0; i < 2; i++) {
        int64_t tap = (position >> 8) + i;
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
    uint32_t tsp = material->tsp, lu = TSP_LOG2_WIDTH(tsp), lv = TSP_LOG2_HEIGHT(tsp);

    /* Half a texel of the largest level, so smaller ones sit off centre. */
    int64_t half = texture->bilinear && SIM_REGISTER(frame, HALF_OFFSET) & 4 ? 128 : 0;
    int64_t cu = (sim_to_fixed(u, lu + 8) - half) >> level;
    int64_t cv = !layout->mipmapped ? sim_to_fixed(v, lv + 8) - half
                 : lv <= lu         ? (sim_to_fixed(v, lu + 8) - (half << (lu - lv))) >> level
                                    : (sim_to_fixed(v, lv + 8) - half) >> (lv - lu + level);
    axes[0] = find_taps(cu, texel_level_width(layout, level), TSP_CLAMP_U(tsp),
                        TSP_FLIP_U(tsp) && !texture->strided);
    axes[1] = find_taps(cv, texel_level_height(layout, level), TSP_CLAMP_V(tsp),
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
            sim_mark_texels(material->marks, index, 1);
    }
    if (material->texture.bilinear)
        sim_mark_wraps(material->marks, axes[0].wrapped, axes[1].wrapped);
}

void sim_sample_texture(const struct sim_frame *frame, const struct sim_material *material,
                        struct sim_scaled u, struct sim_scaled v, struct sim_sample *sample)
{
    const struct sim_texture *texture = &material->texture;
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
        taps[i].weight = (i % 2 ? wu : 32 - wu) * (i / 2 ? wv : 32 - wv);
        taps[i].argb = texel_decode(&texture->image, taps[i].number);
    }
    uint32_t (*mix)(uint32_t, uint32_t, uint32_t) = sim_is_bump(material) ? sim_mix_bump : sim_mix;
    sample->texel = !texture->bilinear ? taps[0].argb
                                       : mix(mix(taps[0].argb, taps[1].argb, wu),
                                             mix(taps[2].argb, taps[3].argb, wu), wv);
    sample->u = (float)fp_result(u.value * fp_power_of_two(u.exponent));
    sample->v = (float)fp_result(v.value * fp_power_of_two(v.exponent));
    if (material->marks)
        mark_taps(material, sample, axes);
}
