/* Geometry that reaches the screen's tiles and still draws nothing. */
#include "check/parts.h"

#define TIE_LOOK_BACK 64U

static float first_depth(const struct checker *checker, const struct sim_draw *draw)
{
    return sim_scene_shape(scene_of(checker), draw->first_primitive).corners[0].z;
}

static bool ties_with_earlier_draw(const struct checker *checker, uint32_t index)
{
    const struct sim_draw *draw = sim_scene_draw(scene_of(checker), index);
    if (ISP_DEPTH_MODE(draw->isp) != SIM_DEPTH_GREATER)
        return false;
    float depth = first_depth(checker, draw);
    for (uint32_t i = index > TIE_LOOK_BACK ? index - TIE_LOOK_BACK : 0; i < index; i++) {
        const struct sim_draw *other = sim_scene_draw(scene_of(checker), i);
        if (checker->observation->draws[i].shaded && other->primitive_count &&
            first_depth(checker, other) == depth)
            return true;
    }
    return false;
}

static void judge_background(struct checker *checker, uint32_t index)
{
    const struct sim_draw *draw = sim_scene_draw(scene_of(checker), index);
    uint32_t mode = ISP_DEPTH_MODE(draw->isp);
    float depth = first_depth(checker, draw);
    float background =
        sim_float(pvrsim_device_read_register(checker->device, PVRSIM_REG_ISP_BACKGND_D));
    /* A depth that is not positive has had its own finding. */
    if ((mode != SIM_DEPTH_GREATER && mode != SIM_DEPTH_GREATER_EQUAL) || !(depth > 0) ||
        !REPORT(checker, BAD_VERTEX, WARNING, draw->origin,
                "all that is sent under this header is hidden by the background: its z is %g, and "
                "the background's is %g",
                (double)depth, (double)background))
        return;
    report_about(checker, index, FINDING_NONE);
    report_help(checker, "z is 1/w, so larger is nearer: raise it, or lower the background's with "
                         "pvr_set_zclip()");
}

void visibility_judge(struct checker *checker, uint32_t index)
{
    const struct sim_draw *draw = sim_scene_draw(scene_of(checker), index);
    const struct sim_draw_result *result = &checker->observation->draws[index];
    if (!draw->primitive_count || ISP_DEPTH_MODE(draw->isp) == SIM_DEPTH_NEVER)
        return;
    if (!result->shaded && result->covers && !result->beats_background) {
        judge_background(checker, index);
        return;
    }
    struct site_record *record = site_record(checker, draw->origin);
    if (!record || record->visible)
        return;
    if (result->shaded && !color_is_transparent(checker, draw)) {
        record->visible = true;
    } else if (record->invisible_because) {
        return;
    } else if (result->shaded) {
        record->invisible_because = "its vertex colours have an alpha of 0";
        record->invisible_help = "give them an alpha, such as 0xff in the top byte";
    } else if (result->culled >= draw->primitive_count) {
        record->invisible_because = "its polygons were culled, for their winding or their size";
        record->invisible_help = "reverse the order of the vertices, or set gen.culling to "
                                 "PVR_CULLING_NONE";
    } else if (result->covers && ties_with_earlier_draw(checker, index)) {
        record->invisible_because = "it has the same z as an earlier polygon, and loses the tie";
        record->invisible_help = "raise its z, or set depth.comparison to PVR_DEPTHCMP_GEQUAL";
    }
}

void visibility_judge_run(struct checker *checker)
{
    for (uint32_t site = 1; site < checker->sites.count; site++) {
        struct site_record *record = &checker->sites.items[site];
        if (!record->visible && record->invisible_because &&
            REPORT(checker, NOTHING_VISIBLE, NOTE, site,
                   "nothing sent under this header was ever visible: %s",
                   record->invisible_because))
            report_help(checker, "%s", record->invisible_help);
        record->invisible_because = NULL;
    }
}
