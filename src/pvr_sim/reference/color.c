#include "pvr_sim/reference/color.h"

#include "pvr_sim/reference/arithmetic.h"
#include "texel/color.h"

#include <pvrsim/device.h>
#include <stdlib.h>

#define ALPHA_SHIFT 24U
#define ALPHA_MASK 0xFF000000U
#define FOR_RGB(shift)                              \
    for (uint32_t shift = 0; (shift) < ALPHA_SHIFT; \
         (shift) += 8) /* NOLINT(bugprone-macro-parentheses) */
#define FOR_ARGB(shift)                              \
    for (uint32_t shift = 0; (shift) <= ALPHA_SHIFT; \
         (shift) += 8) /* NOLINT(bugprone-macro-parentheses) */

static uint32_t channel(uint32_t color, uint32_t shift)
{
    return color >> shift & 255;
}

static uint32_t saturate(uint32_t value)
{
    return value > 255 ? 255 : value;
}

/* Lets 255 stand for one. */
static uint32_t up(uint32_t value)
{
    return value + (value == 255);
}

uint32_t sim_mix(uint32_t first, uint32_t second, uint32_t weight)
{
    uint32_t color = 0;
    FOR_ARGB (shift)
        color |=
            (channel(first, shift) * (32 - weight) + channel(second, shift) * weight) >> 5 << shift;
    return color;
}

uint32_t sim_mix_bump(uint32_t first, uint32_t second, uint32_t weight)
{
    uint32_t a = first & 255, b = second & 255, forward = (b - a) & 255;
    uint32_t rotation = forward < 128 || (forward == 128 && a > b)
                            ? a + (forward * weight >> 5)
                            : b + ((256 - forward) * (31 - weight) >> 5);
    return (sim_mix(first, second, weight) & ~255U) | (rotation & 255);
}

/* Both tables are piecewise linear and no true sines. The dreamcast-tests project fitted them. */
uint32_t sim_bump_sine(uint32_t index)
{
    static const uint16_t starts[32] = {
        0,    127,  238,  350,  454,  559,  655,  748,  836,  927,  1007,
        1086, 1158, 1230, 1295, 1352, 1416, 1495, 1558, 1622, 1678, 1735,
        1783, 1828, 1868, 1911, 1943, 1974, 1998, 2022, 2039, 2040,
    };
    return (starts[index / 8] + (32 - index / 8) / 2 * (index % 8)) / 8;
}

uint32_t sim_bump_cosine(uint32_t index)
{
    static const uint16_t starts[32] = {
        2040, 2039, 2022, 2006, 1982, 1959, 1927, 1892, 1852, 1815, 1767,
        1718, 1662, 1606, 1543, 1472, 1408, 1359, 1294, 1230, 1158, 1087,
        1007, 924,  836,  751,  655,  558,  454,  350,  239,  120,
    };
    return (starts[index / 8] - (index / 8 + 1) / 2 * (index % 8)) / 8;
}

uint32_t sim_light_bump(uint32_t texel, uint32_t light)
{
    uint32_t elevation = channel(texel, 8);
    uint32_t turn = (uint32_t)abs((int32_t)channel(texel, 0) - (int32_t)channel(light, 0));
    uint32_t in_quadrant = turn & 64 ? 63 - turn % 64 : turn % 64;
    int32_t side = (int32_t)((channel(light, 8) * sim_bump_cosine(elevation) >> 8) *
                                 sim_bump_cosine(4 * in_quadrant) >>
                             8);
    int32_t above =
        (int32_t)(channel(light, 24) + (channel(light, 16) * sim_bump_sine(elevation) >> 8));
    int32_t intensity = turn >= 64 && turn < 192 ? above - side : above + side;
    return saturate((uint32_t)sim_max(intensity, 0)) << ALPHA_SHIFT | ~ALPHA_MASK;
}

uint32_t sim_apply_environment(enum sim_environment environment, uint32_t texel, uint32_t base)
{
    if (environment == SIM_ENV_DECAL)
        return texel;
    uint32_t texel_alpha = up(texel >> ALPHA_SHIFT);
    uint32_t color = 0;
    FOR_RGB (shift) {
        uint32_t t = channel(texel, shift), b = channel(base, shift);
        color |= (environment == SIM_ENV_DECAL_ALPHA
                      ? (t * texel_alpha >> 8) + (b * (256 - texel_alpha) >> 8)
                      : t * b >> 8)
                 << shift;
    }
    if (environment == SIM_ENV_MODULATE_ALPHA)
        return color | saturate(texel_alpha * up(base >> ALPHA_SHIFT) >> 8) << ALPHA_SHIFT;
    return color | ((environment == SIM_ENV_MODULATE ? texel : base) & ALPHA_MASK);
}

