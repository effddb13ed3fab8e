#include "review.h"

#include "../commands.h"
#include "child.h"
#include "interrupt.h"

#include "capture/capture.h"
#include "inspector/window.h"
#include "run/outputs.h"

#include <ctype.h>
#include <errno.h>

void review_init(struct review *review, const struct run_options *options, char *const *words)
{
    *review = (struct review){ .words = words };
    results_init(&review->results, options, *words);
}

bool review_open(struct review *review, struct failure *failure)
{
    const struct run_options *options = review->results.options;
    char *const *words = review->words;
    for (size_t i = 0; i < options->allow.count; i++)
        if (!allow_list_add(&review->allowed, options->allow.items[i], failure))
            return FAIL(failure, "--allow %s: %s", options->allow.items[i], failure->message);
    if (options->render_budget > 0 && options->no_check && !review->results.replayed)
        return FAIL(failure, "--render-budget needs the checks, so it cannot go with --no-check");
    if (!interrupt_catch(child_is_debugger(*words), failure) ||
        !outputs_check(options, words, failure) ||
        (options->golden && !regression_open(&review->regression, options, failure)))
        return false;
    outputs_retract(options, words, "the run did not finish");
    return true;
}

void review_open_window(struct review *review)
{
    if (review->window || review->results.options->headless || !window_display_present())
        return;
    struct window_options options = { .title = basename(review->results.subject) };
    struct failure failure;
    review->window = window_open(&options, &failure);
    if (!review->window)
        command_error("note: running headless: %s", failure.message);
}

uint32_t review_wants(const struct review *review)
{
    const struct run_options *options = review->results.options;
    uint32_t wants = options->golden ? regression_wants(&review->regression, &review->results) : 0;
    if (options->screenshot || review->results.on_page)
        wants |= RECORD_WANT_SCREEN;
    if (options->capture || options->dump || review->window)
        wants |= RECORD_WANT_PLAYABLE;
    return wants;
}

/* A live program has done this already, but a capture holds every finding of its run. */
static bool is_silenced(const struct review *review, const struct world *world,
                        const struct finding *finding)
{
    return review->results.options->no_check ||
           allow_list_allows(&review->allowed, finding->rule, finding->site, results_look_up_site,
                             (void *)world);
}

static bool add_to_capture(struct review *review, const struct record *record,
                           struct failure *failure)
{
    const struct run_options *options = review->results.options;
    if (record->type == RECORD_BEGIN && !review->capture) {
        review->capture = capture_writer_open(options->capture, run_threads(options), failure);
        if (!review->capture)
            return false;
    }
    if (!review->capture || capture_writer_add(review->capture, record, failure))
        return true;
    capture_writer_close(review->capture, &(struct failure){ 0 });
    review->capture = NULL;
    return false;
}

struct process *review_add_process(struct review *review, enum process_role role)
{
    struct results *results = &review->results;
    if (role == PROCESS_MAIN) {
        if (results->options->golden)
            regression_restart(&review->regression, results);
        if (review->window && review->window_is_used)
            window_restart_run(review->window);
        review->window_is_used = true;
    }
    struct process *process = results_add_process(results, role);
    const struct record begin = { RECORD_BEGIN, .begin = { .program = ENDING_UNNAMED,
                                                           .version = PVRSIM_VERSION } };
    if (!process)
        results_error(results, strerror(ENOMEM));
    return process && (role != PROCESS_ASIDE || review_take(review, process, &begin)) ? process
                                                                                      : NULL;
}

static bool apply(struct process *process, const struct record *record, struct failure *failure)
{
    const struct world *world = &process->world;
    bool news = record->type == RECORD_FINDING && !world_finding(world, record->finding.id);
    if (!results_apply(process, record, failure))
        return false;
    if (news)
        results_print_finding(stderr, world, &record->finding, report_in_color());
    return true;
}

static bool take_main(struct review *review, const struct record *record, struct failure *failure)
{
    struct results *results = &review->results;
    const struct run_options *options = results->options;
    if ((options->golden && !regression_take(&review->regression, results, record, failure)) ||
        (options->dump && !dumper_take(&review->dumper, options, record, failure)) ||
        !apply(results->main, record, failure))
        return false;
    results->presented |= record->type == RECORD_PRESENT;
    if (record->type == RECORD_PRESENT && record->picture.argb &&
        !results_copy_picture(&results->screen, &record->picture, failure))
        return false;
    if (review->window)
        window_feed(review->window, record);
    return !options->capture || add_to_capture(review, record, failure);
}

bool review_take(struct review *review, struct process *process, const struct record *record)
{
    struct failure failure;
    if ((record->type == RECORD_FINDING &&
         is_silenced(review, &process->world, &record->finding)) ||
        (process == review->results.main ? take_main(review, record, &failure)
                                         : apply(process, record, &failure)))
        return true;
    results_error(&review->results, failure.message);
    return false;
}

void review_show_ending(struct review *review)
{
    if (!review->window)
        return;
    const struct world *world = results_world(&review->results);
    struct ending ending = ending_of(world, 0);
    ending.message[0] = (char)toupper(ending.message[0]);
    window_end_run(review->window, ending.message, world->ended && ending_is_bad(&world->end));
}

int review_finish(struct review *review)
{
    struct results *results = &review->results;
    const struct run_options *options = results->options;
    results_end(results, interrupt_signal());

    struct failure failure;
    if (options->golden)
        regression_finish(&review->regression, results);
    if (options->capture && !results_world(results)->begin.program)
        results_miss_output(results, options->capture, "there was nothing to record");
    if (!capture_writer_close(review->capture, &failure))
        results_error(results, failure.message);
    review->capture = NULL;
    if (options->dump && results->errors.count == 0)
        dumper_finish(&review->dumper, results);
    outputs_write(results);
    report_summary(stderr, results);
    return results_exit_status(results);
}

void review_linger(struct review *review)
{
    if (!review->window || window_closed(review->window) || interrupt_signal() ||
        run_frame_limit(review->results.options))
        return;
    review_show_ending(review);
    fputs("pvrsim: the window stays open to inspect the run; close it or press Ctrl-C\n", stderr);
    while (!window_closed(review->window) && !interrupt_signal())
        window_update(review->window, 100);
    interrupt_forget();
}

void review_close(struct review *review)
{
    window_close(review->window);
    capture_writer_close(review->capture, &(struct failure){ 0 });
    allow_list_release(&review->allowed);
    dumper_free(&review->dumper);
    regression_free(&review->regression);
    results_free(&review->results);
}
