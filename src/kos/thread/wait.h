/* How the driver waits and lets time pass. Other threads and interrupts run meanwhile. */
#ifndef KOS_THREAD_WAIT_H
#define KOS_THREAD_WAIT_H

#include "machine/clock.h"

#include <stddef.h>

uint64_t thread_now(void);

/* From one of KOS's timeouts, in which 0 is for ever. */
uint64_t thread_deadline(uint32_t milliseconds);

/*
 * Blocks until thread_wake() names `object`, which may be NULL, or until the deadline, which may be
 * NEVER. Returns the waker's error, or ETIMEDOUT.
 */
int thread_wait(const void *object, uint64_t deadline);

/* Wakes up to `count` threads, the most urgent first, and says how many. They run later. */
uint32_t thread_wake(const void *object, uint32_t count, int error);
#define ALL_THREADS UINT32_MAX

/* Threads that are ready, and at least as urgent, run before this call returns to the program. */
void thread_yield_soon(void);

/* A loop that watches the clock: the thread stays runnable, and its interrupt mask holds. */
void thread_spend(uint64_t ns);

/* For one of those that only the hardware ends. Other threads get the time at once. */
void thread_spend_until(uint64_t deadline);

/* Gives a way to ask whether the program has callbacks that input could still call. */
void thread_watch_input(bool (*can_wake)(void));

/* Whether this thread's sleeps pace the program: it is the first, or the first waits for ever. */
bool thread_sets_pace(void);

#endif
