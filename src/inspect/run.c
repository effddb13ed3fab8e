#include "inspect/run.h"

#include "capture/capture.h"
#include "capture/history.h"

#include <unistd.h>

/* A player, the frame that it is building and the last one that it finished. */
struct playback {
    struct player *player;
    struct inspect_frame frames[2];
    uint32_t building;
};

struct inspect_run {
    struct history *history;
    struct capture *capture;
    struct capture *scanned; /* the same file again, until the scan reaches its end */
    struct tape *tape;

    /* The front takes each record once, as it is fed or scanned; the viewer winds the tape. */
    struct playback front, viewer;
    struct playback *shown;
    bool ended, broken;
    uint64_t revision;

    struct world world;
    struct inspect_summary summary;

    /* A third player waits just before one render, so that questions about it cost no winding. */
    struct player *probe;
    uint32_t probe_frame, probe_scene;
    struct inspect_question question;

    struct sim_observation *observation;
    bool observe;
};

static struct inspect_frame *finished(struct playback *playback)
{
    return &playback->frames[!playback->building];
}

static struct player *create_player(struct failure *failure)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return player_create(cores < 4 ? 1 : cores > 16 ? 8 : (uint32_t)cores / 2, failure);
}

static struct inspect_run *create(struct failure *failure)
{
    struct inspect_run *run = calloc(1, sizeof *run);
    if (!run || !(run->observation = sim_observation_create())) {
        failure_format(failure, "out of memory");
    } else if ((run->front.player = create_player(failure))) {
        run->shown = &run->front;
        run->question = INSPECT_NO_QUESTION;
        return run;
    }
    inspect_run_destroy(run);
    return NULL;
}

struct inspect_run *inspect_run_create(size_t history_bytes, struct failure *failure)
{
    struct inspect_run *run = create(failure);
    if (run && (run->history = history_create(history_bytes, failure))) {
        run->tape = history_tape(run->history);
        return run;
    }
    inspect_run_destroy(run);
    return NULL;
}

struct inspect_run *inspect_run_open(const char *path, struct failure *failure)
{
    struct inspect_run *run = create(failure);
    if (run && (run->capture = capture_open(path, failure)) &&
        (run->scanned = capture_open(path, failure))) {
        run->tape = capture_tape(run->capture);
        if (inspect_run_end(run, failure))
            return run;
    }
    inspect_run_destroy(run);
    return NULL;
}

static void free_playback(struct playback *playback)
{
    player_destroy(playback->player);
    inspect_frame_free(&playback->frames[0]);
    inspect_frame_free(&playback->frames[1]);
}

void inspect_run_destroy(struct inspect_run *run)
{
    if (!run)
        return;
    history_destroy(run->history);
    capture_close(run->capture);
    capture_close(run->scanned);
    free_playback(&run->front);
    free_playback(&run->viewer);
    player_destroy(run->probe);
    world_clear(&run->world);
    inspect_summary_clear(&run->summary);
    sim_observation_destroy(run->observation);
    free(run);
}

static void start_frame(struct inspect_run *run, struct playback *playback)
{
    inspect_frame_reset(&playback->frames[playback->building]);
    playback->frames[playback->building].observed = run->observe;
}

static bool finish_frame(struct inspect_run *run, struct playback *playback, uint32_t number,
                         const struct record_picture *screen, struct failure *failure)
{
    struct inspect_frame *frame = &playback->frames[playback->building];
    frame->differs = screen && !player_picture_matches(playback->player);
    bool done = inspect_frame_finish(frame, number, screen);
    playback->building ^= 1;
    start_frame(run, playback);
    return done || FAIL(failure, "out of memory");
}

