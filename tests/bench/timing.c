#include "timing.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

#define LEAST_ROUNDS 20U

/* Long enough to find a quiet moment on a machine whose cores are shared. */
#define LEAST_MS 1500

/* A job runs several times in a row, since a program's frames find its caches warm too. */
#define REPEATS 3U

static double now_ms(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

void time_jobs(struct timed_job *jobs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        jobs[i].cpu_ms = jobs[i].wall_ms = INFINITY;
    double end = now_ms(CLOCK_MONOTONIC) + LEAST_MS;
    for (uint32_t round = 0; round < LEAST_ROUNDS || now_ms(CLOCK_MONOTONIC) < end; round++)
        for (struct timed_job *job = jobs; job < jobs + count; job++)
            for (uint32_t repeat = 0; repeat < REPEATS; repeat++) {
                double cpu = now_ms(CLOCK_THREAD_CPUTIME_ID), wall = now_ms(CLOCK_MONOTONIC);
                job->run(job->subject);
                wall = now_ms(CLOCK_MONOTONIC) - wall;
                cpu = now_ms(CLOCK_THREAD_CPUTIME_ID) - cpu;
                /* A virtual machine can deduct too much from the CPU time of an interrupted job. */
                if (wall < job->wall_ms) {
                    job->wall_ms = wall;
                    job->cpu_ms = cpu;
                }
            }
}

void print_heading(const char *numerator, const char *denominator)
{
    printf("\n%-36s %14s %14s %7s  goal\n", "", numerator, denominator, "ratio");
}

void print_ratio(const char *name, double numerator_ms, double denominator_ms, const char *goal)
{
    printf("%-36s %11.3f ms %11.3f ms %7.2f  %s\n", name, numerator_ms, denominator_ms,
           numerator_ms / denominator_ms, goal);
    fflush(stdout);
}