uint32_t sim_add_offset(uint32_t color, uint32_t offset)
{
    uint32_t sum = color & ALPHA_MASK;
    FOR_RGB (shift)
        sum |= saturate(channel(color, shift) + channel(offset, shift)) << shift;
    return sum;
}

uint32_t sim_clamp_color(uint32_t color, uint32_t minimum, uint32_t maximum)
{
    uint32_t clamped = 0;
    FOR_ARGB (shift) {
        int32_t lowered = sim_min((int32_t)channel(color, shift), (int32_t)channel(maximum, shift));
        clamped |= (uint32_t)sim_max(lowered, (int32_t)channel(minimum, shift)) << shift;
    }
    return clamped;
}

double sim_fog_density(uint32_t fog_density)
{
    return channel(fog_density, 8) * fp_power_of_two((int8_t)channel(fog_density, 0) - 7);
}

uint32_t sim_look_up_fog(const uint32_t fog_table[128], uint32_t fog_density, double one_over_w)
{
    double position = fmin(fmax(one_over_w * sim_fog_density(fog_density), 1), 256 - 0x1p-16);
    uint32_t bits = sim_bits((float)position);
    uint32_t entry = fog_table[(bits >> 19) - 0x7F0], fraction = channel(bits, 11);
    return (channel(entry, 8) * (256 - fraction) + channel(entry, 0) * fraction) >> 8;
}

uint32_t sim_apply_fog(uint32_t color, uint32_t fog_color, uint32_t amount)
{
    uint32_t fogged = color & ALPHA_MASK;
    FOR_RGB (shift)
        fogged |= (channel(color, shift) * (256 - amount) + channel(fog_color, shift) * amount) >>
                  8 << shift;
    return fogged;
}

uint32_t sim_fade(uint32_t color, uint32_t amount)
{
    uint32_t faded = 0;
    FOR_ARGB (shift)
        faded |= channel(color, shift) * amount >> 8 << shift;
    return faded;
}

/* Each odd instruction is 256 less the even one before it. */
static uint32_t blend_factor(enum sim_blend_factor instruction, uint32_t other, uint32_t source,
                             uint32_t destination)
{
    const uint32_t operands[4] = { 0, other, source >> ALPHA_SHIFT, destination >> ALPHA_SHIFT };
    uint32_t factor = up(operands[instruction / 2]);
    return instruction % 2 ? 256 - factor : factor;
}

uint32_t sim_blend(uint32_t tsp, uint32_t source, uint32_t destination)
{
    uint32_t color = 0;
    FOR_ARGB (shift) {
        uint32_t s = channel(source, shift), d = channel(destination, shift);
        color |= saturate((s * blend_factor(TSP_SRC_INSTR(tsp), d, source, destination) >> 8) +
                          (d * blend_factor(TSP_DST_INSTR(tsp), s, source, destination) >> 8))
                 << shift;
    }
    return color;
}

uint32_t sim_dither(uint32_t x, uint32_t y)
{
    static const uint8_t matrix[4][4] = {
        { 5, 13, 7, 15 }, { 9, 1, 11, 3 }, { 6, 14, 4, 12 }, { 10, 2, 8, 0 }
    };
    return matrix[y % 4][x % 4];
}

uint32_t sim_pack_pixel(uint32_t fb_w_ctrl, uint32_t argb, uint32_t x, uint32_t y)
{
    uint32_t n = SIM_FIELD(fb_w_ctrl, 3, 1) ? sim_dither(x, y) : 0;
    uint32_t k = channel(fb_w_ctrl, 8), alpha = argb >> ALPHA_SHIFT;
    uint32_t rgb555 = texel_pack(TEXEL_ARGB1555, sim_add_offset(argb, n / 2 * 0x010101)) & 0x7FFF;
    switch (fb_w_ctrl & 7) {
    case PVRSIM_PACK_KRGB0555:
        return k >> 7 << 15 | rgb555;
    case PVRSIM_PACK_RGB565:
        return texel_pack(TEXEL_RGB565, sim_add_offset(argb, n / 2 * 0x010001 + n / 4 * 0x000100));
    case PVRSIM_PACK_ARGB4444:
        return saturate(alpha + n) >> 4 << 12 |
               (texel_pack(TEXEL_ARGB4444, sim_add_offset(argb, n * 0x010101)) & 0x0FFF);
    case PVRSIM_PACK_ARGB1555:
        return (uint32_t)(alpha >= channel(fb_w_ctrl, 16)) << 15 | rgb555;
    case PVRSIM_PACK_RGB888:
        return argb & ~ALPHA_MASK;
    case PVRSIM_PACK_KRGB0888:
        return k << ALPHA_SHIFT | (argb & ~ALPHA_MASK);
    default:
        return argb;
    }
}
