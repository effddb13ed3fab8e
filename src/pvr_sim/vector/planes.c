/* As sim_setup_planes() and the grids of sim_begin_run(), for a primitive in each lane. */
#include "pvr_sim/vector/planes.h"

#include "pvr_sim/reference/color.h"

#define HALF_TILE (SIM_TILE / 2)

/* No pixel is sampled farther from the tile's centre; the extra one covers rounding here. */
#define FROM_CENTRE (SIM_TILE / 2.0F + 1)

/*
 * An accumulator is short of its plane by under a unit for each floor: three at the run's start and
 * one for each of 31 steps. Two more cover rounding here. Supersampling takes twice as many steps.
 */
#define FLOORS (3 + (SIM_TILE - 1) + 2.0F)

/*
 * How far the divide may be from the true ratio of two accumulators, as a fraction of it. Cutting
 * the numerator, the table and cutting the quotient may each lose 2^-15; the rest is for rounding.
 */
#define DIVIDE_ERROR (3.25F / (1 << (SIM_PLANE_BITS - 1)))

/* A coefficient is raised to 2 to this power, in units. Times any x or y, that is under 1. */
#define LEAST_COEFFICIENT (-40)

/* Up to 2 to this power, a unit times a whole accumulator and any w is still a float. */
#define COARSEST_SCALE (FP_GREATEST_EXPONENT - FP_BITS - W_EXPONENT - SIM_PLANE_BITS)

/* The same for a mip constant, times any w squared. */
#define GREATEST_MIP_CONSTANT (FP_GREATEST_EXPONENT - 2 * W_EXPONENT - 1)

/* One plane of a plane_group, for a primitive in each lane. */
struct grid {
    vf32 a, b, c, scale, step;
    vf32 centre, spread; /* the accumulator at the tile's centre, and how far it strays from that */
};

struct setup {
    struct triangles t;
    float x, y;            /* of the tile's centre */
    float first_to_centre; /* from where its first pixel is sampled */
    int32_t lg_x, lg_y;    /* how many exponents the centre adds to a slope's */
    vu32 isp, tsp, tcw;
    vf32 u[3], v[3];
    vu32 base[3], offset[3];
    struct grid w;
    vi32 supersampled;
    vf32 floors; /* FLOORS, or twice that if supersampled */
    vi32 unusual;
};

INLINE vi32 has_bits(vu32 words, uint32_t bits)
{
    return (words & bits) != 0;
}

INLINE void weigh_corners(const struct triangles *t, const vf32 values[3], struct plane *sum)
{
    const struct plane *terms = t->terms;
    *sum = (struct plane){
        add3(values[0] * terms[0].a, values[1] * terms[1].a, values[2] * terms[2].a),
        add3(values[0] * terms[0].b, values[1] * terms[1].b, values[2] * terms[2].b),
        add3(values[0] * terms[0].c, values[1] * terms[1].c, values[2] * terms[2].c)
    };
}

/* The sign of a zero slope shows. */
INLINE vf32 coefficient(vf32 sum, vf32 inverse)
{
    return cut(without_negative_zero(sum) * inverse, SIM_PLANE_BITS);
}

INLINE vi32 field_of(vf32 value)
{
    return exponent_of(value) >> FRACTION_BITS;
}

/* Working on the exponent field reads a zero as 2^-127 with its sign, just as the chip does. */
INLINE vf32 to_grid(vf32 value, vi32 unit_field)
{
    vi32 field = max_i(field_of(value) - unit_field, splat(LEAST_COEFFICIENT)) + FP_BIAS;
    return (vf32)(((vi32)value & ~EXPONENT_BITS) | field << FRACTION_BITS);
}

/* How far a plane with these slopes strays from its value at the centre, with `error` besides. */
INLINE vf32 spread_of(vf32 a, vf32 b, vf32 error)
{
    return FROM_CENTRE * (magnitude(a) + magnitude(b)) + error;
}

