/* Times jobs in turn, round after round, so that a busy machine slows them all alike. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <math.h>
#include <stddef.h>

struct timing {
    double cpu_ms, wall_ms;
};

#define TIMING_NONE ((struct timing){ INFINITY, INFINITY })

/* The host's own clocks, in a KOS program too. */
struct timing timing_now(void);
struct timing timing_since(struct timing start);

/* By the wall: a virtual machine can deduct too much from the CPU time of an interrupted job. */
struct timing timing_quicker(struct timing a, struct timing b);

/* The quickest of a few calls in a row, since a program's frames find its caches warm too. */
struct timing time_calls(void (*call)(void *subject), void *subject);

struct timed_job {
    struct timing (*run)(void *subject);
    void *subject;
    struct timing quickest;
};

void time_jobs(struct timed_job *jobs, size_t count);

/* Prints a row of the results: a ratio, the two times behind it, and the goal for it. */
void print_ratio(const char *name, double numerator_ms, double denominator_ms, const char *goal);
void print_heading(const char *numerator, const char *denominator);

#endif
