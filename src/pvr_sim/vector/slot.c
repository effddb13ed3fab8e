#include "pvr_sim/vector/slot.h"

#define KAPPA 0x3F15F612U

/* One plane of a plane_group, for a primitive in each lane. */
struct grid {
    vf32 a, b, c, scale, step;
    vf32 centre, spread; /* the accumulator at the tile's centre, and how far it strays from that */
};

struct setup {
    struct triangles t;
    float x, y;               /* of the tile's centre */
    float first_to_centre;    /* from where its first pixel is sampled */
    int32_t reach_x, reach_y; /* how many exponents the centre adds to a slope's */
    vu32 isp, tsp, tcw;
    vf32 u[3], v[3];
    vu32 base[3], offset[3];
    struct grid w;
    vi32 unusual;
};

INLINE vi32 has_bits(vu32 words, uint32_t bits)
{
    return (words & bits) != 0;
}

static void weigh_corners(const struct triangles *t, const vf32 values[3], struct plane *sum)
{
    const struct plane *terms = t->terms;
    *sum = (struct plane){
        add3(values[0] * terms[0].a, values[1] * terms[1].a, values[2] * terms[2].a),
        add3(values[0] * terms[0].b, values[1] * terms[1].b, values[2] * terms[2].b),
        add3(values[0] * terms[0].c, values[1] * terms[1].c, values[2] * terms[2].c)
    };
}

/* The chip's zero sums are positive, and the sign of a zero slope shows. */
INLINE vf32 coefficient(vf32 sum, vf32 inverse)
{
    return cut((vf32)((vi32)sum & (sum != 0)) * inverse, 16);
}

/* Working on the exponent field reads a zero as 2^-127 with its sign, just as the chip does. */
INLINE vf32 to_grid(vf32 value, vi32 field, vi32 shift)
{
    return (vf32)(((vi32)value & ~FLOAT_EXPONENT) | max_i(field + shift, splat(127 - 40)) << 23);
}

/* Half a tile each way, and a unit for each of three floors and 31 floored steps. */
INLINE vf32 spread_of(vf32 a, vf32 b, vf32 unit)
{
    return 17 * (magnitude(a) + magnitude(b)) + 36 * unit;
}

/* A lane whose accumulator, or its scale, might not be exact in a float becomes unusual. */
static void lay_on_grid(struct setup *setup, const struct plane *sum, vi32 fraction_bits,
                        struct grid *grid)
{
    vf32 a = coefficient(sum->a, setup->t.inverse), b = coefficient(sum->b, setup->t.inverse);
    vf32 c = coefficient(sum->c, setup->t.inverse);
    vi32 field_a = exponent_of(a) >> 23, field_b = exponent_of(b) >> 23,
         field_c = exponent_of(c) >> 23;
    vi32 unit = max_i(max_i(field_a + setup->reach_x, field_b + setup->reach_y), field_c) - 21;
    vi32 scale = max_i(unit + fraction_bits, splat(127 + FINEST_SCALE));
    a = to_grid(a, field_a, 127 - unit);
    b = to_grid(b, field_b, 127 - unit);
    c = floor_f(to_grid(c, field_c, 127 - unit));
    vf32 power = (vf32)((vu32)scale << 23);
    *grid = (struct grid){ a,
                           b,
                           c,
                           power,
                           floor_f(a) * power,
                           c + a * setup->x + b * setup->y,
                           spread_of(a, b, splat_f(1)) };
    setup->unusual |= (scale > 127 + 60) | (magnitude(grid->centre) + grid->spread >= 0x1p24F);
}

static void store_group(const struct grid *const planes[4], struct slot *slots, uint32_t group)
{
#define STORE_FIELD(field)                                                                  \
    scatter_fours(                                                                          \
        (vf32[]){ planes[0]->field, planes[1]->field, planes[2]->field, planes[3]->field }, \
        &slots->groups[group].field, sizeof *slots)
    STORE_FIELD(a);
    STORE_FIELD(b);
    STORE_FIELD(c);
    STORE_FIELD(scale);
    STORE_FIELD(step);
#undef STORE_FIELD
}

/*
 * Even a flat colour goes through the divide. That is within 1/20 of a level of the ratio of the
 * two accumulators, so a ratio that stays within 0.45 of the level all over the tile gives it.
 */
