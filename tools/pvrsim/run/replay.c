/* `pvrsim replay`: renders a capture's packets again, and reviews them as if they were live. */
#include "../commands.h"
#include "interrupt.h"
#include "review.h"
#include "run.h"

#include "capture/capture.h"
#include "capture/frame_dump.h"
#include "cost/cost.h"
#include "inspector/window.h"
#include "pvr_sim/preview.h"

struct replay {
    struct review review;
    struct capture *capture;
    struct player *player;
    struct sim_observation *observation;
};

/* Gives a picture record the pixels that were just rendered, and checks them against its hash. */
static void fill_picture(struct replay *replay, struct record *record)
{
    struct results *results = &replay->review.results;
    const struct player *player = replay->player;
    record->picture = *(record->type == RECORD_PRESENT ? player_screen : player_target)(player);
    if (!player_picture_matches(player) && results->replay_differences++ == 0)
        results->replay_first_difference = results_world(results)->frames + 1;
}

/* False if the replay is to end at this frame. */
static bool release_frame(const struct review *review)
{
    while (review->window && !window_release_frame(review->window, 50) && !interrupt_signal())
        continue;
    uint32_t limit = run_frame_limit(review->results.options);
    return !(review->window && window_closed(review->window)) &&
           !(limit > 0 && results_world(&review->results)->frames >= limit);
}

/* A dump has no estimates of render time, and nor has a capture that is unchecked or old. */
static bool makes_estimates(const struct results *results)
{
    return results->options->render_budget > 0 || frame_dump_made(results_world(results));
}

/* Plays a RENDER, and gives the COST that follows it. */
static bool play_and_estimate(struct replay *replay, const struct record *render,
                              struct record *cost, struct failure *failure)
{
    pvrsim_device *device = player_device(replay->player);
    if (sim_preview_read_scene(device) != PVRSIM_OK ||
        (!replay->observation && !(replay->observation = sim_observation_create())))
        return FAIL(failure, "out of memory");
    sim_device_observe_next_render(device, replay->observation);
    if (!player_apply(replay->player, render, failure))
        return false;
    *cost = (struct record){ RECORD_COST,
                             .clocks = cost_of_render(device, replay->observation, NULL).clocks };
    return true;
}

/* False if the replay cannot go on; the results then say why. */
static bool take(struct replay *replay, struct record *record)
{
    struct review *review = &replay->review;
    struct results *results = &review->results;
    bool estimates = makes_estimates(results);
    if (record->type == RECORD_UNKNOWN || (estimates && record->type == RECORD_COST))
        return true;
    struct record cost = { .type = RECORD_UNKNOWN };
    struct failure failure;
    if (!(estimates && record->type == RECORD_RENDER
              ? play_and_estimate(replay, record, &cost, &failure)
              : player_apply(replay->player, record, &failure))) {
        results_error(results, failure.message);
        return false;
    }
    if (record->type == RECORD_PRESENT || record->type == RECORD_TARGET)
        fill_picture(replay, record);
    return review_take(review, results->main, record) &&
           (cost.type == RECORD_UNKNOWN || review_take(review, results->main, &cost));
}

static void play(struct replay *replay)
{
    struct review *review = &replay->review;
    while (!interrupt_signal()) {
        struct record record;
        struct failure failure;
        enum tape_status status = tape_next(capture_tape(replay->capture), &record, &failure);
        if (status == TAPE_ERROR)
            results_error(&review->results, failure.message);
        if (status != TAPE_RECORD || !take(replay, &record))
            return;
        if (record.type == RECORD_PRESENT && !release_frame(review))
            break;
    }
    struct record stop = { RECORD_END, .end = { RECORD_ENDING_STOPPED, .message = "" } };
    review_take(review, review->results.main, &stop);
}

static int replay_capture(const struct run_options *options, char *const *words)
{
    struct replay replay = { 0 };
    struct failure failure;
    int status;
    review_init(&replay.review, options, words);
    replay.review.results.replayed = true;
    if (review_open(&replay.review, &failure) &&
        (replay.capture = capture_open(*words, &failure)) &&
        (replay.player = player_create(run_threads(options), &failure))) {
        review_open_window(&replay.review);
        play(&replay);
        status = review_finish(&replay.review);
        review_linger(&replay.review);
    } else {
        status = run_refuse(options, words, failure.message);
    }
    player_destroy(replay.player);
    sim_observation_destroy(replay.observation);
    capture_close(replay.capture);
    review_close(&replay.review);
    return status;
}

int command_replay(int argc, char **argv)
{
    static const struct syntax syntax = {
        .usage = "replay CAPTURE [OPTIONS]",
        .about =
            "Renders a capture's packets again, and fails if a picture does not have the hash\n"
            "that was recorded. CAPTURE may also be a frame dump: a .pvrdmp, or an emulator's\n"
            "vram.bin with its pvr_regs.bin beside it.",
        .tables = { { .rows = run_option_rows,
                      .home = "run",
                      .without = RUN_LIVE,
                      .why_not = "needs a running program, and a capture has none" } },
        .notes = RUN_NOTES,
    };
    struct run_options options;
    struct operands files;
    int status = run_parse(&syntax, &options, argc, argv, &files);
    if (status == OPTIONS_PARSED)
        status = files.count == 1
                     ? replay_capture(&options, files.items)
                     : run_refuse(&options, files.items,
                                  "replay takes one capture: pvrsim replay CAPTURE [OPTIONS]");
    run_options_free(&options);
    return status;
}
