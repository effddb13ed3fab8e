#include "timing.h"

#include <stdint.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define LEAST_ROUNDS 4U
#define CALLS_IN_A_ROW 5U

/* Long enough to find a quiet moment on a machine whose cores are shared. */
#define LEAST_MS 1500

/* The C library's clocks are virtual in a KOS program. */
static double read_clock(clockid_t clock)
{
    struct timespec time;
    syscall(SYS_clock_gettime, clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

struct timing timing_now(void)
{
    return (struct timing){ read_clock(CLOCK_THREAD_CPUTIME_ID), read_clock(CLOCK_MONOTONIC) };
}

struct timing timing_since(struct timing start)
{
    struct timing now = timing_now();
    return (struct timing){ now.cpu_ms - start.cpu_ms, now.wall_ms - start.wall_ms };
}

struct timing timing_quicker(struct timing a, struct timing b)
{
    return a.wall_ms < b.wall_ms ? a : b;
}

struct timing time_calls(void (*call)(void *subject), void *subject)
{
    struct timing quickest = TIMING_NONE;
    for (uint32_t i = 0; i < CALLS_IN_A_ROW; i++) {
        struct timing start = timing_now();
        call(subject);
        quickest = timing_quicker(quickest, timing_since(start));
    }
    return quickest;
}

void time_jobs(struct timed_job *jobs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        jobs[i].quickest = TIMING_NONE;
    struct timing start = timing_now();
    for (uint32_t round = 0; round < LEAST_ROUNDS || timing_since(start).wall_ms < LEAST_MS;
         round++)
        for (struct timed_job *job = jobs; job < jobs + count; job++)
            job->quickest = timing_quicker(job->quickest, job->run(job->subject));
}

void print_heading(const char *numerator, const char *denominator)
{
    printf("\n%-44s %14s %14s %7s  goal\n", "", numerator, denominator, "ratio");
}

void print_ratio(const char *name, double numerator_ms, double denominator_ms, const char *goal)
{
    printf("%-44s %11.3f ms %11.3f ms %7.2f  %s\n", name, numerator_ms, denominator_ms,
           numerator_ms / denominator_ms, goal);
    fflush(stdout);
}