static vi32 stays_flat(const struct grid *w, const struct grid *color, vf32 level)
{
    vf32 scaled = level * w->scale;
    vf32 error = magnitude(color->centre * color->scale - scaled * w->centre) +
                 spread_of(color->a * color->scale - scaled * w->a,
                           color->b * color->scale - scaled * w->b, color->scale + scaled);
    return error < 0.45F * w->scale * (w->centre - w->spread);
}

/* Returns the lanes in which the colour is not the same all over the tile. */
static vi32 set_up_color(struct setup *setup, const vu32 argb[3], struct slot *slots,
                         uint32_t group)
{
    struct grid grids[4];
    const struct grid *planes[4];
    vi32 flat = (argb[0] == argb[2]) & (argb[1] == argb[2]);
    vu32 unlike_last =
        (argb[0] ^ argb[0] << 8) | (argb[1] ^ argb[1] << 8) | (argb[2] ^ argb[2] << 8);
    for (uint32_t i = 0; i < 4; i++) {
        planes[i] = &grids[i];
        if (i > 0 && !lane_bits(has_bits(unlike_last, 255U << 8 * i))) {
            planes[i] = planes[i - 1];
            continue;
        }
        vf32 values[3];
        UNROLLED for (uint32_t corner = 0; corner < 3; corner++) values[corner] =
            to_float((vi32)(argb[corner] >> 8 * i & 255)) * 0x1p-8F;
        struct plane sum;
        weigh_corners(&setup->t, values, &sum);
        lay_on_grid(setup, &sum, splat(8), &grids[i]);
        if (lane_bits(flat))
            flat &= stays_flat(&setup->w, &grids[i], values[2] * 256);
    }
    store_group(planes, slots, group);
    return ~flat;
}

INLINE vf32 mip_point(const struct setup *setup, const struct plane *sum)
{
    vf32 at_corner =
        add_within(add_within(sum->a * setup->t.x[0], sum->b * setup->t.y[0], 53), sum->c, 53);
    return (vf32)choose(has_bits(setup->isp, 1U << 20), (vu32)at_corner, (vu32)sum->c);
}

INLINE vf32 approximate_length(vf32 p, vf32 q)
{
    p = magnitude(p);
    q = magnitude(q);
    return sub(add(p, q), min_f(p, q) * sim_float(KAPPA));
}

static vf32 mip_constants(const struct setup *setup, const struct plane *u, const struct plane *v)
{
    const struct plane *w = &setup->t.sum;
    vf32 pw = mip_point(setup, w), pu = mip_point(setup, u), pv = mip_point(setup, v);
    vf32 m = max_f(approximate_length(pu * w->a - u->a * pw, pv * w->a - v->a * pw),
                   approximate_length(pu * w->b - u->b * pw, pv * w->b - v->b * pw)) *
             (setup->t.inverse * setup->t.inverse);
    vi32 quarters = (vi32)(setup->tsp >> 8 & 15);
    quarters |= (quarters == 0) & 4;
    vf32 quarter_width = (vf32)(((setup->tsp >> 3 & 7) + 128) << 23);
    return cut(m * (to_float(quarters) * quarter_width), 8);
}

/*
 * Whether the coordinate is inside texel `first` + n at every pixel n along x, or along y. The
 * divide is within 3 * 2^-15 of the ratio of the two accumulators.
 */
static vi32 steps_by_one_texel(const struct setup *setup, const struct grid *grid, bool along_x,
                               vi32 *first)
{
    const struct grid *w = &setup->w;
    vf32 w_centre = w->centre * w->scale, w_error = w->spread * w->scale;
    vf32 centre = grid->centre * grid->scale / w_centre;
    vf32 at_first = (centre - 256 * setup->first_to_centre) * 0x1p-8F;
    vf32 texel = floor_f(min_f(max_f(at_first, splat_f(-0x1p20F)), splat_f(0x1p20F)));
    *first = truncate_to_int(texel);

    vf32 per_pixel = grid->scale / w_centre, reach = magnitude(centre) + 17 * 256;
    vf32 error = spread_of(grid->a * per_pixel - (along_x ? 256.0F : 0),
                           grid->b * per_pixel - (along_x ? 0 : 256.0F), per_pixel) +
                 reach * (0x1.ap-14F + 1.1F * w_error / w_centre);
    return (w_centre > 0x1p-30F + 16 * w_error) & (w_centre < 0x1p30F) &
           (magnitude(at_first - texel - 0.5F) * 256 + error < 127.9F);
}