/* A lane whose accumulator, or its scale, might not be exact in a float becomes unusual. */
static void lay_on_grid(struct setup *setup, const struct plane *sum, vf32 at_last_corner,
                        vi32 fraction_bits, struct grid *grid)
{
    vf32 a = coefficient(sum->a, setup->t.inverse), b = coefficient(sum->b, setup->t.inverse);
    vf32 c = coefficient(sum->c, setup->t.inverse);
    if (lane_bits(setup->t.flat))
        flatten(&setup->t, cut(at_last_corner * mean_z(&setup->t), SIM_PLANE_BITS), &a, &b, &c);
    vi32 unit = max_i(max_i(field_of(a) + setup->lg_x, field_of(b) + setup->lg_y), field_of(c)) -
                SIM_GRID_BITS;
    vi32 scale = max_i(unit + fraction_bits, splat(FP_BIAS + FINEST_SCALE));
    grid->a = to_grid(a, unit);
    grid->b = to_grid(b, unit);
    grid->c = floor_f(to_grid(c, unit));
    grid->scale = (vf32)((vu32)scale << FRACTION_BITS);
    grid->step = floor_f(grid->a) * grid->scale;
    if (lane_bits(setup->supersampled)) {
        vf32 step = 2 * floor_f(grid->a * 0.5F) * grid->scale;
        grid->step = (vf32)choose(setup->supersampled, (vu32)step, (vu32)grid->step);
        grid->c = (vf32)choose(setup->supersampled, (vu32)to_grid(c, unit), (vu32)grid->c);
        /* The sign of c + b / 2 depends on which is larger, and to_grid() may have hidden that. */
        setup->unusual |=
            setup->supersampled & (b != 0) & (field_of(b) - unit < LEAST_COEFFICIENT + 2);
    }
    grid->centre = grid->c + grid->a * setup->x + grid->b * setup->y;
    grid->spread = spread_of(grid->a, grid->b, setup->floors);
    setup->unusual |= (scale > FP_BIAS + COARSEST_SCALE) |
                      (magnitude(grid->centre) + grid->spread >= (float)(1 << FP_BITS));
}

static void store_group(const struct grid *const grids[4], struct tile_planes *planes,
                        uint32_t group)
{
#define STORE_FIELD(field)                                                                        \
    scatter_fours((vf32[]){ grids[0]->field, grids[1]->field, grids[2]->field, grids[3]->field }, \
                  &planes->groups[group].field, sizeof *planes)
    STORE_FIELD(a);
    STORE_FIELD(b);
    STORE_FIELD(c);
    STORE_FIELD(scale);
    STORE_FIELD(step);
#undef STORE_FIELD
}

/*
 * Even a flat colour goes through the divide. It comes out as it went in if the ratio of the two
 * accumulators stays so near its level, all over the tile, that the divide cannot round it away.
 */
static vi32 stays_flat(const struct setup *setup, const struct grid *color, vf32 level)
{
    const float near_enough = 0.5F - 2 * 256 * DIVIDE_ERROR;
    const struct grid *w = &setup->w;
    vf32 scaled = level * w->scale;
    vf32 error =
        magnitude(color->centre * color->scale - scaled * w->centre) +
        spread_of(color->a * color->scale - scaled * w->a, color->b * color->scale - scaled * w->b,
                  setup->floors * (color->scale + scaled));
    vf32 least_w = w->scale * (w->centre - w->spread);
    return (error < near_enough * least_w) & (least_w > 1.0F / (1 << W_EXPONENT));
}

/* Returns the lanes in which the colour is not the same all over the tile. */
static vi32 set_up_color(struct setup *setup, const vu32 argb[3], struct tile_planes *planes,
                         uint32_t group)
{
    struct grid grids[4];
    const struct grid *channels[4];
    vi32 flat = (argb[0] == argb[2]) & (argb[1] == argb[2]);
    vu32 unlike_last =
        (argb[0] ^ argb[0] << 8) | (argb[1] ^ argb[1] << 8) | (argb[2] ^ argb[2] << 8);
    for (uint32_t i = 0; i < 4; i++) {
        channels[i] = &grids[i];
        if (i > 0 && !lane_bits(has_bits(unlike_last, 255U << 8 * i))) {
            channels[i] = channels[i - 1];
            continue;
        }
        vf32 values[3];
        UNROLLED
        for (uint32_t corner = 0; corner < 3; corner++)
            values[corner] = to_float((vi32)(argb[corner] >> 8 * i & 255)) * (1.0F / 256);
        struct plane sum;
        weigh_corners(&setup->t, values, &sum);
        lay_on_grid(setup, &sum, values[2], splat(8), &grids[i]);
        if (lane_bits(flat))
            flat &= stays_flat(setup, &grids[i], values[2] * 256);
    }
    store_group(channels, planes, group);
    return ~flat;
}

