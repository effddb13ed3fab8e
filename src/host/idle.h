/*
 * A program that makes no frame must still get input, and be stopped when its time is up. Its polls
 * and sleeps are counted, and a timer catches one that never calls the simulator at all.
 */
#ifndef HOST_IDLE_H
#define HOST_IDLE_H

#include <signal.h>
#include <stdint.h>

/* The timer counts the calling thread's processor time, so it rests at a breakpoint. */
void idle_watch(void);
void idle_unwatch(void);

/* A frame was made. */
void idle_reset(void);

void idle_count_poll(void);
void idle_count_time(uint64_t ns);

/* Set when the call that is running should end with idle_report(). */
extern volatile sig_atomic_t idle_due;

void idle_report(void);

#endif
