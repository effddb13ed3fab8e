/* The program's threads are the host's, for debuggers and sanitizers. One runs at a time. */
#ifndef NATIVE_THREAD_H
#define NATIVE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

struct native_thread;

/* The one that the process began with. */
struct native_thread *native_thread_first(void);

/*
 * The thread waits for its turn, and calls `routine`. When that and the destructors of its
 * thread-local data are over, `finish` says whose turn is next. NULL if it cannot be made.
 */
struct native_thread *native_thread_create(void *(*routine)(void *), void *argument,
                                           struct native_thread *(*finish)(void));

/* Has `finish` called if the calling thread ends. */
void native_thread_on_finish(struct native_thread *thread, struct native_thread *(*finish)(void));

pthread_t native_thread_id(const struct native_thread *thread);
bool native_thread_holds(const struct native_thread *thread, const pthread_mutex_t *mutex);

/* Returns when `from`, the calling thread, is given the turn again. */
void native_thread_switch(struct native_thread *from, struct native_thread *to);

/* Frees a thread that has finished, and returns its result. */
void *native_thread_join(struct native_thread *thread);

#endif
