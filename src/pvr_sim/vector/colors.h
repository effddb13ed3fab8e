/* The colour arithmetic that more than one stage uses, as reference/color.c does it. */
#ifndef PVR_SIM_VECTOR_COLORS_H
#define PVR_SIM_VECTOR_COLORS_H

#include "pvr_sim/reference/color.h"
#include "pvr_sim/vector/lanes.h"

/* A colour's channels in 16-bit lanes, where an 8-bit one can be multiplied by up to 256. */
struct channels {
    vu16 blue_red, green_alpha;
};

INLINE struct channels split(vu32 colors)
{
    return (struct channels){ (vu16)colors & 255, (vu16)colors >> 8 };
}

/* From the high byte of each lane. */
INLINE vu32 join_products(vu16 blue_red, vu16 green_alpha)
{
    return (vu32)(blue_red >> 8 | (green_alpha & 0xFF00));
}

INLINE vu16 in_both_halves(vu32 values)
{
    return (vu16)(values | values << 16);
}

INLINE vu16 alpha_in_both_halves(vu32 colors)
{
#if defined(__AVX2__)
    /* Byte 3 of the word into each low byte; an index with its top bit set gives zero. */
    return (vu16)_mm256_shuffle_epi8(
        (native_int)colors, (native_int)(LANE_NUMBERS % 4 * 0x40004 + (int32_t)0x80038003));
#else
    return in_both_halves(colors >> 24);
#endif
}

INLINE vu32 scale_channels(vu32 colors, struct channels factors)
{
    struct channels c = split(colors);
    return join_products(c.blue_red * factors.blue_red, c.green_alpha * factors.green_alpha);
}

INLINE struct channels same_factor(vu16 factor)
{
    return (struct channels){ factor, factor };
}

/* Lets 255 stand for one. */
INLINE vu16 up(vu16 values)
{
    return values - (vu16)(values == 255);
}

INLINE vu16 mix(vu16 first, vu16 second, vu16 weight)
{
    return first + (vu16)((vi16)((second - first) * weight) >> SIM_WEIGHT_BITS);
}

/* The filter's texels: at the top left and right, then at the bottom. */
struct taps {
    vu32 at[4];
};

INLINE vu32 filter_taps(struct taps taps, vu32 weight_u, vu32 weight_v)
{
    vu16 wu = in_both_halves(weight_u), wv = in_both_halves(weight_v);
    struct channels a = split(taps.at[0]), b = split(taps.at[1]);
    struct channels c = split(taps.at[2]), d = split(taps.at[3]);
    vu16 blue_red = mix(mix(a.blue_red, b.blue_red, wu), mix(c.blue_red, d.blue_red, wu), wv);
    vu16 green_alpha =
        mix(mix(a.green_alpha, b.green_alpha, wu), mix(c.green_alpha, d.green_alpha, wu), wv);
    return (vu32)(blue_red | green_alpha << 8);
}

/* Only alpha takes 255 for one, and 256 * 256 would not fit a lane. */
INLINE vu32 modulate(vu32 texels, vu32 base)
{
    const vu16 full_alpha = (vu16)splat_u(0x00FFFFFF);
    struct channels t = split(texels), b = split(base);
    vu16 base_full = (vu16)(b.green_alpha == full_alpha);
    vu16 texel_full = (vu16)(t.green_alpha == full_alpha) & ~base_full;
    return join_products(t.blue_red * b.blue_red,
                         (t.green_alpha - texel_full) * (b.green_alpha - base_full));
}

INLINE vu32 weigh(vu32 colors, enum sim_blend_factor instruction, vu32 other, vu32 source,
                  vu32 destination)
{
    if (instruction == SIM_BLEND_ZERO)
        return splat_u(0);
    if (instruction == SIM_BLEND_ONE)
        return colors;
    struct channels factors;
    if (instruction < SIM_BLEND_SOURCE_ALPHA) {
        factors = split(other);
        factors = (struct channels){ up(factors.blue_red), up(factors.green_alpha) };
    } else {
        factors = same_factor(up(alpha_in_both_halves(
            instruction < SIM_BLEND_DESTINATION_ALPHA ? source : destination)));
    }
    if (instruction % 2)
        factors = (struct channels){ 256 - factors.blue_red, 256 - factors.green_alpha };
    return scale_channels(colors, factors);
}

INLINE void blend_lanes(uint32_t *pixels, vi32 lanes, vu32 source,
                        enum sim_blend_factor source_factor,
                        enum sim_blend_factor destination_factor)
{
    vu32 destination = load(pixels);
    vu32 blended = weigh(source, source_factor, destination, source, destination);
    if (destination_factor != SIM_BLEND_ZERO)
        blended = add_bytes_saturated(
            blended, weigh(destination, destination_factor, source, source, destination));
    store(pixels, choose(lanes, blended, destination));
}

#endif
