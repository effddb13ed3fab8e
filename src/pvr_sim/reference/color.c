/*
 * Colour, from the filter to the frame buffer, in the order that a pixel meets it.
 *
 * After the perspective divide the console works in 8-bit integers. It divides by 256 where 255
 * would be right, and truncates at every step, so modulating by white darkens by a level. Only in
 * alpha and in blend factors does it take 255 for one. Nothing is premultiplied.
 *
 * The model does the same, a channel at a time.
 */
#include "pvr_sim/reference/color.h"

#include "pvr_sim/reference/arithmetic.h"

#include <pthread.h>
#include <stdlib.h>

/* The sine tables have straight pieces of this many indices, in as many parts of a level. */
#define PIECE 8U
#define PIECES (256 / PIECE)

#define ALPHA_SHIFT 24U

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare the name */
#define FOR_RGB(shift) for (uint32_t shift = 0; shift < ALPHA_SHIFT; shift += 8)
#define FOR_ARGB(shift) for (uint32_t shift = 0; shift <= ALPHA_SHIFT; shift += 8)
/* NOLINTEND(bugprone-macro-parentheses) */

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
    assert(weight < SIM_WEIGHT_ONE);
    uint32_t color = 0;
    FOR_ARGB (shift) {
        uint32_t sum =
            channel(first, shift) * (SIM_WEIGHT_ONE - weight) + channel(second, shift) * weight;
        color |= sum >> SIM_WEIGHT_BITS << shift;
    }
    return color;
}

/* Going backwards, the chip starts from the second and inverts the weight's bits: a step short. */
uint32_t sim_mix_bump(uint32_t first, uint32_t second, uint32_t weight)
{
    const uint32_t turn = 4 * SIM_QUARTER_TURN;
    uint32_t a = channel(first, SIM_BUMP_ROTATION), b = channel(second, SIM_BUMP_ROTATION);
    uint32_t forward = (b - a) % turn, inverted = SIM_WEIGHT_ONE - 1 - weight;
    uint32_t rotation = forward < turn / 2 || (forward == turn / 2 && a > b)
                            ? a + (forward * weight >> SIM_WEIGHT_BITS)
                            : b + ((turn - forward) * inverted >> SIM_WEIGHT_BITS);
    return (sim_mix(first, second, weight) & ~255U) | rotation % turn;
}

/* Both tables are piecewise linear and no true sines. The dreamcast-tests project fitted them. */
uint32_t sim_bump_sine(uint32_t index)
{
    static const uint16_t starts[PIECES] = {
        0,    127,  238,  350,  454,  559,  655,  748,  836,  927,  1007,
        1086, 1158, 1230, 1295, 1352, 1416, 1495, 1558, 1622, 1678, 1735,
        1783, 1828, 1868, 1911, 1943, 1974, 1998, 2022, 2039, 2040,
    };
    assert(index < PIECES * PIECE);
    uint32_t piece = index / PIECE, slope = (PIECES - piece) / 2;
    return (starts[piece] + slope * (index % PIECE)) / PIECE;
}

uint32_t sim_bump_cosine(uint32_t index)
{
    static const uint16_t starts[PIECES] = {
        2040, 2039, 2022, 2006, 1982, 1959, 1927, 1892, 1852, 1815, 1767,
        1718, 1662, 1606, 1543, 1472, 1408, 1359, 1294, 1230, 1158, 1087,
        1007, 924,  836,  751,  655,  558,  454,  350,  239,  120,
    };
    assert(index < PIECES * PIECE);
    uint32_t piece = index / PIECE, slope = (piece + 1) / 2;
    return (starts[piece] - slope * (index % PIECE)) / PIECE;
}

static uint32_t bump_table[PIECES * PIECE];

static void build_bump_table(void)
{
    for (uint32_t i = 0; i < PIECES * PIECE; i++)
        bump_table[i] = sim_bump_sine(i) | sim_bump_cosine(i) << 8;
}

const uint32_t *sim_bump_table(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_bump_table);
    return bump_table;
}

/* K1 + K2 * sin(elevation) + K3 * cos(elevation) * cos(rotation - Q) */
uint32_t sim_light_bump(uint32_t texel, uint32_t light)
{
    uint32_t elevation = channel(texel, SIM_BUMP_ELEVATION);
    uint32_t angle = (uint32_t)abs((int32_t)channel(texel, SIM_BUMP_ROTATION) -
                                   (int32_t)channel(light, SIM_LIGHT_Q));
    uint32_t quadrant = angle / SIM_QUARTER_TURN;
    uint32_t folded = (quadrant % 2 ? ~angle : angle) % SIM_QUARTER_TURN;
    uint32_t side = (channel(light, SIM_LIGHT_K3) * sim_bump_cosine(elevation) >> 8) *
                        sim_bump_cosine(folded * (256 / SIM_QUARTER_TURN)) >>
                    8;
    uint32_t above = channel(light, SIM_LIGHT_K1) +
                     (channel(light, SIM_LIGHT_K2) * sim_bump_sine(elevation) >> 8);
    bool faces_away = quadrant == 1 || quadrant == 2;
    uint32_t intensity = !faces_away    ? saturate(above + side)
                         : above > side ? saturate(above - side)
                                        : 0;
    return intensity << ALPHA_SHIFT | ~SIM_OPAQUE;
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
    return color | ((environment == SIM_ENV_MODULATE ? texel : base) & SIM_OPAQUE);
}