INLINE vf32 mip_point(const struct setup *setup, const struct plane *sum)
{
    vf32 at_corner =
        add_within(add_within(sum->a * setup->t.x[0], sum->b * setup->t.y[0], SIM_MIP_LOST_GAP),
                   sum->c, SIM_MIP_LOST_GAP);
    return (vf32)choose(has_bits(setup->isp, SIM_MASK(ISP_DCALC_CTRL)), (vu32)at_corner,
                        (vu32)sum->c);
}

INLINE vf32 approximate_length(vf32 p, vf32 q)
{
    p = magnitude(p);
    q = magnitude(q);
    return sub(add(p, q), min_f(p, q) * SIM_KAPPA);
}

INLINE vi32 log2_width(const struct setup *setup)
{
    return (vi32)SIM_GET(TSP_U_SIZE, setup->tsp) + (int32_t)TSP_LOG2_WIDTH(0);
}

INLINE vi32 log2_height(const struct setup *setup)
{
    return (vi32)SIM_GET(TSP_V_SIZE, setup->tsp) + (int32_t)TSP_LOG2_HEIGHT(0);
}

static vf32 mip_constants(const struct setup *setup, const struct plane *u, const struct plane *v)
{
    const struct plane *w = &setup->t.sum;
    vf32 pw = mip_point(setup, w), pu = mip_point(setup, u), pv = mip_point(setup, v);
    vf32 m = max_f(approximate_length(pu * w->a - u->a * pw, pv * w->a - v->a * pw),
                   approximate_length(pu * w->b - u->b * pw, pv * w->b - v->b * pw)) *
             (setup->t.inverse * setup->t.inverse);
    vi32 quarters = (vi32)SIM_GET(TSP_MIP_D, setup->tsp);
    quarters |= (quarters == 0) & SIM_MIP_D_ONE;
    vf32 width = (vf32)((log2_width(setup) + FP_BIAS) << FRACTION_BITS);
    return cut(m * (to_float(quarters) * width * (1.0F / SIM_MIP_D_ONE)), SIM_MIP_BITS);
}

/*
 * Whether the coordinate is inside texel `first` + n at every pixel n along x, or along y. It is
 * compared with a plane that has exactly that slope, and all that can part the two is added up.
 */
static vi32 steps_by_one_texel(const struct setup *setup, const struct grid *grid, bool along_x,
                               vi32 *first)
{
    /* 1/w may stray by a 16th, which moves w by no more than 1.1 times as much. */
    const float w_steadiness = 16, w_effect = 1.1F;
    const float texel = SIM_SUBTEXELS, rounding = 0.1F;
    const float far = 1 << 20; /* beyond every texture, and near enough to be an integer */
    const struct grid *w = &setup->w;
    vf32 w_centre = w->centre * w->scale, w_error = w->spread * w->scale;
    vf32 centre = grid->centre * grid->scale / w_centre;
    vf32 at_first = centre * (1 / texel) - setup->first_to_centre;
    vf32 whole = floor_f(min_f(max_f(at_first, splat_f(-far)), splat_f(far)));
    *first = truncate_to_int(whole);

    vf32 per_unit = grid->scale / w_centre, largest = magnitude(centre) + FROM_CENTRE * texel;
    vf32 error = spread_of(grid->a * per_unit - (along_x ? texel : 0),
                           grid->b * per_unit - (along_x ? 0 : texel), FLOORS * per_unit) +
                 largest * (DIVIDE_ERROR + w_effect * w_error / w_centre);
    return (w_centre > 1.0F / (1 << W_EXPONENT) + w_steadiness * w_error) &
           (w_centre < (float)(1 << W_EXPONENT)) &
           (magnitude(at_first - whole - 0.5F) * texel + error < texel / 2 - rounding);
}

