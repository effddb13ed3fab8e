#include "check/sequence.h"

#include "check/describe.h"

#include <math.h>

/* Of the box round a polygon that the TA is still binning when the next packet comes. */
#define LARGE_POLYGON_PIXELS (16.0F * 32 * 32)

struct texture_passes {
    uint32_t key; /* its control word */
    uint32_t passes;
};

static bool is_clipped(const struct sim_draw *draw)
{
    return draw->kind != SIM_DRAW_VOLUME && PCW_USER_CLIP(draw->pcw) >= SIM_CLIP_INSIDE &&
           ISP_DEPTH_MODE(draw->isp) != SIM_DEPTH_NEVER && draw->primitive_count;
}

static bool ends_with_large_polygon(const struct sim_scene *scene, const struct sim_draw *draw)
{
    struct sim_shape shape =
        sim_scene_shape(scene, draw->first_primitive + draw->primitive_count - 1);
    float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        left = fminf(left, shape.corners[i].x);
        right = fmaxf(right, shape.corners[i].x);
        top = fminf(top, shape.corners[i].y);
        bottom = fmaxf(bottom, shape.corners[i].y);
    }
    return (right - left) * (bottom - top) >= LARGE_POLYGON_PIXELS;
}

/* The device itself reports a rectangle that follows such a polygon. */
void sequence_judge_clipping(const struct memory *memory)
{
    struct report *report = memory->report;
    const struct sim_scene *scene = sim_device_scene(memory->device);
    for (uint32_t i = 0, count = sim_scene_draw_count(scene); i < count; i++) {
        const struct sim_draw *draw = sim_scene_draw(scene, i);
        if (!is_clipped(draw))
            continue;
        const struct sim_draw *next = i + 1 < count ? sim_scene_draw(scene, i + 1) : NULL;
        bool ends_list = !next || next->list != draw->list;
        if ((!ends_list && PCW_USER_CLIP(next->pcw) == PCW_USER_CLIP(draw->pcw)) ||
            !ends_with_large_polygon(scene, draw))
            continue;
        if (ends_list) {
            if (!REPORT(report, TILE_CLIP_HAZARD, NOTE, draw->origin,
                        "the list ends straight after this large clipped polygon, which may lose "
                        "its clipping"))
                continue;
        } else {
            if (!REPORT(report, TILE_CLIP_HAZARD, WARNING, next->origin,
                        "this header changes the clip mode straight after a large clipped polygon, "
                        "which may take the new mode"))
                continue;
            report_note(report, draw->origin, "that polygon was sent here");
        }
        report_about(report, i, FINDING_NONE);
        report_help(report,
                    "follow it with a polygon that has the same clip mode and is never drawn");
    }
}

/* A bit for its pass, or 0. */
static uint32_t trilinear_pass(uint32_t tsp, uint32_t tcw)
{
    bool mipmapped = TCW_MIP(tcw) && (!TCW_LINEAR(tcw) || texel_is_paletted(TCW_FORMAT(tcw)));
    return mipmapped && TSP_FILTER(tsp) >= SIM_FILTER_TRILINEAR_A ? 1U << TSP_FILTER(tsp) : 0;
}

static void report_lone_pass(const struct draws *draws, const struct sim_fetch_set *set,
                             uint32_t site)
{
    struct report *report = draws->memory->report;
    const struct texture_use *use = &draws->facts.items[set->first_draw].textures[0];
    struct subject subject = subject_of_texture(draws->memory, use->block, set->tcw);
    bool first = TSP_FILTER(set->tsp) == SIM_FILTER_TRILINEAR_A;
    if (!REPORT_ON(report, RULE_TRILINEAR_PASS_MISSING, FINDING_WARNING, site, subject,
                   "%s is drawn with the %s trilinear pass but never the %s, so it %s "
                   "in bands as it recedes",
                   describe_texture(subject.name, set->tsp, set->tcw).text,
                   first ? "first" : "second", first ? "second" : "first",
                   first ? "fades" : "is black close up, and fades"))
        return;
    report_about(report, set->first_draw, set->texture.image.base);
    note_place_in_pool(draws->memory, set->tsp, set->tcw);
    note_compiled(report, use, site);
    report_help(report,
                "use PVR_FILTER_BILINEAR; or draw with PVR_FILTER_TRILINEAR1, and again with "
                "PVR_FILTER_TRILINEAR2 blended by PVR_BLEND_ONE and PVR_BLEND_ONE");
}

void sequence_judge_trilinear(const struct draws *draws, const struct sim_observation *observation)
{
    const struct sim_scene *scene = sim_device_scene(draws->memory->device);
    TABLE(struct texture_passes) textures = { 0 };
    for (uint32_t i = 0, count = sim_scene_draw_count(scene); i < count; i++) {
        const struct sim_draw *draw = sim_scene_draw(scene, i);
        for (uint32_t side = 0; side < sim_draw_texture_count(draw); side++) {
            uint32_t pass = trilinear_pass(draw->tsp[side], draw->tcw[side]);
            struct texture_passes *texture = pass ? TABLE_ADD(&textures, &draw->tcw[side]) : NULL;
            if (texture)
                texture->passes |= pass;
            else if (pass)
                report_out_of_memory(draws->memory->report);
        }
    }
    for (uint32_t i = 0; textures.count && i < observation->set_count; i++) {
        const struct sim_fetch_set *set = &observation->sets[i];
        const struct texture_passes *texture = TABLE_FIND(&textures, &set->tcw);
        if (texture && texture->passes == trilinear_pass(set->tsp, set->tcw))
            report_lone_pass(draws, set, sim_scene_draw(scene, set->first_draw)->origin);
    }
    TABLE_RELEASE(&textures);
}
