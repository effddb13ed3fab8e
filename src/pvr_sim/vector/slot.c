#include "pvr_sim/vector/slot.h"

#define KAPPA 0x3F15F612U

struct sums {
    qf32 a, b, c;
};

/* The tile's centre, and how many exponents its coordinates add to a slope's. */
struct place {
    float x, y;
    int32_t reach_x, reach_y;
};

INLINE qf32 weigh(const qf32 values[3], qf32 terms)
{
    return q_add3(values[0] * SPREAD(terms, 0), values[1] * SPREAD(terms, 1),
                  values[2] * SPREAD(terms, 2));
}

INLINE struct sums weigh_corners(const struct triangle *t, const qf32 values[3])
{
    return (struct sums){ weigh(values, t->a), weigh(values, t->b), weigh(values, t->c) };
}

/* Working on the exponent field reads a zero as 2^-127 with its sign, just as the chip does. */
INLINE qf32 to_grid(qf32 coefficient, qi32 largest)
{
    qi32 field =
        q_max_i((q_exponent(coefficient) >> 23) - largest + 127 + 21, (qi32){ 0 } + 127 - 40);
    return (qf32)(((qi32)coefficient & ~FLOAT_EXPONENT) | field << 23);
}

INLINE qf32 at_centre(const struct plane_group *group, const struct place *place)
{
    return group->c + group->a * place->x + group->b * place->y;
}

/* How far the accumulator can stray from its value at the centre, floors and all. */
INLINE qf32 spread_of(qf32 a, qf32 b, qf32 unit)
{
    return 17 * (q_abs(a) + q_abs(b)) + 48 * unit;
}

/* False if the accumulator, or its scale, might not be exact in a float. */
INLINE bool lay_on_grid(struct sums sums, qf32 inverse, qi32 fraction_bits,
                        const struct place *place, struct plane_group *group)
{
    qf32 a = q_cut(q_positive_zero(sums.a) * inverse, 16),
         b = q_cut(q_positive_zero(sums.b) * inverse, 16);
    qf32 c = q_cut(q_positive_zero(sums.c) * inverse, 16);
    qi32 largest = q_max_i(
        q_max_i((q_exponent(a) >> 23) + place->reach_x, (q_exponent(b) >> 23) + place->reach_y),
        q_exponent(c) >> 23);
    qi32 scale = q_max_i(largest - 21 + fraction_bits, (qi32){ 0 } + 127 + FINEST_SCALE);
    group->a = to_grid(a, largest);
    group->b = to_grid(b, largest);
    group->c = q_floor(to_grid(c, largest));
    group->scale = (qf32)((scale & 255) << 23);
    group->step = q_floor(group->a) * group->scale;
    qf32 bound = q_abs(at_centre(group, place)) + spread_of(group->a, group->b, q_splat(1));
    return !q_bits((scale > 127 + 60) | (bound >= 0x1p24F));
}

INLINE qf32 channels_of(uint32_t argb)
{
#if defined(__AVX2__)
    return q_float((qi32)_mm_cvtepu8_epi32(_mm_cvtsi32_si128((int32_t)argb)));
#else
    return q_float((qi32){ argb & 255, argb >> 8 & 255, argb >> 16 & 255, argb >> 24 });
#endif
}

/*
 * Even a flat colour goes through the divide. That is within 1/20 of a level of the ratio of the
 * two accumulators, so a ratio that stays within 0.45 of the colour all over the tile gives that
 * colour.
 */
INLINE bool stays_flat(const struct slot *slot, const struct plane_group *color, qf32 levels,
                       const struct place *place)
{
    const struct plane_group *w = &slot->groups[GROUP_TEXTURE];
    qf32 w_scale = SPREAD(w->scale, LANE_W),
         w_centre = SPREAD(at_centre(w, place), LANE_W) * w_scale;
    qf32 w_a = SPREAD(w->a, LANE_W) * w_scale, w_b = SPREAD(w->b, LANE_W) * w_scale;
    qf32 error = q_abs(at_centre(color, place) * color->scale - levels * w_centre) +
                 spread_of(color->a * color->scale - levels * w_a,
                           color->b * color->scale - levels * w_b, color->scale + levels * w_scale);
    return q_bits(error < 0.45F * (w_centre - spread_of(w_a, w_b, w_scale))) == 15;
}

INLINE bool set_up_color(struct slot *slot, uint32_t group, const uint32_t argb[3],
                         const struct triangle *t, qf32 inverse, const struct place *place)
{
    qf32 values[3];
    for (uint32_t i = 0; i < 3; i++)
        values[i] = channels_of(argb[i]) * 0x1p-8F;
    if (!lay_on_grid(weigh_corners(t, values), inverse, (qi32){ 8, 8, 8, 8 }, place,
                     &slot->groups[group]))
        return false;
    slot->colors[group] = argb[2];
    slot->varies[group] = argb[0] != argb[2] || argb[1] != argb[2] ||
                          !stays_flat(slot, &slot->groups[group], values[2] * 256, place);
    return true;
}