static bool play_render(struct inspect_run *run, struct playback *playback,
                        const struct record *record, struct failure *failure)
{
    struct inspect_frame *frame = &playback->frames[playback->building];
    pvrsim_device *device = player_device(playback->player);
    bool asked = run->question.scene == INSPECT_SCREEN
                     ? !(record->render.target.address & PVRSIM_VIEW_64)
                     : run->question.scene == frame->scenes.count;
    frame->observed = run->observe && (frame->observed || !frame->scenes.count);
    if (sim_preview_read_scene(device) != PVRSIM_OK ||
        !inspect_frame_add_scene(frame, device, &record->render))
        return FAIL(failure, "out of memory");
    if (asked && !inspect_question_is_empty(&run->question)) {
        frame->study.answered = false;
        if (!inspect_study_answer(&frame->study, device, &run->question, failure))
            return false;
    }
    struct sim_observation *observation = frame->observed ? run->observation : NULL;
    if (observation)
        sim_device_observe_next_render(device, observation);
    return player_apply(playback->player, record, failure) &&
           (inspect_frame_add_result(frame, device, &record->render, observation) ||
            FAIL(failure, "out of memory"));
}

static bool play(struct inspect_run *run, struct playback *playback, const struct record *record,
                 struct failure *failure)
{
    if (record->type == RECORD_RENDER)
        return play_render(run, playback, record, failure);
    if (!inspect_frame_note(&playback->frames[playback->building], record))
        return FAIL(failure, "out of memory");
    return player_apply(playback->player, record, failure) &&
           (record->type != RECORD_PRESENT ||
            finish_frame(run, playback, record->picture.frame, player_screen(playback->player),
                         failure));
}

static bool summarize(struct inspect_run *run, const struct record *record, struct failure *failure)
{
    return world_apply(&run->world, record, failure) &&
           (record->type != RECORD_PRESENT ||
            inspect_summary_add(&run->summary, finished(&run->front), &run->world) ||
            FAIL(failure, "out of memory"));
}

bool inspect_run_feed(struct inspect_run *run, const struct record *record, struct failure *failure)
{
    if (record->type == RECORD_BEGIN) {
        inspect_frame_free(finished(&run->front));
        start_frame(run, &run->front);
        inspect_summary_clear(&run->summary);
        run->shown = &run->front;
        run->ended = run->broken = false;
        run->probe_frame = 0;
    }
    if (run->broken || record->type == RECORD_IDLE)
        return true;
    run->revision++;
    run->broken = !play(run, &run->front, record, failure) || !summarize(run, record, failure) ||
                  !history_add(run->history, record, run->front.player, failure);
    return !run->broken;
}

/* The tile accelerator alone tells which textures a scene names. */
static bool scan_record(struct inspect_run *run, const struct record *record,
                        struct failure *failure)
{
    struct playback *front = &run->front;
    switch (record->type) {
    case RECORD_BEGIN:
    case RECORD_RESUME:
    case RECORD_REGISTER:
    case RECORD_PACKETS:
        return player_apply(front->player, record, failure);
    case RECORD_RENDER:
        return inspect_frame_add_scene(&front->frames[front->building],
                                       player_device(front->player), &record->render) ||
               FAIL(failure, "out of memory");
    case RECORD_PRESENT:
        return finish_frame(run, front, record->picture.frame, NULL, failure);
    default:
        return true;
    }
}

bool inspect_run_scanning(const struct inspect_run *run)
{
    return run->scanned;
}

bool inspect_run_scan(struct inspect_run *run, uint32_t frames, struct failure *failure)
{
    if (!run->scanned)
        return true;
    run->revision++;
    enum tape_status status = TAPE_RECORD;
    struct record record;
    while (frames > 0 && status == TAPE_RECORD) {
        status = tape_next(capture_tape(run->scanned), &record, failure);
        if (status != TAPE_RECORD)
            break;
        if (!scan_record(run, &record, failure) || !summarize(run, &record, failure))
            status = TAPE_ERROR;
        frames -= record.type == RECORD_PRESENT;
    }
    if (status != TAPE_RECORD) {
        capture_close(run->scanned);
        run->scanned = NULL;
    }
    return status != TAPE_ERROR;
}

uint32_t inspect_run_first_frame(const struct inspect_run *run)
{
    return tape_first_frame(run->tape);
}

uint32_t inspect_run_last_frame(const struct inspect_run *run)
{
    return tape_last_frame(run->tape);
}

