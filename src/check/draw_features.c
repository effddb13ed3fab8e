#include "check/draw_features.h"

#include <pvrsim/registers.h>

#define FOG_TABLE_WORDS 128U

struct setting {
    uint32_t offset, words, mask;
    enum feature feature;
    const char *name;
};

/* KOS itself sets the target, the background and the lists, once the last render is over. */
static const struct setting settings[] = {
    { PVRSIM_REG_TEXT_CONTROL, 1, SIM_MASK(TEXT_CONTROL_STRIDE), FEATURE_STRIDE, "the stride" },
    { PVRSIM_REG_TEXT_CONTROL, 1, ~SIM_MASK(TEXT_CONTROL_STRIDE), FEATURE_ANY, "TEXT_CONTROL" },
    { PVRSIM_REG_FOG_TABLE, FOG_TABLE_WORDS, 0xFFFF, FEATURE_TABLE_FOG, "the fog table" },
    { PVRSIM_REG_FOG_DENSITY, 1, 0xFFFF, FEATURE_TABLE_FOG, "the fog's far depth" },
    { PVRSIM_REG_FOG_COL_RAM, 1, 0xFFFFFF, FEATURE_TABLE_FOG, "the table fog's colour" },
    { PVRSIM_REG_FOG_COL_VERT, 1, 0xFFFFFF, FEATURE_VERTEX_FOG, "the vertex fog's colour" },
    { PVRSIM_REG_FOG_CLAMP_MAX, 2, UINT32_MAX, FEATURE_COLOR_CLAMP, "the colour clamp" },
    { PVRSIM_REG_PT_ALPHA_REF, 1, 0xFF, FEATURE_PUNCH_THROUGH, "the punch-through threshold" },
    { PVRSIM_REG_FPU_SHAD_SCALE, 1, 0x1FF, FEATURE_SHADOW, "the shadow scale" },
    { PVRSIM_REG_FPU_CULL_VAL, 1, INT32_MAX, FEATURE_CULLING, "the culling threshold" },
    { PVRSIM_REG_FB_W_CTRL, 1, SIM_MASK(FB_W_CTRL_DITHER), FEATURE_ANY, "dithering" },
    { PVRSIM_REG_HALF_OFFSET, 1, 7, FEATURE_ANY, "HALF_OFFSET" },
    { PVRSIM_REG_FPU_PARAM_CFG, 1, UINT32_MAX, FEATURE_ANY, "FPU_PARAM_CFG" },
    { PVRSIM_REG_FPU_PERP_VAL, 1, INT32_MAX, FEATURE_ANY, "FPU_PERP_VAL" },
    { PVRSIM_REG_ISP_FEED_CFG, 1, UINT32_MAX, FEATURE_ANY, "ISP_FEED_CFG" },
    { PVRSIM_REG_SPAN_SORT_CFG, 1, UINT32_MAX, FEATURE_ANY, "SPAN_SORT_CFG" },
};

static uint32_t features_of_words(uint32_t tsp, uint32_t tcw, bool textured)
{
    bool strided =
        textured && !texel_is_paletted(TCW_FORMAT(tcw)) && TCW_LINEAR(tcw) && TCW_STRIDE_SEL(tcw);
    uint32_t fog = TSP_FOG_CTRL(tsp);
    return strided << FEATURE_STRIDE |
           (fog == SIM_FOG_TABLE || fog == SIM_FOG_TABLE_2) << FEATURE_TABLE_FOG |
           (fog == SIM_FOG_VERTEX) << FEATURE_VERTEX_FOG |
           TSP_COLOR_CLAMP(tsp) << FEATURE_COLOR_CLAMP;
}

static uint32_t features_of(const struct sim_draw *draw)
{
    if (!draw->primitive_count || draw->kind == SIM_DRAW_VOLUME)
        return 0;
    uint32_t used = 1U << FEATURE_ANY | PCW_SHADOW(draw->pcw) << FEATURE_SHADOW |
                    (draw->list == SIM_LIST_PUNCH_THROUGH) << FEATURE_PUNCH_THROUGH |
                    (ISP_CULL_MODE(draw->isp) != SIM_CULL_NONE) << FEATURE_CULLING;
    for (uint32_t side = 0; side < 1U + sim_draw_has_two_volumes(draw); side++)
        used |= features_of_words(draw->tsp[side], draw->tcw[side], sim_draw_is_textured(draw));
    return used;
}

void features_begin_flight(struct features_in_flight *features, uint32_t scene)
{
    const struct sim_scene *sent = sim_device_scene(features->memory->device);
    struct scene_features *flight = &features->scenes[scene % MAX_FLIGHTS];
    *flight = (struct scene_features){ .scene = scene };
    for (uint32_t i = 0, count = sim_scene_draw_count(sent); i < count; i++) {
        const struct sim_draw *draw = sim_scene_draw(sent, i);
        FOR_EACH_BIT (feature, features_of(draw) & ~flight->used) {
            flight->used |= 1U << feature;
            flight->draw_sites[feature] = draw->origin;
        }
    }
}

void features_end_flight(struct features_in_flight *features, uint32_t scene)
{
    for (size_t i = 0; i < MAX_FLIGHTS; i++)
        if (features->scenes[i].scene <= scene)
            features->scenes[i].used = 0;
}

static void judge_change(const struct features_in_flight *features, const struct setting *setting)
{
    struct report *report = features->memory->report;
    for (size_t i = 0; i < MAX_FLIGHTS; i++) {
        const struct scene_features *flight = &features->scenes[i];
        if (!(flight->used >> setting->feature & 1) ||
            !report_open_once(report, RULE_SETTING_IN_FLIGHT, FINDING_WARNING, report_site(report),
                              (struct subject){ setting->feature, "" }))
            continue;
        report_message(report,
                       "%s changes while a console may still be rendering a scene that uses it",
                       setting->name);
        if (setting->feature != FEATURE_ANY)
            report_note(report, flight->draw_sites[setting->feature], "that scene used it here");
        report_help(report, HOW_TO_WAIT);
    }
}

void features_judge_write(const struct features_in_flight *features, uint32_t offset,
                          uint32_t value)
{
    for (const struct setting *setting = settings; setting < settings + COUNT_OF(settings);
         setting++)
        if (offset - setting->offset < 4 * setting->words &&
            (pvrsim_device_read_register(features->memory->device, offset) ^ value) & setting->mask)
            judge_change(features, setting);
}