static bool set_up_mip(struct slot *slot, const struct triangle *t, struct sums sums, qf32 inverse)
{
    const struct sim_material *material = slot->material;
    qf32 p = sums.c;
    if (ISP_DCALC_CTRL(material->isp))
        p = q_add_within(q_add_within(sums.a * SPREAD(t->x, 0), sums.b * SPREAD(t->y, 0), 53), p,
                         53);
    /* For u and v along x, then along y. */
    qf32 change = q_abs(PICK(p, 1, 2, 1, 2) * MIX(sums.a, sums.b, 0, 0, 4, 4) -
                        MIX(sums.a, sums.b, 1, 2, 5, 6) * SPREAD(p, LANE_W));
    qf32 other = PICK(change, 1, 0, 3, 2);
    qf32 length = q_sub(q_add(change, other), q_min(change, other) * sim_float(KAPPA));
    float m = (q_max(length, PICK(length, 2, 3, 0, 1)) * (inverse * inverse))[0];
    uint32_t quarters = TSP_MIP_D(material->tsp) ? TSP_MIP_D(material->tsp) : 4;
    slot->mip_constant =
        q_cut(q_splat(m * (float)(quarters << TSP_LOG2_WIDTH(material->tsp) >> 2)), 8)[0];
    return slot->mip_constant < 0x1p60F;
}

INLINE bool set_up_texture(struct slot *slot, const struct sim_shading_corners *corners,
                           const struct triangle *t, qf32 inverse, const struct place *place)
{
    const struct sim_material *material = slot->material;
    qf32 values[3];
    for (uint32_t i = 0; i < 3; i++)
        values[i] = (qf32)(qi32){ FLOAT_FIELD(0), (int32_t)corners->at[i].u,
                                  (int32_t)corners->at[i].v, FLOAT_FIELD(0) };
    if (q_bits(q_max_i(q_max_i(q_exponent(values[0]), q_exponent(values[1])),
                       q_exponent(values[2])) >= TAME_LIMIT))
        return false;
    struct sums sums = weigh_corners(t, values);
    sums.c = MIX(sums.c, t->sums, 6, 1, 2, 6); /* 1/w has an order of its own */

    int32_t lu = (int32_t)TSP_LOG2_WIDTH(material->tsp),
            lv = (int32_t)TSP_LOG2_HEIGHT(material->tsp);
    if (material->texture.image.layout.mipmapped && lv < lu)
        lv = lu;
    return lay_on_grid(sums, inverse, (qi32){ 0, lu + 8, lv + 8, 0 }, place,
                       &slot->groups[GROUP_TEXTURE]) &&
           (!TCW_MIP(material->tcw) || set_up_mip(slot, t, sums, inverse));
}

INLINE bool set_up_planes(const struct sim_tile *tile, const struct sim_run *run, struct slot *slot)
{
    const struct sim_frame *frame = tile->frame;
    const struct sim_material *material = slot->material;
    struct sim_parameters parameters =
        sim_frame_parameters(frame, sim_frame_primitive(frame, run->primitive));
    struct triangle t;
    if (TSP_SUPER_SAMPLE(material->tsp) || !set_up_triangle(&parameters, &t) ||
        is_within(t.sums[3], SIM_REGISTER(frame, FPU_PERP_VAL)))
        return false;

    uint32_t x = tile->region->x + 16, y = tile->region->y + 16;
    struct place place = { (float)x, (float)y, 31 - __builtin_clz(x), 31 - __builtin_clz(y) };
    qf32 inverse = 1 / SPREAD(t.sums, 3);
    struct sim_shading_corners corners = sim_shading_corners(frame, run->primitive, run->inside);
    if (!set_up_texture(slot, &corners, &t, inverse, &place))
        return false;

    slot->varies[GROUP_BASE] = slot->varies[GROUP_OFFSET] = false;
    slot->colors[GROUP_BASE] = 0;
    slot->groups[GROUP_BASE] = (struct plane_group){ 0 };
    slot->colors[GROUP_OFFSET] = corners.at[2].offset;
    if ((!ISP_TEXTURE(material->isp) || TSP_ENV(material->tsp) != SIM_ENV_DECAL) &&
        !set_up_color(slot, GROUP_BASE,
                      (uint32_t[]){ corners.at[0].base, corners.at[1].base, corners.at[2].base },
                      &t, inverse, &place))
        return false;
    return !sim_adds_offset(material) ||
           set_up_color(
               slot, GROUP_OFFSET,
               (uint32_t[]){ corners.at[0].offset, corners.at[1].offset, corners.at[2].offset }, &t,
               inverse, &place);
}

void set_up_slot(const struct sim_tile *tile, const struct sim_run *run, struct slot *slot)
{
    slot->material = sim_frame_material(tile->frame, run->primitive, run->inside);
    slot->tame = set_up_planes(tile, run, slot);
}