static bool wind(struct inspect_run *run, uint32_t frame, struct failure *failure)
{
    struct playback *viewer = &run->viewer;
    if (!viewer->player && !(viewer->player = create_player(failure)))
        return false;
    run->revision++;
    if (!tape_seek(run->tape, viewer->player, frame, failure))
        return false;
    run->shown = viewer;
    start_frame(run, viewer);
    for (;;) {
        struct record record;
        enum tape_status status = tape_next(run->tape, &record, failure);
        if (status == TAPE_END)
            return finish_frame(run, viewer, frame, NULL, failure);
        if (status == TAPE_ERROR || !play(run, viewer, &record, failure))
            return false;
        if (record.type == RECORD_PRESENT)
            return true;
    }
}

bool inspect_run_show(struct inspect_run *run, uint32_t frame, struct failure *failure)
{
    uint32_t first = inspect_run_first_frame(run), last = inspect_run_last_frame(run);
    if (frame < first || frame > last + run->ended)
        return last < first ? FAIL(failure, "there is no frame %u: the run made none", frame)
                            : FAIL(failure, "there is no frame %u: the %s holds frames %u to %u",
                                   frame, run->capture ? "capture" : "history", first, last);
    if (frame == last && !run->ended) {
        run->revision += run->shown != &run->front;
        run->shown = &run->front;
        return true;
    }
    return (run->shown == &run->viewer && finished(run->shown)->number == frame) ||
           wind(run, frame, failure);
}

bool inspect_run_end(struct inspect_run *run, struct failure *failure)
{
    uint32_t first = inspect_run_first_frame(run), last = inspect_run_last_frame(run);
    run->ended = true;
    if (run->shown == &run->viewer || (!run->capture && !run->world.begin.program))
        return true;
    return wind(run, last < first ? first : last, failure);
}

bool inspect_run_ended(const struct inspect_run *run)
{
    return run->ended;
}

uint64_t inspect_run_revision(const struct inspect_run *run)
{
    return run->revision;
}

const struct inspect_frame *inspect_run_frame(const struct inspect_run *run)
{
    return finished(run->shown);
}

const struct player *inspect_run_player(const struct inspect_run *run)
{
    return run->shown->player;
}

const struct world *inspect_run_world(const struct inspect_run *run)
{
    return &run->world;
}

const struct inspect_summary *inspect_run_summary(const struct inspect_run *run)
{
    return &run->summary;
}

bool inspect_run_ask(struct inspect_run *run, const struct inspect_question *question,
                     struct failure *failure)
{
    struct inspect_frame *frame = finished(run->shown);
    const struct inspect_scene *scene = inspect_frame_scene(frame, question->scene);
    run->question = *question;
    if (!scene || inspect_question_is_empty(question) ||
        inspect_study_answers(&frame->study, question))
        return true;
    if (run->probe_frame != frame->number || run->probe_scene != scene->render.scene) {
        run->probe_frame = 0;
        if ((!run->probe && !(run->probe = create_player(failure))) ||
            !tape_play(run->tape, run->probe, frame->number, scene->render.scene, failure))
            return false;
        if (sim_preview_read_scene(player_device(run->probe)) != PVRSIM_OK)
            return FAIL(failure, "out of memory");
        run->probe_frame = frame->number;
        run->probe_scene = scene->render.scene;
    }
    return inspect_study_answer(&frame->study, player_device(run->probe), question, failure);
}

bool inspect_run_observe(struct inspect_run *run, bool observe, struct failure *failure)
{
    struct inspect_frame *frame = finished(run->shown);
    run->observe = observe;
    if (!observe || frame->observed || !frame->scenes.count)
        return true;
    bool live = run->shown == &run->front;
    if (!wind(run, frame->number, failure))
        return false;
    if (live) {
        struct inspect_frame observed = *finished(&run->viewer);
        *finished(&run->viewer) = *frame;
        *frame = observed;
        run->shown = &run->front;
    }
    return true;
}

struct tape *inspect_run_tape(struct inspect_run *run)
{
    return run->tape;
}

bool inspect_run_save(struct inspect_run *run, const char *path, struct failure *failure)
{
    return capture_save(run->tape, path, failure);
}
