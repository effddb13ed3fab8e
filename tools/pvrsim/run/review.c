#include "review.h"

#include "../commands.h"
#include "interrupt.h"
#include "outputs.h"
#include "report.h"

#include "capture/capture.h"
#include "inspector/window.h"

#include <ctype.h>
#include <errno.h>

bool review_open(struct review *review, const struct run_options *options, const char *subject,
                 struct failure *failure)
{
    *review = (struct review){ 0 };
    if (!results_init(&review->results, options, subject))
        return FAIL(failure, "%s", strerror(ENOMEM));
    for (size_t i = 0; i < options->allow.count; i++)
        if (!allow_list_add(&review->allowed, options->allow.items[i], failure))
            return FAIL(failure, "--allow %s: %s", options->allow.items[i], failure->message);
    return outputs_check(options, subject, failure);
}

void review_open_window(struct review *review)
{
    if (review->results.options->headless || !window_display_present())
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
    if (options->screenshot || options->html || review->window)
        wants |= RECORD_WANT_SCREEN;
    if (options->capture || review->window)
        wants |= RECORD_WANT_PLAYABLE;
    return wants;
}

static bool is_silenced(const struct review *review, const struct finding *finding)
{
    struct site place = world_site(results_world(&review->results), finding->site);
    return review->results.options->no_check ||
           allow_list_matches(&review->allowed, finding->rule, &place);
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

static bool take(struct review *review, const struct record *record, struct failure *failure)
{
    struct results *results = &review->results;
    if (record->type == RECORD_BEGIN && results_world(results)->begin.program) {
        if (!results_begin_again(results))
            return FAIL(failure, "%s", strerror(ENOMEM));
        if (review->window)
            window_restart_run(review->window);
    }
    struct world *world = results_world(results);
    bool news = record->type == RECORD_FINDING && !world_finding(world, record->finding.id);
    if (!world_apply(world, record, failure))
        return false;
    if (news)
        results_print_finding(stderr, world, &record->finding, report_in_color());
    if (record->type == RECORD_PRESENT && record->picture.argb &&
        !results_copy_picture(&results->screen, &record->picture, failure))
        return false;
    if (review->window)
        window_feed(review->window, record);
    return (!results->options->capture || add_to_capture(review, record, failure)) &&
           (!results->options->golden ||
            regression_take(&review->regression, results, record, failure));
}

bool review_take(struct review *review, const struct record *record)
{
    struct failure failure;
    if ((record->type == RECORD_FINDING && is_silenced(review, &record->finding)) ||
        take(review, record, &failure))
        return true;
    results_error(&review->results, failure.message);
    return false;
}

void review_show_ending(struct review *review)
{
    if (!review->window)
        return;
    struct ending ending = ending_of(results_world(&review->results), 0);
    ending.message[0] = (char)toupper(ending.message[0]);
    window_end_run(review->window, ending.message, ending_is_bad(&ending));
}

int review_finish(struct review *review, bool linger)
{
    struct results *results = &review->results;
    const struct run_options *options = results->options;
    int interrupt = interrupt_signal();
    results->ending = ending_of(results_world(results), interrupt);

    struct failure failure;
    if (options->golden)
        regression_finish(&review->regression, results);
    if (options->capture && !results_world(results)->begin.program)
        results_miss_output(results, options->capture, "there was nothing to record");
    if (!capture_writer_close(review->capture, &failure))
        results_error(results, failure.message);
    review->capture = NULL;
    outputs_write(results);
    report_summary(stderr, results);
    if (interrupt)
        interrupt_pass_on();

    if (review->window && linger && !window_closed(review->window)) {
        review_show_ending(review);
        fputs("pvrsim: the window stays open to inspect the run; close it or press Ctrl-C\n",
              stderr);
        while (!window_closed(review->window) && !interrupt_signal())
            window_update(review->window, 100);
    }
    return results_exit_status(results);
}

void review_close(struct review *review)
{
    window_close(review->window);
    capture_writer_close(review->capture, &(struct failure){ 0 });
    allow_list_release(&review->allowed);
    regression_free(&review->regression);
    results_free(&review->results);
}
