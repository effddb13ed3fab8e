#include "host/idle.h"

#include "host/debug_info.h"
#include "host/ending.h"
#include "host/processor.h"
#include "host/site.h"
#include "host/state.h"
#include "host/stream.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define TICK_NS 20000000
#define IDLE_TICKS 5U  /* without a frame, before the first report */
#define STILL_TICKS 3U /* in one state, to count as a spin */
#define MAX_MISSES 10U /* ticks that may land in a library before one is used regardless */
#define LOOP_BYTES 256U
#define WAITING_POLLS 10000U
#define WAITING_NS 60000000000U

volatile sig_atomic_t idle_due;

static timer_t timer;
static bool watching;

static volatile sig_atomic_t ticks;
static uint32_t polls;
static uint64_t elapsed_ns;
static bool waiting;

static struct processor_state last_state;
static uint32_t still_ticks, misses;

void idle_reset(void)
{
    ticks = 0;
    elapsed_ns = polls = still_ticks = 0;
    idle_due = waiting = false;
}

void idle_count_poll(void)
{
    if (++polls >= WAITING_POLLS)
        idle_due = waiting = true;
}

void idle_count_time(uint64_t ns)
{
    elapsed_ns += ns;
    if (elapsed_ns >= WAITING_NS)
        idle_due = waiting = true;
}

static void explain_spin(uint32_t site)
{
    static bool explained;
    if (!explained)
        ending_print(site, "note",
                     "the program is waiting, and gets input only when started by `pvrsim run`");
    explained = true;
}

static void report(bool interrupted)
{
    struct record record = { .type = RECORD_IDLE, .idle.waiting = waiting };
    idle_due = waiting = false;
    if (record.idle.waiting)
        elapsed_ns = polls = 0;
    if (host.ending || host.testing || host.forked)
        return;

    /* A console would have finished the scene, and shown its frame buffer, long since. */
    if (record.idle.waiting)
        host_flush();
    if (record.idle.waiting && interrupted && !stream_linked())
        explain_spin(site_interrupted());

    bool pads_changed = stream_exchange(&record);
    if (stream_reply()->stop) {
        uint32_t site = interrupted ? site_interrupted() : host_site();
        host.ending = true;
        host_flush();
        ending_stop(site);
    }
    if ((pads_changed || record.idle.waiting) && host_kos_hooks.pad_changed)
        host_kos_hooks.pad_changed();
}

void idle_report(void)
{
    report(false);
}

static bool is_spinning(struct processor_state state)
{
    state.digest = processor_digest_stack(&state);
    bool same = state.digest == last_state.digest &&
                state.address - last_state.address + LOOP_BYTES < 2 * LOOP_BYTES;
    last_state = state;
    still_ticks = same ? still_ticks + 1 : 0;
    return still_ticks >= STILL_TICKS;
}

static void on_tick(int signal, siginfo_t *info, void *context)
{
    (void)signal, (void)info;
    if (ticks < (sig_atomic_t)IDLE_TICKS)
        ticks++;
    if (host.active) {
        idle_due |= ticks == IDLE_TICKS;
        still_ticks = 0;
        return;
    }
    struct processor_state state = processor_read(context);
    bool spinning = is_spinning(state);

    /* A button callback may call malloc or printf, so it is best not run from inside them. */
    if (ticks < (sig_atomic_t)IDLE_TICKS ||
        (!debug_info_in_executable(state.address) && ++misses < MAX_MISSES))
        return;
    misses = 0;

    int error = errno;
    const struct host_call call = host_call_enter("", (const void *)state.address);
    waiting = spinning;
    report(true);
    host_call_leave(&call);
    errno = error;
}

void idle_watch(void)
{
    debug_info_in_executable(0);

    /* Debuggers pass this signal on without stopping. */
    struct sigaction action = { .sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART };
    struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM };
    event._sigev_un._tid = gettid();
    watching = sigaction(SIGVTALRM, &action, NULL) == 0 &&
               timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0;
    if (watching)
        timer_settime(timer, 0, &(struct itimerspec){ { 0, TICK_NS }, { 0, TICK_NS } }, NULL);
}

void idle_unwatch(void)
{
    if (watching && !host.forked)
        timer_delete(timer);
    watching = false;
}
