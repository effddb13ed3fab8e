#include "supervise.h"

#include "child.h"
#include "interrupt.h"

#include "capture/link.h"
#include "inspector/window.h"
#include "run/controls.h"
#include "run/watch.h"
#include "support/clock.h"
#include "support/text.h"

#include <errno.h>
#include <limits.h>
#include <sys/wait.h>

#define WAIT_MS 50U
#define GRACE_SECONDS 1.0 /* for a program that is told to stop, to say where it was */

/* A longer gap between two looks at the clock was Ctrl-Z or our own work, not the program's. */
#define LONGEST_GAP_SECONDS 0.25

/* Why we are ending the run ourselves. */
enum stop {
    STOP_NONE,
    STOP_HUNG,
    STOP_CLOSED, /* the window was */
};

struct supervisor {
    struct review *review;
    struct results *results;
    const struct run_options *options;
    struct controls controls;
    struct link *link;
    struct child child;
    bool debugging;

    struct link_channel *main; /* while the main process has one */
    enum record_type asked;    /* what that is waiting after */
    bool waits_for_input;
    uint32_t streams; /* open channels that began */

    enum stop stop;
    double clock, quiet; /* seconds; `quiet` runs from the latest frame, or from the stop */
    double window_updated;
};

static bool has_all_frames(const struct supervisor *run, const struct process *process)
{
    uint32_t limit = run_frame_limit(run->options);
    return limit > 0 && process->world.frames >= limit;
}

static void note_progress(struct supervisor *run)
{
    if (run->stop == STOP_NONE) {
        run->quiet = 0;
        run->clock = clock_seconds();
    }
}

static bool update_controls(struct supervisor *run)
{
    struct window *window = run->review->window;
    struct input live = window ? window_input(window) : (struct input){ 0 };
    return controls_update(&run->controls, results_world(run->results)->frames + 1,
                           run->waits_for_input, window ? &live : NULL);
}

static void reply_to_main(struct supervisor *run)
{
    struct record_reply reply = {
        .wants = review_wants(run->review),
        .stop = run->stop != STOP_NONE || has_all_frames(run, run->results->main),
    };
    bool hurried = !reply.stop && update_controls(run);
    reply.input = run->controls.input;
    if (hurried || run->asked != RECORD_IDLE)
        note_progress(run);
    link_reply(run->link, run->main, &reply);
    run->window_updated = 0; /* so that the window draws this frame while the next is built */
}

static void reply_to_side(struct supervisor *run, struct link_channel *channel,
                          enum record_type asked)
{
    const struct record_reply reply = {
        .stop = run->stop != STOP_NONE || has_all_frames(run, channel->user),
        .input = SCRIPT_IDLE,
    };
    if (asked == RECORD_PRESENT)
        note_progress(run);
    link_reply(run->link, channel, &reply);
}

static bool meet_process(struct supervisor *run, struct link_channel *channel, bool begins)
{
    enum process_role role = !begins ? PROCESS_ASIDE : run->main ? PROCESS_SIDE : PROCESS_MAIN;
    struct process *process = review_add_process(run->review, role);
    if (!process)
        return false;
    channel->user = process;
    process->pid = channel->pid;
    process->is_subject = channel->pid == run->child.pid;
    run->streams += begins;
    if (role == PROCESS_MAIN) {
        run->main = channel;
        controls_rewind(&run->controls);
    }
    char program[PATH_MAX];
    if (run->review->watch && realpath(phrase_format("/proc/%d/exe", channel->pid).text, program))
        watch_add(run->review->watch, program);
    return true;
}

static bool take_record(struct supervisor *run, const struct record *record)
{
    struct link_channel *channel = link_sender(run->link);
    bool asks = record->type == RECORD_BEGIN || record->type == RECORD_PRESENT ||
                record->type == RECORD_IDLE;
    if ((!channel->user && !meet_process(run, channel, record->type == RECORD_BEGIN)) ||
        !review_take(run->review, channel->user, record))
        return false;
    if (asks && channel == run->main) {
        run->asked = record->type;
        run->waits_for_input = record->type == RECORD_IDLE && record->idle.waiting;
    } else if (asks) {
        reply_to_side(run, channel, record->type);
    }
    return true;
}

