/*
 * The way of a pixel through the TSP.
 *
 * The console shades only what the ISP found visible, in runs along a row. Each pixel goes through
 * a fixed pipeline: interpolation, texture, the environment that combines the two, offset colour,
 * clamp, fog and the trilinear fade. Supersampling does all that at four points and averages them.
 * Then come the alpha test and the blend unit, for opaque polygons too, into one of the tile's two
 * colour buffers.
 *
 * The model takes a pixel through all of it before the next, and keeps each stage's result in a
 * sim_sample, which is what the inspector shows.
 */
#include "pvr_sim/reference/shader.h"

#include "pvr_sim/kernels/tile.h"
#include "pvr_sim/reference/color.h"
#include "pvr_sim/reference/sampler.h"

struct shader {
    const struct sim_frame *frame;
    const struct sim_material *material;
    struct sim_planes planes;
    uint32_t bump_light;
};

static struct shader set_up(const struct sim_tile *tile, const struct sim_run *run)
{
    const struct sim_frame *frame = tile->frame;
    const struct sim_material *material = sim_frame_material(frame, run->side);
    struct sim_parameters parameters =
        sim_frame_parameters(frame, sim_frame_primitive(frame, run->side / 2));
    struct sim_triangle triangle =
        sim_setup_triangle(parameters.corners, SIM_REGISTER(frame, FPU_PERP_VAL));
    struct sim_shading_corners corners = sim_shading_corners(frame, run->side);
    /* A bump map's light is never interpolated. Without one, it gets the last that was used. */
    return (struct shader){
        .frame = frame,
        .material = material,
        .planes = sim_setup_planes(&triangle, &corners, material->isp, material->tsp),
        .bump_light = ISP_OFFSET(material->isp) ? corners.at[2].offset : tile->bump_light,
    };
}

static struct sim_scaled interpolate(const struct sim_accumulator *plane, uint32_t n,
                                     struct sim_scaled w)
{
    return sim_divide(sim_evaluate(plane, n), w);
}

static uint32_t interpolate_color(const struct sim_accumulator planes[4], uint32_t n,
                                  struct sim_scaled w)
{
    uint32_t color = 0;
    for (uint32_t i = 0; i < 4; i++)
        color |= sim_to_channel(interpolate(&planes[i], n, w)) << 8 * i;
    return color;
}

/* Vertex fog is the offset colour's alpha, so a polygon without that colour has none. */
static uint32_t apply_fog(const struct shader *shader, uint32_t color, uint32_t offset,
                          struct sim_plane_value one_over_w)
{
    const struct sim_frame *frame = shader->frame;
    enum sim_fog_mode mode = TSP_FOG_CTRL(shader->material->tsp);
    if (mode == SIM_FOG_VERTEX && sim_adds_offset(shader->material))
        return sim_apply_fog(color, SIM_REGISTER(frame, FOG_COL_VERT), offset >> 24);
    if (mode == SIM_FOG_VERTEX || mode == SIM_FOG_OFF)
        return color;
    uint32_t fog = sim_look_up_fog(
        &SIM_REGISTER(frame, FOG_TABLE), SIM_REGISTER(frame, FOG_DENSITY),
        one_over_w.mantissa * fp_power_of_two(one_over_w.exponent - (SIM_PLANE_BITS - 1)));
    return mode == SIM_FOG_TABLE ? sim_apply_fog(color, SIM_REGISTER(frame, FOG_COL_RAM), fog)
                                 : fog << 24 | FOG_COL_RGB(SIM_REGISTER(frame, FOG_COL_RAM));
}

static uint32_t shade_point(const struct shader *shader,
                            const struct sim_accumulator planes[SIM_PLANE_COUNT], uint32_t n,
                            struct sim_sample *sample)
{
    const struct sim_frame *frame = shader->frame;
    const struct sim_material *material = shader->material;
    uint32_t tsp = material->tsp;
    struct sim_plane_value one_over_w = sim_evaluate(&planes[SIM_PLANE_W], n);
    struct sim_scaled w = sim_divisor(one_over_w);

