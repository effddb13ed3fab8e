/*
 * A program that makes no frame must still get input, and be stopped when its time is up; one that
 * spins must let its other threads and its handlers run. Polls and virtual time are counted, and a
 * timer catches a loop that never calls the simulator at all.
 */
#ifndef NATIVE_IDLE_H
#define NATIVE_IDLE_H

#include <stdbool.h>

/* For the calling thread. The timer counts its processor time, so it rests at a breakpoint. */
void idle_watch(void);
void idle_unwatch(void);
void idle_forked(void);

/* A frame was made. */
void idle_reset(void);

/* The running call is one that programs repeat until its answer changes. */
void native_poll(void);

/* The program has stored to VRAM. */
void idle_count_store(void);

/* There have been very many calls of any kind since the last time. */
void idle_count_calls(void);

/* Virtual time has passed. */
void idle_count_time(void);

/* Every thread waits, for something that only input can bring. False if none can come. */
bool idle_await_input(void);

/* Does what the counts above have made due, at the end of a call or where every thread waits. */
void idle_resume(void);

#endif