/* Returns the lanes' planes_flags. */
static vi32 set_up_texture(struct setup *setup, vi32 mipmapped, struct tile_planes *planes)
{
    struct plane u_sum, v_sum;
    weigh_corners(&setup->t, setup->u, &u_sum);
    weigh_corners(&setup->t, setup->v, &v_sum);
    setup->unusual |= is_wild(setup->u[0], setup->u[1], setup->u[2]) |
                      is_wild(setup->v[0], setup->v[1], setup->v[2]);

    vi32 lu = log2_width(setup), lv = log2_height(setup);
    struct grid u, v;
    lay_on_grid(setup, &u_sum, setup->u[2], lu + SIM_SUBTEXEL_BITS, &u);
    lay_on_grid(setup, &v_sum, setup->v[2], max_i(lv, lu & mipmapped) + SIM_SUBTEXEL_BITS, &v);
    store_group((const struct grid *[]){ &setup->w, &u, &v, &v }, planes, GROUP_TEXTURE);

    vi32 has_mip = has_bits(setup->tcw, 1U << TCW_MIP_SHIFT);
    if (lane_bits(has_mip)) {
        vf32 constants = mip_constants(setup, &u_sum, &v_sum);
        setup->unusual |= has_mip & ((setup->t.det == 0) |
                                     (exponent_of(constants) >= POWER_BITS(GREATEST_MIP_CONSTANT)));
        for (uint32_t lane = 0; lane < LANES; lane++)
            planes[lane].mip_constant = constants[lane];
    }
    vi32 flags = ((u.centre < u.spread) | (v.centre < v.spread)) & PLANES_NEGATIVE_UV;
    vi32 one_to_one = ~has_mip & ~setup->supersampled &
                      (SIM_GET(TSP_FILTER, setup->tsp) != SIM_FILTER_BILINEAR) &
                      (SIM_GET(TSP_FOG_CTRL, setup->tsp) == SIM_FOG_OFF);
    if (!lane_bits(one_to_one))
        return flags;
    vi32 first_x, first_y;
    one_to_one &= steps_by_one_texel(setup, &u, true, &first_x) &
                  steps_by_one_texel(setup, &v, false, &first_y);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        planes[lane].first_texel[0] = first_x[lane];
        planes[lane].first_texel[1] = first_y[lane];
    }
    return flags | (one_to_one & PLANES_ONE_TO_ONE);
}

INLINE vu32 scale_rgb(vu32 argb, vu32 scale)
{
    return (argb & 0xFF000000) | ((argb & 0xFF00FF) * scale >> 8 & 0xFF00FF) |
           ((argb & 0xFF00) * scale >> 8 & 0xFF00);
}

