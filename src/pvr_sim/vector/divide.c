/* The perspective divide: planes floored to 16 bits, times a reciprocal from the chip's table. */
#include "pvr_sim/reference/planes.h"
#include "pvr_sim/vector/batch.h"

/* With 1/w in this range, nothing below overflows or underflows. */
#define LEAST_DIVISOR FLOAT_FIELD(-30)
#define GREATEST_DIVISOR FLOAT_FIELD(30)

INLINE vf32 reciprocals(vi32 bits, vu32 segments)
{
    vu32 fall = (vu32)((vu16)(segments & 511) * (vu16)(bits >> 8 & 63));
    vu32 mantissas = ((segments >> 9 << 6) - 1 - fall) >> 7;
    return (vf32)((mantissas << 8) + (252U << 23) - (vu32)(bits & FLOAT_EXPONENT));
}

bool divide_w(struct batch *batch)
{
    const uint32_t *table = sim_reciprocal_table();
    vi32 known = splat(FLOAT_FIELD(0)), least = known, greatest = known;
    vf32 known_w = reciprocals(known, splat_u(table[0]));
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vi32 bits = (vi32)cut(batch->planes[GROUP_TEXTURE][PLANE_W][i], 16);
        /* A polygon that faces the screen has one value all over. */
        if (lane_bits(bits == known) != ALL_LANE_BITS) {
            known = bits;
            least = min_i(least, bits);
            greatest = max_i(greatest, bits);
            known_w = reciprocals(bits, look_up(table, (vu32)bits >> 14 & 511));
        }
        batch->w[i] = known_w;
    }
    return !lane_bits((least < LEAST_DIVISOR) | (greatest > GREATEST_DIVISOR));
}

/* For negative values too, and with the quotient floored to the chip's 17 bits. */
INLINE vf32 divide_exactly(vf32 values, vf32 w)
{
    vf32 floored = cut((vf32)((vi32)values + ((vi32)values >> 31 & 255)), 16);
    vf32 rounder = (vf32)exponent_of(floored) * ((vf32)exponent_of(w) * 0x1.8p8F);
    return multiply_add(floored, w, rounder) - rounder;
}

bool divide_uv(struct batch *batch)
{
    /* Below this, the bits that the quotient lacks are ones that the sampler drops. */
    int32_t limit = batch->material->texture.bilinear ? FLOAT_FIELD(19) : FLOAT_FIELD(24);
    const vf32 *u_plane = batch->planes[GROUP_TEXTURE][PLANE_U],
               *v_plane = batch->planes[GROUP_TEXTURE][PLANE_V];
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vf32 u = cut(u_plane[i], 16) * batch->w[i], v = cut(v_plane[i], 16) * batch->w[i];
        if (__builtin_expect(lane_bits((vi32)u | (vi32)v | (vi32)(limit - 1 - (vu32)max_f(u, v))),
                             0)) {
            u = divide_exactly(u_plane[i], batch->w[i]);
            v = divide_exactly(v_plane[i], batch->w[i]);
            if (lane_bits(max_f(magnitude(u), magnitude(v)) >= 0x1p30F))
                return false;
        }
        batch->u[i] = floor_to_int(u);
        batch->v[i] = floor_to_int(v);
    }
    return true;
}

void divide_color(const struct batch *batch, uint32_t group, vu32 *colors)
{
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vu32 color = { 0 };
        UNROLLED for (uint32_t plane = 0; plane < 4; plane++)
        {
            vf32 level =
                multiply_add(cut(batch->planes[group][plane][i], 16), batch->w[i], splat_f(0.5F));
            color |= (vu32)floor_to_int(min_f(max_f(level, splat_f(0)), splat_f(255))) << 8 * plane;
        }
        colors[i] = color;
    }
}
