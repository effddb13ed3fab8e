/* `pvrsim replay`: renders a capture's packets again, and reviews them as if they were live. */
#include "../commands.h"
#include "interrupt.h"
#include "review.h"

#include "capture/capture.h"
#include "inspector/window.h"

struct replay {
    struct review review;
    struct capture *capture;
    struct player *player;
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
    uint32_t limit = review->results.options->frames;
    return !(review->window && window_closed(review->window)) &&
           !(limit > 0 && results_world(&review->results)->frames >= limit);
}

static void play(struct replay *replay)
{
    struct review *review = &replay->review;
    while (!interrupt_signal()) {
        struct record record;
        struct failure failure;
        enum tape_status status = tape_next(capture_tape(replay->capture), &record, &failure);
        if (status == TAPE_END)
            return;
        if (status == TAPE_ERROR || !player_apply(replay->player, &record, &failure)) {
            results_error(&review->results, failure.message);
            return;
        }
        if (record.type == RECORD_PRESENT || record.type == RECORD_TARGET)
            fill_picture(replay, &record);
        if (record.type != RECORD_UNKNOWN && !review_take(review, &record))
            return;
        if (record.type == RECORD_PRESENT && !release_frame(review))
            break;
    }
    struct record stop = { RECORD_END, .end = { RECORD_ENDING_STOPPED, .message = "" } };
    review_take(review, &stop);
}

static int replay_capture(const struct run_options *options, const char *path)
{
    struct replay replay = { 0 };
    struct failure failure;
    int status;
    if (review_open(&replay.review, options, path, &failure) &&
        (replay.capture = capture_open(path, &failure)) &&
        (replay.player = player_create(run_threads(options), &failure)) &&
        interrupt_catch(false, &failure)) {
        review_open_window(&replay.review);
        replay.review.results.replayed = true;
        play(&replay);
        status = review_finish(&replay.review, options->frames == 0);
    } else {
        status = command_error("%s", failure.message);
    }
    player_destroy(replay.player);
    capture_close(replay.capture);
    review_close(&replay.review);
    return status;
}

int command_replay(int argc, char **argv)
{
    static const struct run_command command = {
        .usage =
            "Usage: pvrsim replay CAPTURE [OPTIONS]\n\n"
            "Renders a capture's packets again, and fails if a picture does not have the hash\n"
            "that was recorded.\n",
        .replays = true,
    };
    struct run_options options;
    int status = run_options_parse(&options, &command, argc, argv);
    if (status == RUN_CONTINUE)
        status = options.operands.count == 1
                     ? replay_capture(&options, options.operands.items[0])
                     : command_error("replay takes one capture: pvrsim replay CAPTURE [OPTIONS]");
    run_options_free(&options);
    return status;
}
