/* Scenes, lists and vertices, as the program sends them through KOS. */
#include "check/parts.h"

#include <math.h>

#define BLOCK_BYTES 32U

static void begin_scene(struct checker *checker, const struct event *event)
{
    if (event->scene.refused) {
        checker->stream.derailed = true;
    } else {
        checker->stream = (struct stream){ .begin_site = site_now(checker) };
        pass_forget_buffered(checker);
    }
    if (event->scene.to_texture)
        target_judge(checker, event);
}

static void begin_list(struct checker *checker, const struct event *event)
{
    struct stream *stream = &checker->stream;
    uint32_t list = event->list.list, site = site_now(checker);
    stream->list_refused = event->list.refused;
    if (event->list.refused) {
        if (!stream->derailed && REPORT(checker, LIST_REOPENED, ERROR, site,
                                        "the %s list is begun again in the scene that closed it, "
                                        "so what follows is lost",
                                        sim_list_name(list))) {
            report_note(checker, stream->closed_sites[list], "closed here");
            report_help(checker, "send each list in one go, or buffer it with pvr_set_vertbuf() "
                                 "and pvr_list_prim()");
        }
        return;
    }
    stream->list_open = !event->list.buffered;
    stream->list = list;
    stream->list_site = site;
    if (checker->init.bin_words[list])
        return;
    stream->explained = true;
    if (REPORT(checker, LIST_NOT_ENABLED, ERROR, site,
               "the %s list is not enabled, so a console may never render this scene",
               sim_list_name(list))) {
        report_note(checker, checker->init_site, "the lists were chosen here");
        report_help(checker, "call pvr_init() with opb_sizes[%s] set to PVR_BINSIZE_16",
                    describe_list_constant(list));
    }
}

static void judge_prim(struct checker *checker, const struct event *event)
{
    const struct stream *stream = &checker->stream;
    const char *call = call_now(checker);
    uint32_t site = site_now(checker);
    size_t tail = event->prim.size % BLOCK_BYTES;
    if (event->prim.no_list) {
        if (!stream->derailed && !stream->list_refused &&
            REPORT(checker, MALFORMED_STREAM, ERROR, site,
                   "%s is called with no list open, so its data is lost", call))
            report_help(checker, "send polygons between pvr_list_begin() and pvr_list_finish()");
    } else if (event->prim.buffer_needed) {
        checker->stream.derailed = true;
        if (REPORT(checker, VERTEX_BUFFER_OVERFLOW, ERROR, site,
                   "the buffered %s list outgrows the %zu bytes that a scene gets",
                   sim_list_name(event->prim.list), event->prim.buffer_capacity))
            report_help(checker, "give pvr_set_vertbuf() more than %zu bytes; a scene gets half",
                        2 * event->prim.buffer_needed);
    } else if (tail) {
        if (REPORT(checker, UPLOAD_TRUNCATED, ERROR, site,
                   "%s is given %zu bytes and drops the last %zu, since it sends only blocks of 32",
                   call, event->prim.size, tail))
            report_help(checker, "pass the size of the header or vertex, not of a pointer to it");
        checker->stream.derailed = true;
    } else {
        if (REPORT(checker, MISALIGNED_TRANSFER, ERROR, site,
                   "the data of %s is not aligned to 8 bytes, so KallistiOS does not send it",
                   call))
            report_help(checker, "use aligned_alloc(32, size) or alignas(32)");
        checker->stream.derailed = true;
    }
}

static void judge_stall(struct checker *checker, uint32_t missing_lists)
{
    if (checker->stream.explained || checker->stream.derailed ||
        !report_open(checker, RULE_LIST_NOT_FINISHED, FINDING_ERROR, site_now(checker), 0))
        return;
    if (missing_lists)
        report_message(checker, "the %s list never ends, so KallistiOS waits for it for ever",
                       sim_list_name(bits_lowest(missing_lists)));
    else
        report_message(checker, "a list that is not enabled has ended, so KallistiOS never starts "
                                "the render");
    report_help(checker, "end each enabled list once in a scene, and no other");
}

void stream_event(struct checker *checker, const struct event *event)
{
    struct stream *stream = &checker->stream;
    switch (event->kind) {
    case EVENT_SCENE_BEGIN:
        begin_scene(checker, event);
        break;
    case EVENT_LIST_BEGIN:
        begin_list(checker, event);
        break;
    case EVENT_LIST_FINISH:
        stream->list_open = false;
        stream->closed_sites[event->list.list] = site_now(checker);
        break;
    case EVENT_BAD_PRIM:
        judge_prim(checker, event);
        break;
    case EVENT_BUFFERED_SEND:
        stream->list_open = stream->sending_buffer = true;
        stream->list = event->value;
        stream->list_site = SITE_UNKNOWN;
        checker->pass.buffered_cursor = 0;
        break;
    case EVENT_SCENE_FINISH:
        stream->list_open = stream->sending_buffer = false;
        pass_finish(checker, event->scene.number);
        break;
    default:
        judge_stall(checker, event->value);
        break;
    }
}

bool stream_judge_opened_list(struct checker *checker, uint32_t list, uint32_t site)
{
    struct stream *stream = &checker->stream;
    if (!stream->list_open || list == stream->list)
        return false;
    if (!stream->derailed && !stream->list_refused &&
        REPORT(checker, LIST_MISMATCH, ERROR, site,
               "the first header of the %s list was compiled for %s, so the list never ends and a "
               "console hangs",
               sim_list_name(stream->list),
               list < SIM_LIST_COUNT ? describe_list_constant(list) : "another list")) {
        report_note(checker, stream->list_site, "the list was begun here");
        report_help(checker, "compile the header for %s", describe_list_constant(stream->list));
    }
    stream->derailed = true;
    return true;
}

void stream_odd_vertex(void *user, uint32_t index, uint32_t origin, const struct sim_corner *vertex)
{
    struct checker *checker = user;
    const struct sim_draw *draw = sim_scene_draw(scene_of(checker), index);
    bool never_drawn = draw->kind != SIM_DRAW_VOLUME && draw->list != SIM_LIST_PUNCH_THROUGH &&
                       ISP_DEPTH_MODE(draw->isp) == SIM_DEPTH_NEVER;
    if (checker->stream.derailed || never_drawn)
        return;

    const float values[] = { vertex->x,    vertex->y,    vertex->z,   vertex->u[0],
                             vertex->v[0], vertex->u[1], vertex->v[1] };
    for (uint32_t i = 0; i < 3 + 2 * texture_count(draw); i++) {
        if (isfinite(values[i]))
            continue;
        if (REPORT(checker, BAD_VERTEX, ERROR, origin, "a vertex has %s for its %c",
                   isnan(values[i]) ? "NaN" : "an infinity", "xyzuvuv"[i])) {
            report_about(checker, index, FINDING_NONE);
            report_help(checker, "clip against the near plane before dividing by w");
        }
        return;
    }
    if (REPORT(checker, BAD_VERTEX, WARNING, origin,
               "a vertex has a z of %g, but z is 1/w and must be positive; the polygon may vanish "
               "or smear",
               (double)vertex->z)) {
        report_about(checker, index, FINDING_NONE);
        report_help(checker, "clip against the near plane before dividing by w, and give 2D work a "
                             "z such as 1");
    }
}