    *sample = (struct sim_sample){ .tsp = tsp, .tcw = material->tcw };
    sample->base =
        interpolate_color(planes + SIM_PLANE_BASE, n, w) | (TSP_USE_ALPHA(tsp) ? 0 : SIM_OPAQUE);
    uint32_t color = sample->base;
    if (ISP_TEXTURE(material->isp)) {
        sim_choose_level(material, shader->planes.mip_constant, w, sample);
        sim_sample_texture(frame, material, interpolate(&planes[SIM_PLANE_U], n, w),
                           interpolate(&planes[SIM_PLANE_V], n, w), sample);
        if (sim_is_bump(material))
            sample->texel = sim_light_bump(sample->texel, shader->bump_light);
        if (material->opaque_texels)
            sample->texel |= SIM_OPAQUE;
        color = sim_apply_environment(TSP_ENV(tsp), sample->texel, color);
    }
    if (sim_adds_offset(material)) {
        sample->offset = interpolate_color(planes + SIM_PLANE_OFFSET, n, w);
        color = sim_add_offset(color, sample->offset);
    }
    if (TSP_COLOR_CLAMP(tsp))
        color = sim_clamp_color(color, SIM_REGISTER(frame, FOG_CLAMP_MIN),
                                SIM_REGISTER(frame, FOG_CLAMP_MAX));
    color = apply_fog(shader, color, sample->offset, one_over_w);

    if (TCW_MIP(material->tcw) && TSP_FILTER(tsp) == SIM_FILTER_TRILINEAR_A)
        return sim_fade(color, 256 - sample->level_fraction);
    if (TCW_MIP(material->tcw) && TSP_FILTER(tsp) == SIM_FILTER_TRILINEAR_B)
        return sim_fade(color, sample->level_fraction);
    return color;
}

/* The alpha test replaces alpha, and a pixel that fails still goes through the blend unit. */
static bool finish_pixel(struct sim_tile *tile, uint32_t pixel, uint32_t flags,
                         struct sim_sample *sample)
{
    uint32_t tsp = sample->tsp, color = sample->shaded;
    /* A fault of the chip's, which sim_sticks_alpha() sets off for the rest of the tile. */
    if (tile->alpha_stuck && color < SIM_OPAQUE)
        color &= ~SIM_OPAQUE;
    bool passed = true;
    if (flags & SIM_PASS_ALPHA_TEST) {
        passed = color >> 24 >= SIM_SETTING(tile->frame, PT_ALPHA_REF, ALPHA);
        color = passed ? color | SIM_OPAQUE : color & ~SIM_OPAQUE;
        tile->passed.rows[pixel / SIM_TILE] |= (uint32_t)passed << pixel % SIM_TILE;
    }
    uint32_t *destination = (TSP_DST_SELECT(tsp) ? tile->secondary : tile->primary) + pixel;
    sample->before = *destination;
    /* From the second buffer to itself, nothing is written. */
    if (!TSP_SRC_SELECT(tsp) || !TSP_DST_SELECT(tsp))
        *destination =
            sim_blend(tsp, TSP_SRC_SELECT(tsp) ? tile->secondary[pixel] : color, *destination);
    sample->after = *destination;
    return passed;
}

static void shade_run(struct sim_tile *tile, const struct shader *shader, const struct sim_run *run,
                      uint32_t flags)
{
    assert(sim_run_is_valid(run));
    uint32_t points = TSP_SUPER_SAMPLE(shader->material->tsp) ? 4 : 1;
    struct sim_accumulator planes[4][SIM_PLANE_COUNT];
    for (uint32_t point = 0; point < points; point++) {
        struct sim_run_origin origin = {
            .x = tile->region->x + run->origin,
            .y = tile->region->y + run->row,
            .centred = SIM_SETTING(tile->frame, HALF_OFFSET, TSP),
            .supersampled = points > 1,
            .right = point % 2,
            .down = point / 2,
        };
        for (uint32_t plane = 0; plane < SIM_PLANE_COUNT; plane++)
            planes[point][plane] = sim_begin_run(&shader->planes.of[plane], &origin);
    }
    for (uint32_t column = run->column; column < run->column + run->length; column++) {
        struct sim_sample sample;
        uint32_t colors[4];
        /* Backwards, so that the sample is left with the usual point's values. */
        for (uint32_t point = points; point-- > 0;)
            colors[point] = shade_point(shader, planes[point], column - run->origin, &sample);
        sample.shaded = points == 1 ? colors[0]
                                    : sim_average(sim_average(colors[0], colors[1]),
                                                  sim_average(colors[2], colors[3]));
        sample.inside_volume = run->side % 2;
        uint32_t pixel = run->row * SIM_TILE + column;
        bool passed = finish_pixel(tile, pixel, flags, &sample);
        if (tile->probe)
            tile->probe->shaded(tile->probe, tile, pixel, run->side / 2, &sample, passed);
    }
}

void sim_shade_runs(struct sim_tile *tile, const struct sim_run *runs, uint32_t count,
                    uint32_t flags)
{
    struct shader shader;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || runs[i].side != runs[i - 1].side)
            shader = set_up(tile, &runs[i]);
        shade_run(tile, &shader, &runs[i], flags);
    }
}
