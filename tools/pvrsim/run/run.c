/* `pvrsim run`: starts the program, serves its link, and decides how it ended. */
#include "run.h"

#include "../commands.h"
#include "child.h"
#include "environment.h"
#include "interrupt.h"
#include "pads.h"
#include "review.h"

#include "capture/link.h"
#include "inspector/window.h"

#include <sys/wait.h>
#include <time.h>

#define WAIT_MS 50U
#define GRACE_SECONDS 1.0 /* for a program that is told to stop, to say where it was */

/* A longer gap between two looks at the clock was Ctrl-Z or our own work, not the program's time.
 */
#define LONGEST_GAP_SECONDS 0.25

enum verdict {
    VERDICT_NONE,
    VERDICT_HUNG,
    VERDICT_CLOSED, /* the window was */
};

struct run {
    const struct run_options *options;
    struct review review;
    struct pads pads;
    struct link *link;
    struct child child;
    bool debugging;

    bool connected;
    enum record_type asked; /* what the process is waiting after */
    bool waits_for_input;

    enum verdict verdict;
    double clock, quiet; /* seconds; `quiet` runs from the latest frame, or from the verdict */
    double window_updated;
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static const struct world *world_of(const struct run *run)
{
    return results_world(&run->review.results);
}

static bool has_all_frames(const struct run *run)
{
    return run->options->frames > 0 && world_of(run)->frames >= run->options->frames;
}

static void reply(struct run *run)
{
    struct record_reply reply = {
        .wants = review_wants(&run->review),
        .stop = run->verdict != VERDICT_NONE || has_all_frames(run),
    };
    bool progress = run->asked != RECORD_IDLE;
    if (!reply.stop)
        progress |= pads_read(&run->pads, world_of(run)->frames + 1, run->waits_for_input,
                              run->review.window, reply.pads);
    if (progress && run->verdict == VERDICT_NONE) {
        run->quiet = 0;
        run->clock = now();
    }
    link_reply(run->link, &reply);
    run->window_updated = 0; /* so that the window draws this frame while the next is built */
}

static bool take_record(struct run *run, const struct record *record)
{
    if (record->type == RECORD_BEGIN) {
        run->connected = true;
        pads_rewind(&run->pads);
    }
    if (record->type == RECORD_BEGIN || record->type == RECORD_PRESENT ||
        record->type == RECORD_IDLE) {
        run->asked = record->type;
        run->waits_for_input = record->type == RECORD_IDLE && record->idle.waiting;
    }
    return review_take(&run->review, record);
}

static void say_ending(struct run *run, struct record_end end)
{
    if (!end.message)
        end.message = "";
    review_take(&run->review, &(struct record){ .type = RECORD_END, .end = end });
}

static void lose_process(struct run *run)
{
    run->connected = false;
    if (!run->debugging)
        return;
    if (!world_of(run)->ended)
        say_ending(run, (struct record_end){ .how = RECORD_ENDING_STOPPED });
    review_show_ending(&run->review);
    if (run->verdict == VERDICT_CLOSED)
        run->verdict = VERDICT_NONE;
}

static void tend_window(struct run *run)
{
    struct window *window = run->review.window;
    if (run->clock - run->window_updated >= WINDOW_UPDATE_MS / 1000.0) {
        window_update(window, 0);
        run->window_updated = now();
    }
    if (!window_closed(window))
        return;
    window_close(window);
    run->review.window = NULL;
    if (run->connected || !run->debugging)
        run->verdict = VERDICT_CLOSED;
    run->quiet = 0;
}

/* A breakpoint can last for ever, unless the user set a limit. */
static bool is_overdue(struct run *run)
{
    const struct run_options *options = run->options;
    if (run->review.window || options->timeout == 0 || run->quiet < options->timeout)
        return false;
    if (options->timeout_given ||
        !(run->debugging || (run->connected && child_peer_is_traced(link_fd(run->link)))))
        return true;
    run->quiet = 0;
    return false;
}

/* False once the program has had all the time it will get. */
static bool keep_time(struct run *run)
{
    double time = now(), gap = time - run->clock;
    run->clock = time;
    run->quiet += gap < LONGEST_GAP_SECONDS ? gap : LONGEST_GAP_SECONDS;
    if (run->verdict == VERDICT_NONE && is_overdue(run)) {
        run->verdict = VERDICT_HUNG;
        run->quiet = 0;
        return run->connected;
    }
    return run->verdict == VERDICT_NONE || run->quiet < GRACE_SECONDS ||
           (run->verdict == VERDICT_CLOSED && run->debugging);
}

/* Returns false if the program is to be killed. */
static bool serve(struct run *run)
{
    run->clock = now();
    while (!interrupt_signal() && keep_time(run)) {
        if (run->review.window)
            tend_window(run);
        struct window *window = run->review.window;
        struct record record;
        struct failure failure;
        switch (link_receive(run->link, &record, &failure)) {
        case LINK_RECORD:
            if (!take_record(run, &record))
                return false;
            continue;
        case LINK_CLOSED:
            lose_process(run);
            continue;
        case LINK_ERROR:
            results_error(&run->review.results, failure.message);
            return false;
        case LINK_EMPTY:
            break;
        }
        if (link_awaits_reply(run->link)) {
            if (!window || run->asked != RECORD_PRESENT || window_release_frame(window, WAIT_MS))
                reply(run);
        } else if (run->child.ended && (!run->connected || world_of(run)->ended)) {
            return run->verdict == VERDICT_NONE; /* the link was read after the end was seen */
        } else if (run->child.ended || !child_has_ended(&run->child)) {
            interrupt_wait(link_fd(run->link), window ? WINDOW_UPDATE_MS : WAIT_MS);
        }
    }
    return false;
}

static void say_hung(struct run *run)
{
    const struct world *world = world_of(run);
    char message[160];
    double seconds = run->options->timeout;
    snprintf(message, sizeof message, "no frame came for %g second%s; %s", seconds,
             seconds == 1 ? "" : "s",
             run->waits_for_input ? "it spins or waits for the pad, so give it --frames or --input"
                                  : "--timeout allows longer, and --frames ends a run sooner");
    say_ending(run, (struct record_end){ .how = RECORD_ENDING_HUNG,
                                         .site = world->ended ? world->end.site : SITE_UNKNOWN,
                                         .message = message });
}

/* The program's own last word says where; what only we can know is added as a later END. */
static void settle_ending(struct run *run)
{
    const struct world *world = world_of(run);
    enum record_ending own = world->ended ? world->end.how : RECORD_ENDING_EXITED;
    int status = run->child.status;
    bool ours = run->child.killed || interrupt_signal();

    if (own == RECORD_ENDING_SIGNALED || own == RECORD_ENDING_PANICKED)
        return;
    if (run->verdict == VERDICT_HUNG && !has_all_frames(run))
        say_hung(run);
    else if (run->debugging && world->ended)
        return;
    else if (!ours && WIFSIGNALED(status))
        say_ending(run, (struct record_end){ RECORD_ENDING_SIGNALED, .code = WTERMSIG(status) });
    else if (ours && own != RECORD_ENDING_STOPPED)
        say_ending(run, (struct record_end){ .how = RECORD_ENDING_STOPPED });
    else if (!ours && (!world->ended || (uint32_t)WEXITSTATUS(status) != world->end.code))
        say_ending(run, (struct record_end){ RECORD_ENDING_EXITED, .code = WEXITSTATUS(status) });
}

static int supervise(struct run *run)
{
    const struct run_options *options = run->options;
    struct results *results = &run->review.results;
    review_open_window(&run->review); /* the program starts up meanwhile */
    if (!serve(run) || interrupt_signal())
        child_kill(&run->child);
    settle_ending(run);

    bool began = world_of(run)->begin.program != NULL;
    if (!began && !run->debugging && !interrupt_signal())
        command_error("note: %s never started the simulator; was it built with `pvrsim make` or "
                      "`pvrsim cc`?",
                      results->subject);
    struct failure failure;
    if (options->record_input && !pads_save(&run->pads, options->record_input, &failure))
        results_error(results, failure.message);
    return review_finish(&run->review, began && !run->debugging && options->frames == 0);
}

int run_program(const struct run_options *options, char *const *argv)
{
    struct run run = { .options = options, .debugging = child_is_debugger(argv[0]) };
    struct failure failure;
    bool started = review_open(&run.review, options, argv[0], &failure) &&
                   pads_open(&run.pads, options, &failure) &&
                   interrupt_catch(run.debugging, &failure) && (run.link = link_create(&failure)) &&
                   environment_set(options, link_address(run.link), &failure) &&
                   child_start(&run.child, argv, &failure);
    run.review.results.latest_only = run.debugging;
    int status = started ? supervise(&run) : command_error("%s", failure.message);
    child_free(&run.child);
    link_destroy(run.link);
    pads_free(&run.pads);
    review_close(&run.review);
    return status;
}

int command_run(int argc, char **argv)
{
    static const struct run_command command = {
        .usage = "Usage: pvrsim run [OPTIONS] [--] PROGRAM [ARGS...]\n\n"
                 "Runs a program built by `pvrsim make` or `pvrsim cc`: shows it, checks it, and\n"
                 "records or compares its frames. To debug one: pvrsim run -- gdb ./game\n",
        .program_follows = true,
    };
    struct run_options options;
    int status = run_options_parse(&options, &command, argc, argv);
    if (status == RUN_CONTINUE)
        status = options.operands.count > 0
                     ? run_program(&options, options.operands.items)
                     : command_error("run needs a program: pvrsim run [OPTIONS] PROGRAM [ARGS...]");
    run_options_free(&options);
    return status;
}
