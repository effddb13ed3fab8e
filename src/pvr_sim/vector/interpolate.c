/* The planes' values at each pixel, floored to 16 bits and multiplied by the table's reciprocal. */
#include "pvr_sim/reference/planes.h"
#include "pvr_sim/vector/batch.h"

/* With 1/w in this range, nothing below overflows or underflows. */
#define LEAST_DIVISOR FLOAT_FIELD(-30)
#define GREATEST_DIVISOR FLOAT_FIELD(30)

#define SIXTEEN_BITS (~255)

INLINE vf32 plane_values(const struct batch *batch, const struct chunk *chunk, uint32_t group,
                         uint32_t lane)
{
    const float *starts = (const float *)&chunk->starts[group];
    const float *steps = (const float *)&chunk->slot->groups[group].step;
    return multiply_add(batch->shapes[chunk->length].steps, splat_f(steps[lane]),
                        splat_f(starts[lane]));
}

INLINE vf32 reciprocals(vi32 bits, vu32 segments)
{
    vu32 fall = (vu32)((vu16)(segments & 511) * (vu16)(bits >> 8 & 63));
    vu32 mantissas = ((segments >> 9 << 6) - 1 - fall) >> 7;
    return (vf32)((mantissas << 8) + (252U << 23) - (vu32)(bits & FLOAT_EXPONENT));
}

bool interpolate_w(struct batch *batch)
{
    const uint32_t *table = sim_reciprocal_table();
    vi32 outside = { 0 }, known = splat(FLOAT_FIELD(0));
    vf32 known_w = reciprocals(known, splat_u(table[0]));
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vi32 bits =
            (vi32)plane_values(batch, &batch->chunks[i], GROUP_TEXTURE, LANE_W) & SIXTEEN_BITS;
        batch->one_over_w[i] = (vf32)bits;
        /* A polygon that faces the screen has one value all over. */
        if (lane_bits(bits == known) != ALL_LANE_BITS) {
            outside |= (bits < LEAST_DIVISOR) | (bits > GREATEST_DIVISOR);
            known = bits;
            known_w = reciprocals(bits, look_up(table, (vu32)bits >> 14 & 511));
        }
        batch->w[i] = known_w;
    }
    return !lane_bits(outside);
}

/* Every rule of the divide: negative values, the accumulator's -1, and a quotient of 17 bits. */
static bool divide_exactly(vf32 values, float scale, vf32 w, vi32 *fixed)
{
    vi32 bits =
        choose_i(values == -scale, splat(FLOAT_SIGN | FLOAT_FIELD(FINEST_SCALE)), (vi32)values);
    bits = (bits + (bits >> 31 & 255)) & SIXTEEN_BITS;
    vf32 unit = (vf32)(bits & FLOAT_EXPONENT) * (vf32)((vi32)w & FLOAT_EXPONENT) * 0x1p-15F;
    vf32 rounder = unit * 0x1.8p23F;
    vf32 quotient = multiply_add((vf32)bits, w, rounder) - rounder;
    if (lane_bits(((vi32)quotient & INT32_MAX) >= FLOAT_FIELD(30)))
        return false;
    *fixed = floor_to_int(quotient);
    return true;
}

bool interpolate_uv(struct batch *batch)
{
    /* Below this, the bits that the quotient lacks are ones that the sampler drops. */
    int32_t limit = batch->material->texture.bilinear ? FLOAT_FIELD(19) : FLOAT_FIELD(24);
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        const struct chunk *chunk = &batch->chunks[i];
        vf32 u_plane = plane_values(batch, chunk, GROUP_TEXTURE, LANE_U);
        vf32 v_plane = plane_values(batch, chunk, GROUP_TEXTURE, LANE_V);
        vf32 u = (vf32)((vi32)u_plane & SIXTEEN_BITS) * batch->w[i];
        vf32 v = (vf32)((vi32)v_plane & SIXTEEN_BITS) * batch->w[i];
        if (!lane_bits((vi32)u | (vi32)v | ((vi32)max_f(u, v) > limit - 1))) {
            batch->u[i] = floor_to_int(u);
            batch->v[i] = floor_to_int(v);
            continue;
        }
        qf32 scale = chunk->slot->groups[GROUP_TEXTURE].scale;
        if (!divide_exactly(u_plane, scale[LANE_U], batch->w[i], &batch->u[i]) ||
            !divide_exactly(v_plane, scale[LANE_V], batch->w[i], &batch->v[i]))
            return false;
    }
    return true;
}

void interpolate_color(const struct batch *batch, uint32_t group, vu32 *colors)
{
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        const struct chunk *chunk = &batch->chunks[i];
        if (!chunk->slot->varies[group]) {
            colors[i] = splat_u(chunk->slot->colors[group]);
            continue;
        }
        vu32 color = { 0 };
#pragma GCC unroll 4
        for (uint32_t lane = 0; lane < 4; lane++) {
            vf32 values = (vf32)((vi32)plane_values(batch, chunk, group, lane) & SIXTEEN_BITS);
            vf32 level = multiply_add(values, batch->w[i], splat_f(0.5F));
            color |= (vu32)floor_to_int(min_f(max_f(level, splat_f(0)), splat_f(255))) << 8 * lane;
        }
        colors[i] = color;
    }
}
