#include "native/idle.h"

#include "machine/clock.h"
#include "native/debug_info.h"
#include "native/ending.h"
#include "native/inside.h"
#include "native/libc.h"
#include "native/register_window.h"
#include "native/site.h"
#include "native/spin.h"
#include "native/stream.h"

#include <errno.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#define TICK_NS (4 * MILLISECOND)
#define SAMPLE_NS (100 * MICROSECOND)
#define IDLE_NS (100 * MILLISECOND) /* of the host's, without a frame, before the first report */
#define REPORT_NS (20 * MILLISECOND)
#define MAX_MISSES 50U /* ticks that may land in a library before one is used regardless */

/* Without a frame, any of these shows that the program waits for input. */
#define WAITING_POLLS 10000U
#define WAITING_SLOW_POLLS 100U /* if it has also drawn this much meanwhile: */
#define WAITING_STORES (1U << 24)
#define WAITING_SPINS 600U
#define WAITING_NS (60 * SECOND)

#define POLLS_PER_SPIN 1000U

enum timer_kind {
    TICK,
    SAMPLE,
};

static _Thread_local timer_t timers[2];
static _Thread_local bool watching;

static struct {
    uint32_t polls, spins;
    uint64_t stores;
    uint64_t since; /* virtual time */
    bool many_calls;
} counts;

static volatile sig_atomic_t report_due, waiting, spin_due;
static volatile uint64_t next_report; /* on the host's clock; 0 straight after a frame */

void idle_reset(void)
{
    memset(&counts, 0, sizeof counts);
    counts.since = machine_now(native_machine());
    report_due = waiting = spin_due = false;
    next_report = 0;
}

static void ask(volatile sig_atomic_t *due)
{
    *due = true;
    native_ask_resume();
}

void native_poll(void)
{
    if (++counts.polls >= (counts.stores < WAITING_STORES ? WAITING_POLLS : WAITING_SLOW_POLLS))
        ask(&waiting);
    else if (counts.polls % POLLS_PER_SPIN == 0)
        ask(&spin_due);
}

void idle_count_store(void)
{
    counts.stores++;
}

void idle_count_calls(void)
{
    if (counts.many_calls)
        ask(&spin_due);
    counts.many_calls = true;
}

void idle_count_time(void)
{
    if (machine_now(native_machine()) - counts.since >= WAITING_NS)
        ask(&waiting);
}

static void explain_wait(uint32_t site)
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
    report_due = waiting = false;
    if (record.idle.waiting) {
        counts.stores = counts.polls = counts.spins = 0;
        counts.since = machine_now(native_machine());
    }
    if (native_is_ending() || native_is_testing() || native_is_forked())
        return;

    /* A console would have finished the scene, and shown its frame buffer, long since. */
    if (record.idle.waiting)
        native_flush();
    if (record.idle.waiting && interrupted && !stream_linked())
        explain_wait(site_interrupted());

    bool input_changed = native_exchange(&record);
    if (stream_reply()->stop) {
        uint32_t site = interrupted ? site_interrupted() : native_site();
        native_begin_ending();
        native_flush();
        ending_stop(site);
    }
    if (input_changed || record.idle.waiting)
        native_driver()->input();
}

bool idle_await_input(void)
{
    waiting = true;
    report(false);
    return stream_linked() && !native_is_forked();
}

void idle_resume(void)
{
    if (spin_due) {
        spin_due = false;
        native_driver()->spin();
    }
    if (report_due || waiting)
        report(false);
}

static uint64_t host_time(clockid_t clock)
{
    struct timespec now;
    LIBC(clock_gettime)(clock, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}

static bool is_time_to_report(void)
{
    uint64_t now = host_time(CLOCK_MONOTONIC);
    bool due = next_report && now >= next_report;
    if (due || !next_report)
        next_report = now + (due ? REPORT_NS : IDLE_NS);
    return due;
}

/* True if others were let run, after which the same loop is likely to spin again. */
static bool end_spin(uintptr_t address, bool proved)
{
    if (register_window_close())
        return true;
    const struct native_call call = native_call_enter("", (const char *)address + 1);
    bool others_ran = native_driver()->spin();
    if (proved && (!others_ran || ++counts.spins >= WAITING_SPINS)) {
        waiting = true;
        report(true);
    }
    native_call_leave(&call);
    return others_ran;
}

/* A button callback may call malloc or printf, so it is best not run from inside them. */
static void report_if_safe(uintptr_t address)
{
    static uint32_t misses;
    if (!debug_info_in_executable(address) && ++misses < MAX_MISSES)
        return;
    misses = 0;
    const struct native_call call = native_hook_enter((const char *)address + 1);
    report(true);
    native_call_leave(&call);
}

static void on_timer(int signal __attribute__((unused)), siginfo_t *info, void *context)
{
    int error = errno;
    bool tick = info->si_value.sival_int == TICK;
    if (tick && is_time_to_report())
        ask(&report_due);

    struct processor_state state = processor_read(context);
    enum spin_verdict verdict =
        spin_sample(native_in_program() ? &state : NULL, tick, host_time(CLOCK_THREAD_CPUTIME_ID));
    if (verdict >= SPIN_FOUND && end_spin(state.address, verdict == SPIN_FOUND))
        verdict = spin_expect();
    else if (tick && report_due && native_in_program())
        report_if_safe(state.address);
    if (verdict == SPIN_UNSURE && watching)
        timer_settime(timers[SAMPLE], 0, &(struct itimerspec){ .it_value.tv_nsec = SAMPLE_NS },
                      NULL);
    spin_resume(host_time(CLOCK_THREAD_CPUTIME_ID));
    errno = error;
}

static bool create_timer(enum timer_kind kind, clockid_t clock)
{
    /* Debuggers pass this signal on without stopping. */
    struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID,
                              .sigev_signo = SIGVTALRM,
                              .sigev_value.sival_int = kind };
    event._sigev_un._tid = gettid();
    return timer_create(clock, &event, &timers[kind]) == 0;
}

void idle_watch(void)
{
    if (watching)
        return;
    /* These two are safe in a handler once they have run. */
    debug_info_in_executable(0);
    host_time(CLOCK_MONOTONIC);
    struct sigaction action = { .sa_sigaction = on_timer, .sa_flags = SA_SIGINFO | SA_RESTART };
    watching = sigaction(SIGVTALRM, &action, NULL) == 0 &&
               create_timer(TICK, CLOCK_THREAD_CPUTIME_ID) && create_timer(SAMPLE, CLOCK_MONOTONIC);
    if (watching)
        timer_settime(timers[TICK], 0, &(struct itimerspec){ { 0, TICK_NS }, { 0, TICK_NS } },
                      NULL);
}

void idle_unwatch(void)
{
    for (size_t i = 0; watching && i < COUNT_OF(timers); i++)
        timer_delete(timers[i]);
    watching = false;
}

void idle_forked(void)
{
    watching = false;
}
