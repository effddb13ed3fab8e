#include "check/lists.h"

#include "check/describe.h"

#include <math.h>

#define BLOCK_BYTES 32U

void lists_reset(struct lists *lists, uint32_t begin_site)
{
    *lists = (struct lists){ lists->report, lists->memory, .begin_site = begin_site };
    report_silence(lists->report, SILENCE_OUT_OF_STEP, false);
    report_silence(lists->report, SILENCE_LIST_WITHOUT_BINS, false);
    report_silence(lists->report, SILENCE_LIST_REFUSED, false);
}

void lists_begin(struct lists *lists, const struct event *event)
{
    uint32_t list = event->list.list, site = report_site(lists->report);
    report_silence(lists->report, SILENCE_LIST_REFUSED, event->list.refused);
    if (event->list.refused) {
        if (REPORT(lists->report, LIST_REOPENED, ERROR, site,
                   "the %s list is begun again in the scene that closed it, "
                   "so what follows is lost",
                   sim_list_name(list))) {
            report_note(lists->report, lists->closed_sites[list], "closed here");
            report_help(lists->report,
                        "send each list in one go, or buffer it with pvr_set_vertbuf() "
                        "and pvr_list_prim()");
        }
        return;
    }
    lists->list_open = !event->list.buffered;
    lists->list = list;
    lists->list_site = site;
    if (lists->memory->layout.bin_words[list])
        return;
    report_silence(lists->report, SILENCE_LIST_WITHOUT_BINS, true);
    if (REPORT(lists->report, LIST_NOT_ENABLED, ERROR, site,
               "the %s list is not enabled, so a console may never render this scene",
               sim_list_name(list))) {
        report_note(lists->report, lists->memory->init_site, "the lists were chosen here");
        report_help(lists->report, "call pvr_init() with opb_sizes[%s] set to PVR_BINSIZE_16",
                    describe_list_constant(list));
    }
}

void lists_judge_prim(const struct lists *lists, const struct event *event)
{
    const char *call = report_call(lists->report);
    uint32_t site = report_site(lists->report);
    size_t tail = event->prim.size % BLOCK_BYTES;
    if (event->prim.no_list) {
        if (REPORT(lists->report, MALFORMED_STREAM, ERROR, site,
                   "%s is called with no list open, so its data is lost", call))
            report_help(lists->report,
                        "send polygons between pvr_list_begin() and pvr_list_finish()");
    } else if (event->prim.buffer_needed) {
        if (REPORT(lists->report, VERTEX_BUFFER_OVERFLOW, ERROR, site,
                   "the buffered %s list outgrows the %zu bytes that a scene gets",
                   sim_list_name(event->prim.list), event->prim.buffer_capacity))
            report_help(lists->report,
                        "give pvr_set_vertbuf() more than %zu bytes; a scene gets half",
                        2 * event->prim.buffer_needed);
    } else if (tail) {
        if (REPORT(lists->report, UPLOAD_TRUNCATED, ERROR, site,
                   "%s is given %zu bytes and drops the last %zu, since it sends only blocks of 32",
                   call, event->prim.size, tail))
            report_help(lists->report,
                        "pass the size of the header or vertex, not of a pointer to it");
    } else {
        if (REPORT(lists->report, MISALIGNED_TRANSFER, ERROR, site,
                   "the data of %s is not aligned to 8 bytes, so KallistiOS does not send it",
                   call))
            report_help(lists->report, "use aligned_alloc(32, size) or alignas(32)");
    }
    if (!event->prim.no_list)
        report_silence(lists->report, SILENCE_OUT_OF_STEP, true);
}

void lists_judge_stall(const struct lists *lists, uint32_t missing_lists)
{
    if (!report_open(lists->report, RULE_LIST_NOT_FINISHED, FINDING_ERROR,
                     report_site(lists->report), NO_SUBJECT))
        return;
    if (missing_lists)
        report_message(lists->report, "the %s list never ends, so KallistiOS waits for it for ever",
                       sim_list_name(bits_lowest(missing_lists)));
    else
        report_message(lists->report,
                       "a list that is not enabled has ended, so KallistiOS never starts "
                       "the render");
    report_help(lists->report, "end each enabled list once in a scene, and no other");
}

void lists_judge_wait(const struct lists *lists)
{
    if (!REPORT(lists->report, WAIT_INSIDE_SCENE, WARNING, report_site(lists->report),
                "%s is called inside an open scene, so it can only time out, after 100 ms",
                report_call(lists->report)))
        return;
    report_note(lists->report, lists->begin_site, "the scene was begun here");
    report_help(lists->report, "wait before pvr_scene_begin(), or after pvr_scene_finish()");
}

void lists_finish(struct lists *lists, uint32_t list)
{
    lists->list_open = false;
    lists->closed_sites[list] = report_site(lists->report);
}

void lists_send_buffered(struct lists *lists, uint32_t list)
{
    lists->list_open = lists->sending_buffer = true;
    lists->list = list;
    lists->list_site = SITE_UNKNOWN;
}

void lists_finish_scene(struct lists *lists)
{
    lists->list_open = lists->sending_buffer = false;
}

bool lists_judge_opened(const struct lists *lists, uint32_t list, uint32_t site)
{
    if (!lists->list_open || list == lists->list)
        return false;
    if (REPORT(lists->report, LIST_MISMATCH, ERROR, site,
               "the first header of the %s list was compiled for %s, so the list never ends and a "
               "console hangs",
               sim_list_name(lists->list),
               list < SIM_LIST_COUNT ? describe_list_constant(list) : "another list")) {
        report_note(lists->report, lists->list_site, "the list was begun here");
        report_help(lists->report, "compile the header for %s",
                    describe_list_constant(lists->list));
    }
    report_silence(lists->report, SILENCE_OUT_OF_STEP, true);
    return true;
}

void lists_judge_vertex(const struct lists *lists, uint32_t index, uint32_t origin,
                        const struct sim_corner *vertex)
{
    const struct sim_draw *draw = sim_scene_draw(sim_device_scene(lists->memory->device), index);
    bool never_drawn = draw->kind != SIM_DRAW_VOLUME && draw->list != SIM_LIST_PUNCH_THROUGH &&
                       ISP_DEPTH_MODE(draw->isp) == SIM_DEPTH_NEVER;
    if (never_drawn)
        return;

    const float values[] = { vertex->x,    vertex->y,    vertex->z,   vertex->u[0],
                             vertex->v[0], vertex->u[1], vertex->v[1] };
    for (uint32_t i = 0; i < 3 + 2 * sim_draw_texture_count(draw); i++) {
        if (isfinite(values[i]))
            continue;
        if (REPORT(lists->report, BAD_VERTEX, ERROR, origin, "a vertex has %s for its %c",
                   isnan(values[i]) ? "NaN" : "an infinity", "xyzuvuv"[i])) {
            report_about(lists->report, index, FINDING_NONE);
            report_help(lists->report, "clip against the near plane before dividing by w");
        }
        return;
    }
    if (REPORT(lists->report, BAD_VERTEX, WARNING, origin,
               "a vertex has a z of %g, but z is 1/w and must be positive; the polygon may vanish "
               "or smear",
               (double)vertex->z)) {
        report_about(lists->report, index, FINDING_NONE);
        report_help(lists->report,
                    "clip against the near plane before dividing by w, and give 2D work a "
                    "z such as 1");
    }
}
