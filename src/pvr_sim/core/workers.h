/* Threads that sleep between jobs. */
#ifndef PVR_SIM_CORE_WORKERS_H
#define PVR_SIM_CORE_WORKERS_H

#include <stdint.h>

struct sim_workers;

/* `count` includes the calling thread. NULL if the host refuses memory or a thread. */
struct sim_workers *sim_workers_create(uint32_t count);
void sim_workers_destroy(struct sim_workers *workers);

/*
 * Calls `work` as worker 0 on this thread, and on each other thread that wakes before that call
 * returns. Returns when all the calls have.
 */
void sim_workers_run(struct sim_workers *workers, void (*work)(void *job, uint32_t worker),
                     void *job);

#endif