/* Returns the lanes' slot_flags. */
static vi32 set_up_texture(struct setup *setup, vi32 mipmapped, struct slot *slots)
{
    struct plane u_sum, v_sum;
    weigh_corners(&setup->t, setup->u, &u_sum);
    weigh_corners(&setup->t, setup->v, &v_sum);
    setup->unusual |= is_wild(setup->u[0], setup->u[1], setup->u[2]) |
                      is_wild(setup->v[0], setup->v[1], setup->v[2]);

    vi32 lu = (vi32)(setup->tsp >> 3 & 7) + 3, lv = (vi32)(setup->tsp & 7) + 3;
    struct grid u, v;
    lay_on_grid(setup, &u_sum, lu + 8, &u);
    lay_on_grid(setup, &v_sum, max_i(lv, lu & mipmapped) + 8, &v);
    store_group((const struct grid *[]){ &setup->w, &u, &v, &v }, slots, GROUP_TEXTURE);

    vi32 has_mip = (vi32)setup->tcw >> 31;
    if (lane_bits(has_mip)) {
        vf32 constants = mip_constants(setup, &u_sum, &v_sum);
        setup->unusual |= has_mip & (constants >= 0x1p60F);
        for (uint32_t lane = 0; lane < LANES; lane++)
            slots[lane].mip_constant = constants[lane];
    }
    vi32 flags = ((u.centre < u.spread) | (v.centre < v.spread)) & SLOT_NEGATIVE_UV;
    vi32 one_to_one = ~has_mip & ((setup->tsp >> 13 & 3) != SIM_FILTER_BILINEAR) &
                      ((setup->tsp >> 22 & 3) == SIM_FOG_OFF);
    if (!lane_bits(one_to_one))
        return flags;
    vi32 first_x, first_y;
    one_to_one &= steps_by_one_texel(setup, &u, true, &first_x) &
                  steps_by_one_texel(setup, &v, false, &first_y);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        slots[lane].first_texel[0] = first_x[lane];
        slots[lane].first_texel[1] = first_y[lane];
    }
    return flags | (one_to_one & SLOT_ONE_TO_ONE);
}

INLINE vu32 scale_rgb(vu32 argb, vu32 scale)
{
    return (argb & 0xFF000000) | ((argb & 0xFF00FF) * scale >> 8 & 0xFF00FF) |
           ((argb & 0xFF00) * scale >> 8 & 0xFF00);
}

/* As sim_shading_corners(), from where each corner's parameter set begins. */
static void read_attributes(struct setup *setup, const struct vertices *sets, vu32 shadow_scale)
{
    vi32 textured = has_bits(setup->isp, 1U << 25), packed_uv = has_bits(setup->isp, 1U << 22);
    vi32 has_offset = textured & has_bits(setup->isp, 1U << 24),
         gouraud = has_bits(setup->isp, 1U << 23);
    bool shadowed = lane_bits(shadow_scale != 256);
    for (uint32_t i = 3; i-- > 0;) {
        vf32 floats[4];
        gather_fours(sets->at[i], floats);
        const vu32 words[4] = { (vu32)floats[0], (vu32)floats[1], (vu32)floats[2],
                                (vu32)floats[3] };
        setup->u[i] = (vf32)(words[0] & ~(vu32)(packed_uv & 0xFFFF) & (vu32)textured);
        setup->v[i] = (vf32)(choose(packed_uv, words[0] << 16, words[1]) & (vu32)textured);
        vu32 base = choose(textured, choose(packed_uv, words[1], words[2]), words[0]);
        vu32 offset = choose(packed_uv, words[2], words[3]) & (vu32)has_offset;
        if (shadowed) {
            base = scale_rgb(base, shadow_scale);
            offset = scale_rgb(offset, shadow_scale);
        }
        setup->base[i] = i < 2 ? choose(gouraud, base, setup->base[2]) : base;
        setup->offset[i] = i < 2 ? choose(gouraud, offset, setup->offset[2]) : offset;
    }
}

