#include "check/visibility.h"

#include "check/vertices.h"

#define TIE_LOOK_BACK 64U

static float first_depth(const struct memory *memory, const struct sim_draw *draw)
{
    return sim_scene_shape(sim_device_scene(memory->device), draw->first_primitive).corners[0].z;
}

static bool ties_with_earlier_draw(const struct memory *memory,
                                   const struct sim_observation *observation, uint32_t index)
{
    const struct sim_draw *draw = sim_scene_draw(sim_device_scene(memory->device), index);
    if (ISP_DEPTH_MODE(draw->isp) != SIM_DEPTH_GREATER)
        return false;
    float depth = first_depth(memory, draw);
    for (uint32_t i = index > TIE_LOOK_BACK ? index - TIE_LOOK_BACK : 0; i < index; i++) {
        const struct sim_draw *other = sim_scene_draw(sim_device_scene(memory->device), i);
        if (observation->draws[i].shaded && other->primitive_count &&
            first_depth(memory, other) == depth)
            return true;
    }
    return false;
}

static void judge_background(const struct memory *memory, uint32_t index)
{
    const struct sim_draw *draw = sim_scene_draw(sim_device_scene(memory->device), index);
    uint32_t mode = ISP_DEPTH_MODE(draw->isp);
    float depth = first_depth(memory, draw);
    float background =
        sim_float(pvrsim_device_read_register(memory->device, PVRSIM_REG_ISP_BACKGND_D));
    /* A depth that is not positive has had its own finding. */
    if ((mode != SIM_DEPTH_GREATER && mode != SIM_DEPTH_GREATER_EQUAL) || !(depth > 0) ||
        !REPORT(memory->report, BAD_VERTEX, WARNING, draw->origin,
                "all that is sent under this header is hidden by the background: its z is %g, and "
                "the background's is %g",
                (double)depth, (double)background))
        return;
    report_about(memory->report, index, FINDING_NONE);
    report_help(memory->report,
                "z is 1/w, so larger is nearer: raise it, or lower the background's with "
                "pvr_set_zclip()");
}

static void explain(struct site_visibility *sent, const struct memory *memory,
                    const struct sim_observation *observation, uint32_t index)
{
    const struct sim_draw *draw = sim_scene_draw(sim_device_scene(memory->device), index);
    const struct sim_draw_result *result = &observation->draws[index];

    if (result->shaded) {
        sent->invisible_because = "its vertex colours have an alpha of 0";
        sent->help = "give them an alpha, such as 0xff in the top byte";
    } else if (result->culled >= draw->primitive_count) {
        sent->invisible_because = "its polygons were culled, for their winding or their size";
        sent->help = "reverse the order of the vertices, or set gen.culling to PVR_CULLING_NONE";
    } else if (result->covers && ties_with_earlier_draw(memory, observation, index)) {
        sent->invisible_because = "it has the same z as an earlier polygon, and loses the tie";
        sent->help = "raise its z, or set depth.comparison to PVR_DEPTHCMP_GEQUAL";
    }
}

void visibility_judge(struct visibility *visibility, const struct sim_observation *observation,
                      uint32_t index, const struct sim_draw *draw)
{
    const struct memory *memory = visibility->memory;
    const struct sim_scene *scene = sim_device_scene(memory->device);
    const struct sim_draw_result *result = &observation->draws[index];
    if (!draw->primitive_count || ISP_DEPTH_MODE(draw->isp) == SIM_DEPTH_NEVER)
        return;
    if (!result->shaded && result->covers && !result->beats_background) {
        judge_background(memory, index);
        return;
    }

    struct site_visibility *sent = TABLE_ADD(&visibility->sites, &draw->origin);
    if (!sent)
        report_out_of_memory(memory->report);
    else if (sent->visible || (result->shaded && !vertices_are_transparent(scene, draw)))
        sent->visible = true;
    else if (!sent->invisible_because)
        explain(sent, memory, observation, index);
}

void visibility_judge_run(struct visibility *visibility)
{
    struct report *report = visibility->memory->report;
    for (size_t i = 0; i < visibility->sites.count; i++) {
        struct site_visibility *sent = &visibility->sites.items[i];
        if (!sent->visible && sent->invisible_because && sent->key != SITE_UNKNOWN &&
            REPORT_ON(report, RULE_NOTHING_VISIBLE, FINDING_NOTE, sent->key,
                      ((struct subject){ sent->key, "" }),
                      "nothing sent under this header was ever visible: %s",
                      sent->invisible_because))
            report_help(report, "%s", sent->help);
        sent->invisible_because = NULL;
    }
}
