#include "check/faults.h"

#include "check/describe.h"

enum consequence {
    HARMLESS,
    OUT_OF_STEP, /* what the TA makes of the rest of the scene is not worth a finding */
};

struct wording {
    enum rule_id rule;
    enum finding_severity severity;
    enum consequence consequence;
    const char *message, *help;
};

#define WORDING(fault, rule, severity, consequence, message, help) \
    [SIM_FAULT_##fault] = { RULE_##rule, FINDING_##severity, consequence, message, help }

/* The faults that need no more than their place. */
static const struct wording wordings[SIM_FAULT_COUNT] = {
    WORDING(BAD_PACKET_TYPE, MALFORMED_STREAM, ERROR, OUT_OF_STEP,
            "this data starts with an undefined command, which stops the tile accelerator and then "
            "hangs the CPU",
            "set each vertex's flags to PVR_CMD_VERTEX or PVR_CMD_VERTEX_EOL"),
    WORDING(BAD_LIST, MALFORMED_STREAM, ERROR, OUT_OF_STEP,
            "this header names a list that does not exist, and is discarded",
            "compile it with one of the PVR_LIST_ constants"),
    WORDING(NO_PASS, MALFORMED_STREAM, ERROR, OUT_OF_STEP,
            "geometry is sent before the tile accelerator is set up",
            "call pvr_init() and begin a scene first"),
    WORDING(STRAY_END_OF_LIST, MALFORMED_STREAM, ERROR, OUT_OF_STEP,
            "an end of list arrives with no list open, which empties the opaque list",
            "end each list once; a block that starts with a zero word is an end of list"),
    WORDING(INIT_IN_STRIP, UNTERMINATED_STRIP, ERROR, HARMLESS,
            "the next pass begins inside a strip, which gives junk polygons",
            "end the strip with PVR_CMD_VERTEX_EOL"),
    WORDING(VERTEX_WITHOUT_HEADER, MALFORMED_STREAM, ERROR, OUT_OF_STEP,
            "a vertex arrives before any header of its list, and becomes a junk polygon",
            "send a header after pvr_list_begin(); none carries over from an earlier list"),
    WORDING(SPRITE_IN_MODIFIER_LIST, MALFORMED_STREAM, ERROR, OUT_OF_STEP,
            "a sprite is sent to a modifier list, which corrupts the polygons after it",
            "send only pvr_mod_compile() headers and pvr_modifier_vol_t triangles there"),
    WORDING(VOLUME_LEFT_OPEN, MALFORMED_STREAM, WARNING, HARMLESS,
            "the list ends with a modifier volume still open, so the volume may have no effect",
            "send its last triangle under a PVR_MODIFIER_INCLUDE_LAST_POLY header"),
    WORDING(VOLUME_BOX_OPEN, MALFORMED_STREAM, WARNING, HARMLESS,
            "this triangle closes a volume but its header lacks bit 6, so the volume may stay open "
            "in other tiles",
            "build the header with pvr_mod_compile(), or set PVR_TA_CMD_MODIFIERMODE"),
    WORDING(CLIP_IN_STRIP, UNTERMINATED_STRIP, WARNING, HARMLESS,
            "a clip rectangle arrives inside a strip, and applies to part of it",
            "end the strip with PVR_CMD_VERTEX_EOL first"),
    WORDING(CLIP_NOT_SET, TILE_CLIP_HAZARD, WARNING, HARMLESS,
            "user clipping is on, but this scene has sent no rectangle; an earlier one, or the "
            "first tile alone, applies",
            "send a PVR_CMD_USERCLIP packet in every scene, ahead of the header"),
    WORDING(CLIP_AFTER_POLYGON, TILE_CLIP_HAZARD, WARNING, HARMLESS,
            "this rectangle comes straight after a clipped polygon, which it may clip as well",
            "send a polygon that is never drawn between the two"),
    WORDING(FACE_COLOR_NOT_SET, FACE_COLOR_UNSET, WARNING, HARMLESS,
            "this vertex takes the face colour of an earlier header, but the scene has sent none",
            "send a PVR_CLRFMT_INTENSITY header first"),
    WORDING(BAD_GRID, BAD_TILE_GRID, ERROR, HARMLESS,
            "the tile grid is 64 wide, 16 high or over 608 tiles, so tiles lose their geometry",
            "use a smaller video mode, or turn anti-aliasing off"),
    WORDING(SCENE_TOO_LARGE, NOT_SUPPORTED, ERROR, HARMLESS,
            "the scene is far larger than a console's buffers, and pvrsim drops the rest",
            "look for a loop that does not end"),
    WORDING(LIST_NOT_FINISHED, LIST_NOT_FINISHED, ERROR, HARMLESS,
            "the render reads a list that was not sent or not ended, so it walks stale memory",
            "end every enabled list before the render starts"),
    WORDING(BAD_OBJECT_LIST, BAD_OBJECT_LIST, ERROR, HARMLESS,
            "an object list does not end, or points outside video memory",
            "end each list with 0xf0000000, and check PARAM_BASE and the links"),
    WORDING(BAD_REGION_ARRAY, BAD_REGION_ARRAY, ERROR, HARMLESS,
            "the region array has no last entry", "set bit 31 in the last entry's control word"),
    WORDING(NO_DUMMY_REGION, BAD_REGION_ARRAY, WARNING, HARMLESS,
            "the region array does not start with an empty entry, which may hang a console",
            "put an entry first whose lists are all empty"),
    WORDING(EMPTY_KEEP_Z, BAD_REGION_ARRAY, ERROR, HARMLESS,
            "an empty region entry keeps depth after one that was written out, which corrupts a "
            "neighbouring tile",
            "leave the entry out, or clear its keep-Z bit"),
    WORDING(SHADOW_MISMATCH, SHADOW_MISMATCH, ERROR, HARMLESS,
            "this header's modifier mode disagrees with the cheap-shadow setting, so the chip "
            "reads colours as coordinates",
            "call pvr_set_shadow_scale(true, scale) for cheap shadows, and leave it off for "
            "pvr_poly_mod_compile() headers"),
    WORDING(NOT_FINITE, BAD_VERTEX, ERROR, HARMLESS, "the background's depth is infinite or NaN",
            "give pvr_set_zclip() a small positive number"),
    WORDING(EXTREME_VALUE, INEXACT_RESULT, NOTE, HARMLESS,
            "a coordinate under this header is so large or small that a console's pixels may "
            "differ from pvrsim's",
            "clip the geometry to a sensible range"),
    WORDING(SPAN_SORT_HANG, SPAN_SORT_HANG, ERROR, HARMLESS,
            "the render starts with a SPAN_SORT_CFG that hangs a console until it is switched off",
            "leave the register at 0x101"),
    WORDING(SORT_CACHE_TOO_SMALL, SORT_CACHE_TOO_SMALL, ERROR, HARMLESS,
            "ISP_FEED_CFG gives the translucent sort a cache below 64, so a console sorts wrongly",
            "leave the register as pvr_init() sets it"),
    WORDING(SCALER_CHANGED, SCALER_CHANGED, WARNING, HARMLESS,
            "SCALER_CTL has changed since the last render, so this one may stop after one tile",
            "set the scale before the first scene, or pulse bit 1 of SOFTRESET after changing it"),
    WORDING(LINEAR_BUMP_FILTERED, LINEAR_BUMP_FILTERED, ERROR, HARMLESS,
            "a bump map that is not twiddled is filtered, which stops a console's render",
            "twiddle the bump map, or use PVR_FILTER_NEAREST"),
    WORDING(SAMPLES_OWN_TARGET, SAMPLES_OWN_TARGET, WARNING, HARMLESS,
            "this polygon samples the memory that its scene renders to, so a console may show "
            "another picture",
            "alternate between two targets"),

    WORDING(UNMEASURED_MODE, INEXACT_RESULT, WARNING, HARMLESS,
            "texture format 7, pack mode 7 or a scale of 0 is in use, and its effect is not known",
            "keep to the documented modes"),
};

static bool open_on_fault(struct lists *lists, enum rule_id rule, enum finding_severity severity,
                          uint32_t site, const struct sim_fault *fault)
{
    if (!report_open(lists->report, rule, severity, site ? site : report_site(lists->report),
                     NO_SUBJECT))
        return false;
    report_about(lists->report, fault->draw == SIM_NO_DRAW ? FINDING_NONE : fault->draw,
                 FINDING_NONE);
    return true;
}

static const char *vertex_type(const struct sim_draw *draw)
{
    bool textured = PCW_TEXTURE(draw->pcw);
    if (draw->kind == SIM_DRAW_VOLUME)
        return "a pvr_modifier_vol_t of 64 bytes";
    if (draw->kind == SIM_DRAW_SPRITE)
        return textured ? "a pvr_sprite_txr_t of 64 bytes" : "a pvr_sprite_col_t of 64 bytes";
    if (PCW_VOLUME(draw->pcw))
        return textured ? "a pvr_vertex_tpcm_t of 64 bytes" : "a pvr_vertex_pcm_t of 32 bytes";
    return textured && PCW_COL_TYPE(draw->pcw) == SIM_COLOR_FLOAT
               ? "a vertex of 64 bytes, with float colours"
               : "a pvr_vertex_t of 32 bytes";
}

static void report_wrong_size(struct lists *lists, const struct sim_fault *fault,
                              const char *message)
{
    if (!open_on_fault(lists, RULE_MALFORMED_STREAM, FINDING_ERROR, fault->origin, fault))
        return;
    report_message(lists->report, "%s", message);
    if (fault->draw == SIM_NO_DRAW) {
        report_note(lists->report, fault->earlier_origin, "the header was sent here");
        report_help(lists->report,
                    "send vertices of 64 bytes: sprites, modifier volumes, and textured "
                    "polygons with float colours or two sets of parameters have those");
        return;
    }
    const struct sim_draw *draw =
        sim_scene_draw(sim_device_scene(lists->memory->device), fault->draw);
    report_note(lists->report, draw->origin, "the header was sent here");
    report_help(lists->report, "under that header, send %s", vertex_type(draw));
}

static void report_interrupted_strip(struct lists *lists, const struct sim_fault *fault)
{
    bool ends_list = PCW_TYPE(fault->value) == SIM_PACKET_END_OF_LIST;
    if (ends_list && lists->list_open && !lists->sending_buffer) {
        report_wrong_size(lists, fault,
                          "a block inside a strip has no vertex command, and reads as an end of "
                          "list; its flags are not set, or the vertex is too long");
        return;
    }
    if (!open_on_fault(lists, RULE_UNTERMINATED_STRIP, FINDING_ERROR, fault->earlier_origin, fault))
        return;
    report_message(lists->report, "the strip that starts here has no last vertex");
    report_note(lists->report, fault->origin,
                "the chip ignores the header or the end of the list that is sent here");
    report_help(lists->report, "give the strip's last vertex the flags PVR_CMD_VERTEX_EOL");
}

static void report_short_strip(struct lists *lists, const struct sim_fault *fault)
{
    if (!open_on_fault(lists, RULE_UNTERMINATED_STRIP, FINDING_ERROR, fault->earlier_origin, fault))
        return;
    report_message(lists->report, "the strip that starts here ends after %s, and is dropped",
                   fault->value == 1 ? "one vertex" : "two vertices");
    if (fault->origin != fault->earlier_origin)
        report_note(lists->report, fault->origin, "it ends here");
    report_help(lists->report,
                "set PVR_CMD_VERTEX_EOL only on the last of three or more vertices, and "
                "PVR_CMD_VERTEX on the others");
}

/* A sprite under a polygon header looks like a strip of one vertex, until its second half comes. */
void faults_settle(struct lists *lists)
{
    if (!lists->lone_vertex)
        return;
    lists->lone_vertex = false;
    report_short_strip(lists, &lists->lone_vertex_fault);
}

static void report_foreign_header(struct lists *lists, const struct sim_fault *fault)
{
    if (lists->list_open && fault->value == lists->list) {
        /* This header is right, so an earlier one without vertices opened the wrong list. */
        lists_judge_opened(lists, SIM_LIST_COUNT, fault->earlier_origin);
        return;
    }
    if (!REPORT(lists->report, LIST_MISMATCH, WARNING, fault->origin,
                "this header was compiled for %s, but its polygons join the list that is open",
                describe_list_constant(fault->value)))
        return;
    if (lists->list_open)
        report_note(lists->report, lists->list_site, "the %s list was begun here",
                    sim_list_name(lists->list));
    report_help(lists->report, "compile a header for each list that uses it");
}

static void report_bad_opening(struct lists *lists, const struct sim_fault *fault)
{
    const char *name = sim_list_name(fault->value);
    if (lists_judge_opened(lists, fault->value, fault->origin))
        return;
    if (fault->kind == SIM_FAULT_LIST_REOPENED) {
        if (REPORT(lists->report, LIST_REOPENED, ERROR,
                   lists->list_open && lists->list_site ? lists->list_site : fault->origin,
                   "the %s list is opened a second time, so the chip discards its first part",
                   name)) {
            report_note(lists->report, lists->closed_sites[fault->value], "closed here");
            report_help(lists->report, "send each list in one go, between pvr_list_begin() and "
                                       "pvr_list_finish()");
        }
    } else if (!lists->list_open) {
        if (REPORT(lists->report, LIST_NOT_ENABLED, ERROR, fault->origin,
                   "this header opens the %s list, which is not enabled", name))
            report_help(lists->report, "call pvr_init() with opb_sizes[%s] set to PVR_BINSIZE_16",
                        describe_list_constant(fault->value));
        report_silence(lists->report, SILENCE_LIST_WITHOUT_BINS, true);
    }
}

static void report_by_table(struct lists *lists, const struct sim_fault *fault)
{
    const struct wording *wording = &wordings[fault->kind];
    if (!open_on_fault(lists, wording->rule, wording->severity, fault->origin, fault))
        return;
    report_message(lists->report, "%s", wording->message);
    if (fault->earlier_origin != fault->origin && fault->kind != SIM_FAULT_BAD_LIST)
        report_note(lists->report, fault->earlier_origin,
                    "the header or strip in force began here");
    report_help(lists->report, "%s", wording->help);
}

static bool loses_step(const struct sim_fault *fault)
{
    return wordings[fault->kind].consequence == OUT_OF_STEP ||
           fault->kind == SIM_FAULT_STRIP_INTERRUPTED || fault->kind == SIM_FAULT_SHORT_PACKET ||
           (fault->kind == SIM_FAULT_OBJECT_LIST_SET && fault->draw != SIM_NO_DRAW);
}

void faults_judge(struct lists *lists, const struct sim_fault *fault)
{
    if (fault->kind == SIM_FAULT_OBJECT_LIST_SET)
        lists->lone_vertex = false;
    faults_settle(lists);
    switch (fault->kind) {
    case SIM_FAULT_NOT_FINITE:
        /* If it concerns a draw, lists_judge_vertex() has named the vertex. */
        if (fault->draw == SIM_NO_DRAW)
            report_by_table(lists, fault);
        break;
    case SIM_FAULT_LIST_DISABLED:
    case SIM_FAULT_LIST_REOPENED:
        report_bad_opening(lists, fault);
        break;
    case SIM_FAULT_FOREIGN_HEADER:
        report_foreign_header(lists, fault);
        break;
    case SIM_FAULT_STRIP_INTERRUPTED:
        report_interrupted_strip(lists, fault);
        break;
    case SIM_FAULT_SHORT_STRIP:
        lists->lone_vertex = fault->value == 1;
        lists->lone_vertex_fault = *fault;
        if (fault->value != 1)
            report_short_strip(lists, fault);
        break;
    case SIM_FAULT_SHORT_PACKET:
        report_wrong_size(lists, fault,
                          "a vertex is half as long as its header requires, and swallows the next");
        break;
    case SIM_FAULT_OBJECT_LIST_SET:
        /* Most coordinates look like this command, and KOS has no way to send it. */
        if (fault->draw != SIM_NO_DRAW)
            report_wrong_size(lists, fault,
                              "a vertex is longer than its header allows, so the chip reads its "
                              "second half as a command");
        break;
    case SIM_FAULT_TEXTURE_OVER_LISTS:
        break; /* it goes by the header's size, and bounds_judge_lists() by what was fetched */
    default:
        report_by_table(lists, fault);
        break;
    }
    if (loses_step(fault))
        report_silence(lists->report, SILENCE_OUT_OF_STEP, true);
}
