#include "check/vertices.h"

#include "check/alpha.h"
#include "check/describe.h"
#include "check/uv_box.h"

#include <math.h>

/* A quotient has 16 or 17 significant bits. */
#define MAX_EXACT_TEXEL 65536.0F

static inline uint32_t vertex_alpha_kinds(const struct sim_draw *draw,
                                          const struct sim_parameters *parameters)
{
    uint32_t kinds = alpha_kind(sim_attributes_at(parameters, 2, 0).base);
    /* Flat shading takes the third corner's colour, and a sprite has no other. */
    if (!ISP_GOURAUD(draw->isp) || draw->kind == SIM_DRAW_SPRITE)
        return kinds;
    return kinds | alpha_kind(sim_attributes_at(parameters, 0, 0).base) |
           alpha_kind(sim_attributes_at(parameters, 1, 0).base);
}

/* A polygon whose source is the second buffer has no use for its own colour. */
static bool passes_vertex_alpha(const struct sim_draw *draw)
{
    return !TSP_SRC_SELECT(draw->tsp[0]) && TSP_USE_ALPHA(draw->tsp[0]) &&
           (!ISP_TEXTURE(draw->isp) || TSP_ENV(draw->tsp[0]) >= SIM_ENV_DECAL_ALPHA);
}

bool vertices_are_transparent(const struct sim_scene *scene, const struct sim_draw *draw)
{
    uint32_t tsp = draw->tsp[0];
    bool fades =
        draw->list == SIM_LIST_PUNCH_THROUGH ||
        (draw->list == SIM_LIST_TRANSLUCENT && TSP_SRC_INSTR(tsp) == SIM_BLEND_SOURCE_ALPHA &&
         TSP_DST_INSTR(tsp) != SIM_BLEND_ZERO);
    if (!fades || !passes_vertex_alpha(draw) || PCW_VOLUME(draw->pcw))
        return false;
    for (uint32_t i = 0; i < draw->primitive_count; i++) {
        struct sim_parameters parameters = sim_draw_parameters(scene, draw, i);
        if (vertex_alpha_kinds(draw, &parameters) != ALPHA_ZERO)
            return false;
    }
    return true;
}

/* Of a draw that has partial alpha. Alpha 0 is taken for a colour without alpha. */
static void judge_alpha(const struct draws *draws, uint32_t index, const struct sim_draw *draw)
{
    struct report *report = draws->memory->report;
    bool opaque = draw->list == SIM_LIST_OPAQUE, passes = passes_vertex_alpha(draw);
    bool thresholded =
        draw->list == SIM_LIST_PUNCH_THROUGH && passes && !draws->registers->threshold_set;
    bool ignored = !draws->reads_destination_alpha &&
                   (opaque || (!passes && alpha_matters(draw->list, draw->tsp[0])));
    if ((!thresholded && !ignored) || TSP_SRC_SELECT(draw->tsp[0]))
        return;

    if (thresholded) {
        if (!REPORT(report, PUNCH_THROUGH_SURPRISE, WARNING, draw->origin,
                    "the vertex colours have partial alpha, but the punch-through threshold was "
                    "never set, so nothing is likely to be drawn"))
            return;
        report_about(report, index, FINDING_NONE);
        report_help(report, HOW_TO_SET_THRESHOLD);
    } else if (REPORT(report, ALPHA_IGNORED, WARNING, draw->origin,
                      "the vertex colours have partial alpha, which has no effect %s",
                      opaque ? "in the opaque list" : "under this header")) {
        report_about(report, index, FINDING_NONE);
        report_help(report, "%s",
                    opaque ? "use the translucent list, or give the colours an alpha of 255"
                           : "set gen.alpha, and with a texture use PVR_TXRENV_MODULATEALPHA");
    }
}

/* The coordinate nearest to 0, if even that is too large; otherwise 0. */
static float large_coordinate(const struct uv_box *box, uint32_t tsp, uint32_t axis)
{
    float nearest = box->low[axis] > 0 ? box->low[axis] : fminf(box->high[axis], 0);
    uint32_t side = 1U << (axis ? TSP_LOG2_HEIGHT(tsp) : TSP_LOG2_WIDTH(tsp));
    bool clamped = axis ? TSP_CLAMP_V(tsp) : TSP_CLAMP_U(tsp);
    return !clamped && isfinite(nearest) && fabsf(nearest) * (float)side > MAX_EXACT_TEXEL ? nearest
                                                                                           : 0;
}

static bool judge_box(const struct draws *draws, uint32_t index, const struct sim_draw *draw,
                      struct uv_box box)
{
    struct report *report = draws->memory->report;
    uint32_t tsp = draw->tsp[0], axis = large_coordinate(&box, tsp, 0) == 0;
    float coordinate = large_coordinate(&box, tsp, axis);
    if (coordinate == 0)
        return false;
    struct subject subject = subject_of_texture(
        draws->memory, draws->facts.items[index].textures[0].block, draw->tcw[0]);
    if (REPORT_ON(report, RULE_LARGE_UV, FINDING_WARNING, draw->origin, subject,
                  "%s is drawn with a %c of %g, which is so large that the chip loses whole texels",
                  describe_texture(subject.name, tsp, draw->tcw[0]).text, "uv"[axis],
                  (double)coordinate)) {
        report_about(report, index, TCW_ADDRESS(draw->tcw[0]) % PVRSIM_VRAM_SIZE);
        note_place_in_pool(draws->memory, tsp, draw->tcw[0]);
        report_help(report, "subtract the same whole number from each vertex; wrap a scrolling "
                            "offset with fmodf()");
    }
    return true;
}

/* Every corner has to be far out, so one that is not settles it. */
static bool starts_far_out(const struct sim_parameters *parameters)
{
    struct sim_attributes corner = sim_attributes_at(parameters, 0, 0);
    const float least = MAX_EXACT_TEXEL / TEXEL_MAX_SIDE;
    return fabsf(sim_float(corner.u)) > least || fabsf(sim_float(corner.v)) > least;
}

void vertices_judge(const struct draws *draws, uint32_t index, const struct sim_draw *draw)
{
    const struct sim_scene *scene = sim_device_scene(draws->memory->device);
    uint32_t kinds = 0, count = draw->primitive_count;
    bool judge_uv = sim_draw_is_textured(draw);
    for (uint32_t i = 0; i < count && i < 2; i++) {
        uint32_t primitive = i * (count - 1);
        struct sim_parameters parameters = sim_draw_parameters(scene, draw, primitive);
        kinds |= vertex_alpha_kinds(draw, &parameters);
        if (judge_uv && starts_far_out(&parameters))
            judge_uv = !judge_box(draws, index, draw, uv_box_of(scene, draw, primitive, 0));
    }
    if (kinds & ALPHA_PARTIAL)
        judge_alpha(draws, index, draw);
}
