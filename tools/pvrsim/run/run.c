/* `pvrsim run`. */
#include "run.h"

#include "../commands.h"
#include "child.h"
#include "interrupt.h"
#include "supervise.h"

#include "inspector/window.h"
#include "run/outputs.h"
#include "run/watch.h"

#define WATCH_WAIT_MS 50U

int run_refuse(const struct run_options *options, char *const *words, const char *why)
{
    outputs_retract(options, words, why);
    return command_error("%s", why);
}

int run_parse(const struct syntax *syntax, struct run_options *options, int argc, char **argv,
              struct operands *operands)
{
    *options = RUN_OPTIONS_NONE;
    struct failure failure;
    int status = options_parse(syntax, options, argc, argv, operands);
    if (status == EXIT_USAGE)
        outputs_retract(options, operands->items, "an option was refused");
    if (status == OPTIONS_PARSED && !run_options_settle(options, &failure))
        return run_refuse(options, operands->items, failure.message);
    return status;
}

int run_once(struct review *review)
{
    struct results *results = &review->results;
    struct failure failure;
    if (review_open(review, &failure) && supervise(review, &failure))
        return review->changed ? EXIT_FAILED : review_finish(review);
    results_note_error(results, failure.message);
    results_end(results, 0);
    return run_refuse(results->options, review->words, failure.message);
}

/* False if the user ends it all instead. */
static bool await_change(struct review *review)
{
    if (!review->changed && !review->window_closed && !interrupt_signal()) {
        review_show_ending(review);
        command_error("waiting for a change; %s ends this",
                      review->window ? "closing the window or Ctrl-C" : "Ctrl-C");
    }
    while (!review->window_closed && !interrupt_signal()) {
        if (review->changed || (review->changed = watch_poll(review->watch))) {
            command_error("%s changed; starting again", basename(review->changed));
            return true;
        }
        if (review->window)
            window_update(review->window, WATCH_WAIT_MS);
        else
            interrupt_wait(-1, WATCH_WAIT_MS);
        review->window_closed = review->window && window_closed(review->window);
    }
    return false;
}

/* The window goes from each run to the next. */
static int run_watched(const struct run_options *options, char *const *words)
{
    struct failure failure;
    struct file_watch *watch = watch_create(options, words, &failure);
    if (!watch)
        return run_refuse(options, words, failure.message);
    struct window *window = NULL;
    int status = EXIT_USAGE;
    for (bool again = true, began = false; again;) {
        struct review review;
        review_init(&review, options, words);
        review.watch = watch;
        review.window = window;
        review.window_is_used = window != NULL;
        status = run_once(&review);
        began |= status != EXIT_USAGE;
        again = began && await_change(&review);
        window = review.window;
        review.window = NULL;
        review_close(&review);
    }
    window_close(window);
    watch_destroy(watch);
    return status;
}

int run_program(const struct run_options *options, char *const *words)
{
    if (options->watch)
        return run_watched(options, words);
    struct review review;
    review_init(&review, options, words);
    int status = run_once(&review);
    if (results_world(&review.results)->begin.program && !child_is_debugger(*words))
        review_linger(&review);
    review_close(&review);
    return status;
}

/* It is the program's by rule, but a misplaced --frames would leave a run going for ever. */
static void point_out_late_option(char *const *words)
{
    for (; *words; words++) {
        if (!strncmp(*words, "--", 2) && option_find(run_option_rows, *words + 2)) {
            command_error("note: %s follows the program's name, so it goes to the program", *words);
            return;
        }
    }
}

int command_run(int argc, char **argv)
{
    static const struct syntax syntax = {
        .usage = "run [OPTIONS] [--] PROGRAM [ARGS...]",
        .about = "Runs a program built by `pvrsim make` or `pvrsim cc`: shows it, checks it, and\n"
                 "records or compares its frames. To debug one: pvrsim run -- gdb ./game",
        .tables = { { .rows = run_option_rows } },
        .notes = RUN_NOTES,
        .program_follows = true,
    };
    struct run_options options;
    struct operands words;
    int status = run_parse(&syntax, &options, argc, argv, &words);
    if (status == OPTIONS_PARSED && words.count == 0) {
        status = run_refuse(&options, words.items,
                            "run needs a program: pvrsim run [OPTIONS] PROGRAM [ARGS...]");
    } else if (status == OPTIONS_PARSED) {
        if (strcmp(words.items[-1], "--") != 0)
            point_out_late_option(words.items);
        status = run_program(&options, words.items);
    }
    run_options_free(&options);
    return status;
}