/* As sim_shading_corners(), from where each corner's parameter set begins. */
static void read_attributes(struct setup *setup, const struct vertices *sets, vu32 shadow_scale)
{
    vi32 textured = has_bits(setup->isp, SIM_MASK(ISP_TEXTURE)),
         packed_uv = has_bits(setup->isp, SIM_MASK(ISP_UV16));
    vi32 has_offset = textured & has_bits(setup->isp, SIM_MASK(ISP_OFFSET)),
         gouraud = has_bits(setup->isp, SIM_MASK(ISP_GOURAUD));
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
static vi32 read_primitives(const struct sim_frame *frame, const struct tile_planes *planes,
                            uint32_t count, struct setup *setup)
{
    struct vertices vertices, sets;
    uint32_t isp[LANES], tsp[LANES], tcw[LANES], inside[LANES], mipmapped[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const struct tile_planes *own = &planes[lane < count ? lane : 0];
        struct sim_parameters parameters =
            sim_frame_parameters(frame, sim_frame_primitive(frame, own->side / 2));
        locate_vertices(&parameters, lane, &vertices);
        UNROLLED
        for (uint32_t corner = 0; corner < 3; corner++)
            sets.at[corner][lane] =
                parameters.corners[corner] + 3 + (own->side % 2 ? parameters.set_words : 0);
        isp[lane] = own->material->isp;
        tsp[lane] = own->material->tsp;
        tcw[lane] = own->material->tcw;
        mipmapped[lane] = own->material->texture.image.layout.mipmapped;
        inside[lane] = own->side % 2;
    }
    setup->isp = load(isp);
    setup->tsp = load(tsp);
    setup->tcw = load(tcw);
    sim_set_up_triangles(frame, &vertices, &setup->t);
    uint32_t scale = frame->cheap_shadow ? SIM_SETTING(frame, FPU_SHAD_SCALE, FACTOR) : 256;
    read_attributes(setup, &sets, choose(load(inside) != 0, splat_u(scale), splat_u(256)));
    return load(mipmapped) != 0;
}

/* Where uses_base_alpha() is false, alpha becomes a copy of red, and needs no plane of its own. */
static void ignore_unused_alpha(struct setup *setup, vi32 textured)
{
    vi32 used = has_bits(setup->tsp, SIM_MASK(TSP_USE_ALPHA)) &
                (~textured | ((vi32)SIM_GET(TSP_ENV, setup->tsp) >= SIM_ENV_DECAL_ALPHA));
    UNROLLED
    for (uint32_t i = 0; i < 3; i++)
        setup->base[i] =
            choose(used, setup->base[i],
                   (setup->base[i] & ~SIM_OPAQUE) | (setup->base[i] << 8 & SIM_OPAQUE));
}

void sim_set_up_planes(const struct sim_tile *tile, struct tile_planes *planes, uint32_t count)
{
    assert(count >= 1 && count <= LANES);
    struct setup setup;
    uint32_t x = tile->region->x + HALF_TILE, y = tile->region->y + HALF_TILE;
    setup.x = (float)x;
    setup.y = (float)y;
    setup.first_to_centre = 0.5F * (float)(SIM_TILE - SIM_SETTING(tile->frame, HALF_OFFSET, TSP));
    setup.lg_x = 31 - __builtin_clz(x);
    setup.lg_y = 31 - __builtin_clz(y);
    vi32 mipmapped = read_primitives(tile->frame, planes, count, &setup);
    setup.supersampled = has_bits(setup.tsp, SIM_MASK(TSP_SUPER_SAMPLE));
    setup.floors = FLOORS * to_float(1 - setup.supersampled);
    setup.unusual = setup.t.wild;
    lay_on_grid(&setup, &setup.t.sum, splat_f(1), splat(0), &setup.w);

    vi32 textured = has_bits(setup.isp, SIM_MASK(ISP_TEXTURE)), flags = { 0 };
    if (lane_bits(textured))
        flags |= set_up_texture(&setup, mipmapped, planes) & textured;
    else
        store_group((const struct grid *[]){ &setup.w, &setup.w, &setup.w, &setup.w }, planes,
                    GROUP_TEXTURE);

    vi32 uses_base = ~textured | has_bits(setup.tsp, SIM_MASK(TSP_ENV));
    vu32 format = setup.tcw >> TCW_FORMAT_SHIFT & TCW_FORMAT(UINT32_MAX);
    vi32 bump = format == TEXEL_BUMP;
    vi32 adds_offset = textured & has_bits(setup.isp, SIM_MASK(ISP_OFFSET)) & ~bump;
    ignore_unused_alpha(&setup, textured);
    if (lane_bits(uses_base))
        flags |=
            set_up_color(&setup, setup.base, planes, GROUP_BASE) & uses_base & PLANES_BASE_VARIES;
    if (lane_bits(adds_offset))
        flags |= set_up_color(&setup, setup.offset, planes, GROUP_OFFSET) & adds_offset &
                 PLANES_OFFSET_VARIES;
    flags |= setup.unusual & PLANES_UNUSUAL;
    vi32 plain = ~has_bits((vu32)flags, PLANES_BASE_VARIES | PLANES_UNUSUAL) &
                 ~has_bits(setup.isp, SIM_MASK(ISP_OFFSET)) & ~bump;
    flags &= plain | ~PLANES_ONE_TO_ONE;
    for (uint32_t lane = 0; lane < count; lane++) {
        planes[lane].flags = (uint32_t)flags[lane];
        if (!planes[lane].material->decoded)
            planes[lane].flags &= ~(uint32_t)PLANES_ONE_TO_ONE;
        planes[lane].base = setup.base[2][lane];
        planes[lane].offset = setup.offset[2][lane];
    }
}