uint32_t sim_add_offset(uint32_t color, uint32_t offset)
{
    uint32_t sum = color & SIM_OPAQUE;
    FOR_RGB (shift)
        sum |= saturate(channel(color, shift) + channel(offset, shift)) << shift;
    return sum;
}

/* Where the limits cross, the minimum wins. */
uint32_t sim_clamp_color(uint32_t color, uint32_t minimum, uint32_t maximum)
{
    uint32_t clamped = 0;
    FOR_ARGB (shift) {
        int32_t lowered = sim_min((int32_t)channel(color, shift), (int32_t)channel(maximum, shift));
        clamped |= (uint32_t)sim_max(lowered, (int32_t)channel(minimum, shift)) << shift;
    }
    return clamped;
}

/* The mantissa has one bit before its point, and seven after. */
double sim_fog_density(uint32_t fog_density)
{
    return FOG_DENSITY_MANTISSA(fog_density) / 128.0 *
           fp_power_of_two((int8_t)FOG_DENSITY_EXPONENT(fog_density));
}

/* An entry holds the fog at both its ends, the far one above, so the next entry is not read. */
uint32_t sim_look_up_fog(const uint32_t fog_table[SIM_FOG_ENTRIES], uint32_t fog_density,
                         double one_over_w)
{
    double position = fmin(fmax(one_over_w * sim_fog_density(fog_density), 1), SIM_FOG_GREATEST);
    uint32_t bits = sim_bits((float)position) - sim_bits(1);
    assert(bits >> SIM_FOG_INDEX_SHIFT < SIM_FOG_ENTRIES);
    uint32_t entry = fog_table[bits >> SIM_FOG_INDEX_SHIFT];
    uint32_t fraction = channel(bits, SIM_FOG_FRACTION_SHIFT);
    return (channel(entry, 8) * (256 - fraction) + channel(entry, 0) * fraction) >> 8;
}

/* Even the thickest fog leaves a trace of the colour. */
uint32_t sim_apply_fog(uint32_t color, uint32_t fog_color, uint32_t amount)
{
    assert(amount <= 255);
    uint32_t fogged = color & SIM_OPAQUE;
    FOR_RGB (shift)
        fogged |= (channel(color, shift) * (256 - amount) + channel(fog_color, shift) * amount) >>
                  8 << shift;
    return fogged;
}

uint32_t sim_fade(uint32_t color, uint32_t amount)
{
    assert(amount <= 256);
    uint32_t faded = 0;
    FOR_ARGB (shift)
        faded |= channel(color, shift) * amount >> 8 << shift;
    return faded;
}

/* Each odd instruction is 256 less the even one before it. */
static uint32_t blend_factor(enum sim_blend_factor instruction, uint32_t other, uint32_t source,
                             uint32_t destination)
{
    assert(instruction <= SIM_BLEND_INVERSE_DESTINATION_ALPHA);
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

static uint32_t dither(uint32_t argb, uint32_t amounts)
{
    uint32_t sum = 0;
    FOR_ARGB (shift)
        sum |= saturate(channel(argb, shift) + channel(amounts, shift)) << shift;
    return sum;
}

/* Packing only drops low bits. The wide modes drop none, and are never dithered. */
uint32_t sim_pack_pixel(uint32_t fb_w_ctrl, uint32_t argb, uint32_t x, uint32_t y)
{
    pvrsim_pack_mode mode = FB_W_CTRL_PACK_MODE(fb_w_ctrl);
    uint32_t amount = FB_W_CTRL_DITHER(fb_w_ctrl) ? sim_dither(x, y) : 0;
    uint32_t dithered = dither(argb, sim_dither_argb(mode, amount));
    uint32_t k = FB_W_CTRL_KVAL(fb_w_ctrl) << ALPHA_SHIFT;
    bool reaches_threshold = argb >> ALPHA_SHIFT >= FB_W_CTRL_ALPHA_THRESHOLD(fb_w_ctrl);
    switch (mode) {
    case PVRSIM_PACK_KRGB0555:
        return texel_pack(TEXEL_ARGB1555, k | (dithered & ~SIM_OPAQUE));
    case PVRSIM_PACK_RGB565:
        return texel_pack(TEXEL_RGB565, dithered);
    case PVRSIM_PACK_ARGB4444:
        return texel_pack(TEXEL_ARGB4444, dithered);
    case PVRSIM_PACK_ARGB1555:
        return texel_pack(TEXEL_ARGB1555,
                          reaches_threshold ? dithered | SIM_OPAQUE : dithered & ~SIM_OPAQUE);
    case PVRSIM_PACK_RGB888:
        return argb & ~SIM_OPAQUE;
    case PVRSIM_PACK_KRGB0888:
        return k | (argb & ~SIM_OPAQUE);
    default:
        return argb;
    }
}