static void say_ending(struct supervisor *run, struct process *process, struct record_end end)
{
    if (!end.message)
        end.message = "";
    review_take(run->review, process, &(struct record){ .type = RECORD_END, .end = end });
}

/* For a process that somebody killed on purpose, which gives it no last word. */
static void excuse(struct supervisor *run, struct process *process)
{
    if (!process->world.ended)
        say_ending(run, process, (struct record_end){ .how = RECORD_ENDING_STOPPED });
}

static void lose_channel(struct supervisor *run, struct link_channel *channel)
{
    struct process *process = channel->user;
    if (!process)
        return;
    process->open = false;
    run->streams -= process->role != PROCESS_ASIDE;
    if (run->results->latest_only)
        excuse(run, process);
    if (channel != run->main)
        return;
    run->main = NULL;
    if (run->debugging)
        review_show_ending(run->review);
    if (run->debugging && run->stop == STOP_CLOSED)
        run->stop = STOP_NONE;
}

static void tend_window(struct supervisor *run)
{
    struct window *window = run->review->window;
    if (run->clock - run->window_updated >= WINDOW_UPDATE_MS / 1000.0) {
        window_update(window, 0);
        run->window_updated = clock_seconds();
    }
    if (!window_closed(window))
        return;
    window_close(window);
    run->review->window = NULL;
    run->review->window_closed = true;
    if (run->main || !run->debugging)
        run->stop = STOP_CLOSED;
    run->quiet = 0;
}

/* A breakpoint can last for ever, unless the user set a limit. */
static bool is_overdue(struct supervisor *run)
{
    float timeout = run_timeout(run->options);
    if (run->review->window || timeout == 0 || run->quiet < timeout)
        return false;
    if (run->options->timeout > 0 ||
        !(run->debugging || (run->main && child_is_traced(run->main->pid))))
        return true;
    run->quiet = 0;
    return false;
}

/* False once the program has had all the time it will get. */
static bool keep_time(struct supervisor *run)
{
    double time = clock_seconds(), gap = time - run->clock;
    run->clock = time;
    run->quiet += gap < LONGEST_GAP_SECONDS ? gap : LONGEST_GAP_SECONDS;
    if (run->stop == STOP_NONE && is_overdue(run)) {
        run->stop = STOP_HUNG;
        run->quiet = 0;
        return run->streams > 0;
    }
    return run->stop == STOP_NONE || run->quiet < GRACE_SECONDS ||
           (run->stop == STOP_CLOSED && run->debugging);
}

/* A forked child may yet have something to report, but not after we have stopped its parent. */
static bool is_over(const struct supervisor *run)
{
    return run->child.ended && run->streams == 0 &&
           (!link_is_busy(run->link) || has_all_frames(run, run->results->main));
}

static bool is_outdated(struct supervisor *run)
{
    struct review *review = run->review;
    return review->watch && (review->changed = watch_poll(review->watch));
}

/* Returns false if the program is to be killed. */
static bool serve(struct supervisor *run)
{
    run->clock = clock_seconds();
    while (!interrupt_signal() && keep_time(run) && !is_outdated(run)) {
        if (run->review->window)
            tend_window(run);
        struct window *window = run->review->window;
        struct record record;
        struct failure failure;
        switch (link_receive(run->link, &record, &failure)) {
        case LINK_RECORD:
            if (!take_record(run, &record))
                return false;
            continue;
        case LINK_CLOSED:
            lose_channel(run, link_sender(run->link));
            continue;
        case LINK_ERROR:
            results_error(run->results, failure.message);
            return false;
        case LINK_EMPTY:
            break;
        }
        if (run->main && run->main->awaits_reply) {
            if (!window || run->asked != RECORD_PRESENT || window_release_frame(window, WAIT_MS))
                reply_to_main(run);
        } else if (is_over(run)) {
            return run->stop == STOP_NONE; /* the link was read after the end was seen */
        } else if (run->child.ended || !child_has_ended(&run->child)) {
            interrupt_wait(link_fd(run->link), window ? WINDOW_UPDATE_MS : WAIT_MS);
        }
    }
    return false;
}

