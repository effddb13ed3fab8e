/* Clocks for each pixel, from the measurements that docs/cost.md credits. */
#include "cost/cost.h"

#include "pvr_sim/scene_store.h"

#include <math.h>

#define SAMPLED_SHAPES 8U
#define SCREEN_AREA (640.0F * 480)

static float plain_rate(const struct sim_texture *texture, enum cost_cliff *cliff)
{
    const struct texel_layout *layout = &texture->image.layout;
    bool paletted = texel_is_paletted(layout->format);
    if (paletted && texture->image.palette_format == TEXEL_PALETTE_ARGB8888) {
        *cliff = COST_WIDE_PALETTE;
        return 2;
    }
    if (!texture->bilinear)
        return 1.01F;
    if (layout->linear || layout->format == TEXEL_YUV422) {
        *cliff = layout->linear ? COST_FILTERED_LINEAR : COST_FILTERED_YUV;
        return layout->linear ? 2.07F : 2;
    }
    if (layout->mipmapped)
        return 1.37F;
    if (paletted)
        return layout->format == TEXEL_PAL8 ? 1.05F : 1.1F;
    return layout->vq ? 1.01F : 1.11F;
}

/* Texels that lie far apart wait for the memory. It was measured at 1, 2, 4 and 8 to a pixel. */
static float minified_rate(const struct sim_texture *texture, float plain, float minification)
{
    if (minification <= 1)
        return plain;
    const struct texel_layout *layout = &texture->image.layout;
    float rates[] = { plain, texture->bilinear ? 1.72F : 1.57F, 2.14F, 3.27F };
    if (layout->mipmapped) {
        for (uint32_t i = 1; i < 4; i++)
            rates[i] = plain + (2.14F - plain) * i / 3;
    } else if (layout->format == TEXEL_YUV422 && texture->bilinear) {
        rates[3] = 4.28F;
    } else if (layout->vq) {
        rates[3] = 3.58F;
    }
    uint32_t below = minification >= 4 ? 2 : minification >= 2;
    float share = fminf(1, minification / (1U << below) - 1);
    return fmaxf(plain, rates[below] + share * (rates[below + 1] - rates[below]));
}

/* Of the triangle with these three x and y, as bits. */
static inline float twice_area(uint32_t ax, uint32_t bx, uint32_t cx, uint32_t ay, uint32_t by,
                               uint32_t cy)
{
    return fabsf((sim_float(bx) - sim_float(ax)) * (sim_float(cy) - sim_float(ay)) -
                 (sim_float(cx) - sim_float(ax)) * (sim_float(by) - sim_float(ay)));
}

/* From a few of its primitives, of which the larger count for more. */
static void weigh_shapes(const struct sim_scene *scene, const struct sim_draw *draw,
                         const struct sim_texture *texture, struct cost_rate *rate)
{
    const struct texel_layout *layout = &texture->image.layout;
    uint32_t count =
        draw->primitive_count < SAMPLED_SHAPES ? draw->primitive_count : SAMPLED_SHAPES;
    float weights = 0, clocks = 0, minification = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct sim_parameters shape = sim_draw_parameters(
            scene, draw, count < SAMPLED_SHAPES ? i : i * draw->primitive_count / SAMPLED_SHAPES);
        const uint32_t *const *at = shape.corners;
        struct sim_attributes a = sim_attributes_at(&shape, 0, 0),
                              b = sim_attributes_at(&shape, 1, 0),
                              c = sim_attributes_at(&shape, 2, 0);
        float pixels = twice_area(at[0][0], at[1][0], at[2][0], at[0][1], at[1][1], at[2][1]);
        float texels = twice_area(a.u, b.u, c.u, a.v, b.v, c.v) *
                       (1U << (layout->log2_width + layout->log2_height));
        float step = sqrtf(texels / pixels), weight = pixels < SCREEN_AREA ? pixels : SCREEN_AREA;
        if (!isfinite(step) || !isfinite(pixels))
            continue;
        weights += weight;
        minification += weight * (step < TEXEL_MAX_SIDE ? step : TEXEL_MAX_SIDE);
        clocks += weight * minified_rate(texture, rate->clocks, step);
    }
    if (weights > 0) {
        rate->clocks = clocks / weights;
        rate->minification = minification / weights;
    }
}

struct cost_rate cost_rate_of(const pvrsim_device *device, uint32_t index)
{
    const struct sim_scene *scene = sim_device_scene(device);
    const struct sim_draw *draw = sim_scene_draw(scene, index);
    struct cost_rate rate = { .clocks = 1.01F };
    if (!sim_draw_is_textured(draw))
        return rate;
    struct sim_texture texture = sim_texture_describe(device, draw->tsp[0], draw->tcw[0]);
    rate.clocks = plain_rate(&texture, &rate.cliff);
    weigh_shapes(scene, draw, &texture, &rate);
    if (rate.minification >= 4 && !texture.image.layout.mipmapped)
        rate.cliff = COST_MINIFIED;

    /* Blending adds a little to a filter that is not already waiting for something else. */
    if (draw->list == SIM_LIST_TRANSLUCENT && !rate.cliff)
        rate.clocks += texture.bilinear ? 0.09F : 0.04F;
    return rate;
}

const char *cost_cliff_name(enum cost_cliff cliff)
{
    static const char *const names[] = {
        [COST_NO_CLIFF] = "",
        [COST_WIDE_PALETTE] = "its palette is ARGB8888",
        [COST_FILTERED_YUV] = "it is filtered YUV",
        [COST_FILTERED_LINEAR] = "it is filtered and not twiddled",
        [COST_MINIFIED] = "it is minified without mipmaps",
    };
    return names[cliff];
}