/* Returns the lanes whose texture has levels. */
static vi32 read_primitives(const struct sim_frame *frame, const struct slot *slots, uint32_t count,
                            struct setup *setup)
{
    struct vertices vertices, sets;
    uint32_t isp[LANES], tsp[LANES], tcw[LANES], inside[LANES], mipmapped[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const struct slot *slot = &slots[lane < count ? lane : 0];
        struct sim_parameters parameters =
            sim_frame_parameters(frame, sim_frame_primitive(frame, slot->side / 2));
        locate_vertices(&parameters, lane, &vertices);
        UNROLLED for (uint32_t corner = 0; corner < 3; corner++) sets.at[corner][lane] =
            parameters.corners[corner] + 3 + (slot->side % 2 ? parameters.set_words : 0);
        isp[lane] = slot->material->isp;
        tsp[lane] = slot->material->tsp;
        tcw[lane] = slot->material->tcw;
        mipmapped[lane] = slot->material->texture.image.layout.mipmapped;
        inside[lane] = slot->side % 2;
    }
    setup->isp = load(isp);
    setup->tsp = load(tsp);
    setup->tcw = load(tcw);
    set_up_triangles(frame, &vertices, &setup->t);
    uint32_t scale = frame->cheap_shadow ? SIM_REGISTER(frame, FPU_SHAD_SCALE) & 255 : 256;
    read_attributes(setup, &sets, choose(load(inside) != 0, splat_u(scale), splat_u(256)));
    return load(mipmapped) != 0;
}

void set_up_slots(const struct sim_tile *tile, struct slot *slots, uint32_t count)
{
    struct setup setup;
    uint32_t x = tile->region->x + 16, y = tile->region->y + 16;
    setup.x = (float)x;
    setup.y = (float)y;
    setup.first_to_centre = SIM_REGISTER(tile->frame, HALF_OFFSET) & 2 ? 15.5F : 16;
    setup.reach_x = 31 - __builtin_clz(x);
    setup.reach_y = 31 - __builtin_clz(y);
    vi32 mipmapped = read_primitives(tile->frame, slots, count, &setup);
    vi32 supersampled = has_bits(setup.tsp, 1U << 12);
    setup.unusual = setup.t.wild | setup.t.flat | supersampled;
    lay_on_grid(&setup, &setup.t.sum, splat(0), &setup.w);

    vi32 textured = has_bits(setup.isp, 1U << 25), flags = { 0 };
    if (lane_bits(textured))
        flags |= set_up_texture(&setup, mipmapped, slots) & textured;
    else
        store_group((const struct grid *[]){ &setup.w, &setup.w, &setup.w, &setup.w }, slots,
                    GROUP_TEXTURE);

    vi32 uses_base = ~textured | has_bits(setup.tsp, 3U << 6);
    vi32 bump = (setup.tcw >> 27 & 7) == TEXEL_BUMP;
    vi32 adds_offset = textured & has_bits(setup.isp, 1U << 24) & ~bump;
    if (lane_bits(uses_base))
        flags |= set_up_color(&setup, setup.base, slots, GROUP_BASE) & uses_base & SLOT_BASE_VARIES;
    if (lane_bits(adds_offset))
        flags |= set_up_color(&setup, setup.offset, slots, GROUP_OFFSET) & adds_offset &
                 SLOT_OFFSET_VARIES;
    flags |= setup.unusual & SLOT_UNUSUAL;
    vi32 plain = ~has_bits((vu32)flags, SLOT_BASE_VARIES | SLOT_UNUSUAL) &
                 ~has_bits(setup.isp, 1U << 24) & ~bump;
    flags &= plain | ~SLOT_ONE_TO_ONE;
    for (uint32_t lane = 0; lane < count; lane++) {
        slots[lane].flags = (uint32_t)flags[lane];
        if (!slots[lane].material->decoded)
            slots[lane].flags &= ~(uint32_t)SLOT_ONE_TO_ONE;
        slots[lane].base = setup.base[2][lane];
        slots[lane].offset = setup.offset[2][lane];
    }
}