static void say_hung(struct supervisor *run, struct process *process)
{
    float seconds = run_timeout(run->options);
    struct phrase message = phrase_format(
        "no frame came for %g second%s; %s", seconds, seconds == 1 ? "" : "s",
        run->waits_for_input ? "it spins or waits for the pad, so give it --frames or --input"
                             : "--timeout allows longer, and --frames ends a run sooner");
    const struct world *world = &process->world;
    say_ending(run, process,
               (struct record_end){ .how = RECORD_ENDING_HUNG,
                                    .site = world->ended ? world->end.site : SITE_UNKNOWN,
                                    .message = message.text });
}

static bool has_reported_failure(const struct process *process)
{
    return process->world.ended && ending_is_bad(&process->world.end);
}

/* What the user named may be the main process, or a shell round it: its status counts either way.
 */
static void take_exit_status(struct supervisor *run, struct process *main)
{
    for (const struct process *other = &run->results->first; other; other = other->next)
        if (other->is_subject && has_reported_failure(other))
            return;
    int status = run->child.status;
    bool began = main->world.begin.program != NULL;
    if (began && (run->debugging || (status == 0 && (main->world.ended || !main->is_subject))))
        return;
    main->is_subject = true;
    say_ending(run, main,
               WIFSIGNALED(status)
                   ? (struct record_end){ RECORD_ENDING_SIGNALED, .code = WTERMSIG(status) }
                   : (struct record_end){ RECORD_ENDING_EXITED, .code = WEXITSTATUS(status) });
}

/* A process's own last word says where; what only we can know is added as a later END. */
static void settle_endings(struct supervisor *run)
{
    struct process *main = run->results->main;
    bool killed = run->child.killed || interrupt_signal();
    /* A script that is killed has not given its status, even if its program made every frame. */
    bool hung = run->stop == STOP_HUNG && (run->child.killed || !has_all_frames(run, main));
    if (hung && !has_reported_failure(main)) {
        main->is_subject |= main->world.ended && main->world.end.how == RECORD_ENDING_EXITED;
        main->is_subject |= has_all_frames(run, main);
        say_hung(run, main);
    } else if (!killed && !has_reported_failure(main)) {
        take_exit_status(run, main);
    }
    for (struct process *process = &run->results->first; process; process = process->next)
        if (process->open || (process == main && !main->world.begin.program))
            excuse(run, process);
}

/* A run that came to nothing would only empty the script that is there. */
static void save_input(struct supervisor *run)
{
    const char *path = run->options->record_input;
    struct failure failure;
    if (path && !run->results->presented && run->controls.logged_frame == 0)
        text_print(stderr, "pvrsim: ", path, " was not written: there was no frame and no input\n");
    else if (path && !controls_save(&run->controls, path, &failure))
        results_error(run->results, failure.message);
}

static bool start(struct supervisor *run, char *const *words, struct failure *failure)
{
    if (!controls_open(&run->controls, run->options, failure) ||
        !run_options_export(run->options, failure) || !(run->link = link_create(failure)))
        return false;
    if (setenv(LINK_VARIABLE, link_address(run->link), 1) != 0)
        return FAIL(failure, "%s", strerror(errno));
    return child_start(&run->child, words, run->link, failure);
}

bool supervise(struct review *review, struct failure *failure)
{
    char *const *words = review->words;
    struct supervisor run = { .review = review,
                              .results = &review->results,
                              .options = review->results.options,
                              .debugging = child_is_debugger(*words) };
    run.results->latest_only = run.debugging && child_is_interactive(words);
    bool started = start(&run, words, failure);
    if (started) {
        review_open_window(review); /* the program starts up meanwhile */
        if (!serve(&run) || interrupt_signal())
            child_kill(&run.child);
    }
    if (started && !review->changed) {
        settle_endings(&run);
        save_input(&run);
    }
    child_free(&run.child);
    link_destroy(run.link);
    controls_free(&run.controls);
    return started;
}
