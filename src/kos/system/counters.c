#include "counters.h"

#include "native/native.h"
#include "support/array.h"

#include <dc/perf_monitor.h>
#include <kos/timer.h>

#include <inttypes.h>

#define CYCLE_NS 5U
#define RATIO_COUNTS_A_CYCLE 12U

static struct counter {
    perf_cntr_event_t event;
    perf_cntr_clock_t clock;
    bool running;
    uint64_t started, earlier_ns;
} counters[2] = { { .event = PMCR_ELAPSED_TIME_MODE, .running = true } };

static struct perf_monitor *monitors;

void counters_reset(void)
{
    counters[PRFC0] = (struct counter){ .event = PMCR_ELAPSED_TIME_MODE, .running = true };
    counters[PRFC1] = (struct counter){ 0 };
}

static struct counter *counter_of(perf_cntr_t number)
{
    return &counters[number != PRFC0];
}

static uint64_t elapsed_ns(const struct counter *counter)
{
    return counter->earlier_ns + (counter->running ? timer_ns_gettime64() - counter->started : 0);
}

void perf_cntr_resume(perf_cntr_t number)
{
    NATIVE_CALL();
    struct counter *counter = counter_of(number);
    if (!counter->running)
        counter->started = timer_ns_gettime64();
    counter->running = true;
}

void perf_cntr_start(perf_cntr_t number, perf_cntr_event_t event, perf_cntr_clock_t clock)
{
    NATIVE_CALL();
    *counter_of(number) = (struct counter){ .event = event, .clock = clock };
    perf_cntr_resume(number);
}

void perf_cntr_stop(perf_cntr_t number)
{
    NATIVE_CALL();
    counter_of(number)->earlier_ns = elapsed_ns(counter_of(number));
    counter_of(number)->running = false;
}

void perf_cntr_clear(perf_cntr_t number)
{
    counter_of(number)->earlier_ns = 0;
    counter_of(number)->running = false;
}

uint64_t perf_cntr_count(perf_cntr_t number)
{
    NATIVE_CALL();
    const struct counter *counter = counter_of(number);
    if (counter->event != PMCR_ELAPSED_TIME_MODE)
        return 0;
    return elapsed_ns(counter) / CYCLE_NS *
           (counter->clock == PMCR_COUNT_RATIO_CYCLES ? RATIO_COUNTS_A_CYCLE : 1);
}

bool perf_cntr_config(perf_cntr_t number, perf_cntr_event_t *event, perf_cntr_clock_t *clock)
{
    *event = counter_of(number)->event;
    *clock = counter_of(number)->clock;
    return counter_of(number)->running;
}

void perf_cntr_timer_enable(void)
{
    NATIVE_CALL();
    perf_cntr_start(PRFC0, PMCR_ELAPSED_TIME_MODE, PMCR_COUNT_CPU_CYCLES);
}

bool perf_cntr_timer_enabled(void)
{
    return counters[PRFC0].running && counters[PRFC0].event == PMCR_ELAPSED_TIME_MODE &&
           counters[PRFC0].clock == PMCR_COUNT_CPU_CYCLES;
}

void perf_cntr_timer_disable(void)
{
    if (perf_cntr_timer_enabled())
        perf_cntr_clear(PRFC0);
}

uint64_t perf_cntr_timer_ns(void)
{
    NATIVE_CALL();
    return perf_cntr_timer_enabled() ? perf_cntr_count(PRFC0) * CYCLE_NS : timer_ns_gettime64();
}

void perf_monitor_init(perf_cntr_event_t first, perf_cntr_event_t second)
{
    NATIVE_CALL();
    perf_cntr_start(PRFC0, first, PMCR_COUNT_CPU_CYCLES);
    perf_cntr_start(PRFC1, second, PMCR_COUNT_CPU_CYCLES);
}

void perf_monitor_exit(void)
{
    NATIVE_CALL();
    perf_cntr_clear(PRFC1);
    perf_cntr_timer_enable();
}

static void count_call(struct perf_monitor *monitor)
{
    if (!monitor->calls++) {
        monitor->next = monitors;
        monitors = monitor;
    }
}

/* Entering subtracts the readings and leaving adds them, so that calls may nest. */
static void add_readings(struct perf_monitor *monitor, bool leaving)
{
    uint64_t readings[COUNT_OF(monitor->totals)];
    readings[0] = timer_ns_gettime64();
    readings[1] = perf_cntr_count(PRFC0);
    readings[2] = perf_cntr_count(PRFC1);
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        monitor->totals[i] += leaving ? readings[i] : -readings[i];
    monitor->open += leaving ? -1 : 1;
}

struct perf_monitor *pvrsim_monitor_enter(struct perf_monitor *monitor)
{
    NATIVE_CALL();
    count_call(monitor);
    add_readings(monitor, false);
    return monitor;
}

void pvrsim_monitor_leave(struct perf_monitor **monitor)
{
    NATIVE_CALL();
    add_readings(*monitor, true);
}

int pvrsim_monitor_branch(struct perf_monitor *monitor, int taken)
{
    count_call(monitor);
    monitor->totals[1 + taken]++;
    return taken;
}

void perf_monitor_print(FILE *stream)
{
    NATIVE_CALL();
    for (const struct perf_monitor *next = monitors; next; next = next->next) {
        struct perf_monitor monitor = *next;
        while (monitor.open)
            add_readings(&monitor, true);
        fprintf(stream,
                "%s, line %u: %" PRIu64 " calls, %" PRIu64 " ns, events %" PRIu64 " and %" PRIu64
                "\n",
                monitor.function, monitor.line, monitor.calls, monitor.totals[0], monitor.totals[1],
                monitor.totals[2]);
    }
}
