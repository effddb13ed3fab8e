/* The perspective divide: planes floored to 16 bits, times a reciprocal from the chip's table. */
#include "pvr_sim/reference/planes.h"
#include "pvr_sim/vector/batch.h"

/* Where the parts of a 16-bit mantissa lie in a float. */
#define ALONG_SHIFT (FP_BITS - SIM_PLANE_BITS)
#define SEGMENT_SHIFT (ALONG_SHIFT + SIM_ALONG_BITS)

/* As sim_reciprocal(). The mantissa's leading one, from 1/2 up, adds 1 to the exponent's field. */
INLINE vf32 reciprocals(vi32 bits, vu32 segments)
{
    vu32 slopes = segments & ((1U << SIM_SLOPE_BITS) - 1);
    vu32 fall = (vu32)((vu16)slopes * (vu16)(bits >> ALONG_SHIFT & ((1 << SIM_ALONG_BITS) - 1)));
    vu32 mantissas =
        ((segments >> SIM_SLOPE_BITS << SIM_ALONG_BITS) - 1 - fall) >> (SIM_ALONG_BITS + 1);
    return (vf32)((mantissas << ALONG_SHIFT) + (POWER_BITS(0) + POWER_BITS(-2)) -
                  (vu32)(bits & EXPONENT_BITS));
}

bool sim_divide_w(struct batch *batch)
{
    const uint32_t *table = sim_reciprocal_table();
    const vf32 *values = batch->values[GROUP_TEXTURE][SIM_PLANE_W];
    const uint32_t count = batch->count;
    vi32 *indices = batch->top;
    vi32 least = splat(INT32_MAX), greatest = splat(0), first = splat(((const vi32 *)values)[0][0]);
    vi32 differences = { 0 };
    for (uint32_t i = 0; i < count; i++) {
        vi32 bits = (vi32)values[i];
        least = min_i(least, bits);
        greatest = max_i(greatest, bits);
        indices[i] = bits >> SEGMENT_SHIFT & ((1 << SIM_SEGMENT_BITS) - 1);
        differences |= bits ^ first;
    }
    if (lane_bits((least < POWER_BITS(-W_EXPONENT)) | (greatest > POWER_BITS(W_EXPONENT))))
        return false;

    /* Polygons that face the screen often have one value all over. */
    if (!lane_bits(differences >> ALONG_SHIFT != 0)) {
        vf32 w = reciprocals(first, splat_u(table[indices[0][0]]));
        for (uint32_t i = 0; i < count; i++)
            batch->w[i] = w;
        return true;
    }
    for (uint32_t i = 0; i < count; i++) {
        GATHER(segments, table + ((const lane_word *)&indices[i])[lane]);
        batch->w[i] = reciprocals((vi32)values[i], segments);
    }
    return true;
}

/*
 * For negative values too, and with the quotient floored to the chip's 17 bits. Adding a number
 * whose last bit is the quotient's last does that; the half keeps a negative sum in its exponent.
 */
INLINE vf32 divide_exactly(vf32 values, vf32 w)
{
    const int32_t dropped = (1 << ALONG_SHIFT) - 1;
    vf32 floored = cut((vf32)((vi32)values + ((vi32)values >> 31 & dropped)), SIM_PLANE_BITS);
    vf32 rounder =
        (vf32)exponent_of(floored) * ((vf32)exponent_of(w) * (1.5F * (1 << ALONG_SHIFT)));
    return multiply_add(floored, w, rounder) - rounder;
}

bool sim_divide_uv(struct batch *batch)
{
    /* The sampler has room to add to a coordinate below this. */
    const float greatest = 1 << 30;

    /* Below this, the bits that the chip's quotient lacks are ones that the sampler drops. */
    int32_t dropped = SIM_SUBTEXEL_BITS - (batch->material->texture.bilinear ? SIM_WEIGHT_BITS : 0);
    int32_t limit = POWER_BITS(SIM_PLANE_BITS + dropped);
    const vf32 *u_plane = batch->values[GROUP_TEXTURE][SIM_PLANE_U],
               *v_plane = batch->values[GROUP_TEXTURE][SIM_PLANE_V];
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vf32 u = cut(u_plane[i], SIM_PLANE_BITS) * batch->w[i],
             v = cut(v_plane[i], SIM_PLANE_BITS) * batch->w[i];
        if (__builtin_expect(lane_bits((vi32)u | (vi32)v | (vi32)(limit - 1 - (vu32)max_f(u, v))),
                             0)) {
            u = divide_exactly(u_plane[i], batch->w[i]);
            v = divide_exactly(v_plane[i], batch->w[i]);
            if (lane_bits(max_f(magnitude(u), magnitude(v)) >= greatest))
                return false;
        }
        batch->u[i] = floor_to_int(u);
        batch->v[i] = floor_to_int(v);
    }
    return true;
}

INLINE void divide_channels(const struct batch *batch, uint32_t group, uint32_t channels,
                            vu32 *colors)
{
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vu32 color = { 0 };
        UNROLLED
        for (uint32_t channel = 0; channel < channels; channel++) {
            vf32 level = multiply_add(cut(batch->values[group][channel][i], SIM_PLANE_BITS),
                                      batch->w[i], splat_f(0.5F));
            color |= (vu32)floor_to_int(min_f(max_f(level, splat_f(0)), splat_f(255)))
                     << 8 * channel;
        }
        colors[i] = color;
    }
}

void sim_divide_color(const struct batch *batch, uint32_t group, bool with_alpha, vu32 *colors)
{
    if (with_alpha)
        divide_channels(batch, group, 4, colors);
    else
        divide_channels(batch, group, 3, colors);
}
