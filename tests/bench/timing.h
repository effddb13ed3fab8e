/* Times jobs in turn, round after round, so that a busy machine slows them all alike. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stddef.h>

struct timed_job {
    void (*run)(void *subject);
    void *subject;
    double cpu_ms, wall_ms; /* of the quickest round */
};

void time_jobs(struct timed_job *jobs, size_t count);

/* Prints a row of the results: a ratio, the two times behind it, and the goal for it. */
void print_ratio(const char *name, double numerator_ms, double denominator_ms, const char *goal);
void print_heading(const char *numerator, const char *denominator);

#endif
