/*
 * One thread runs at a time. The turn changes only where a thread waits, yields or lets time pass,
 * so the order depends on virtual time alone.
 */
#ifndef KOS_THREAD_SCHEDULER_H
#define KOS_THREAD_SCHEDULER_H

#include "kos/thread/wait.h"
#include "native/thread.h"

#include <kos/thread.h>

#include <sys/queue.h>

/* Whether this thread holds the lock, or is the thread, that another waits for. */
typedef bool thread_holds(const kthread_t *thread, const void *object);

struct thread {
    kthread_t kos; /* first, so that either pointer converts to the other */
    struct native_thread *native;
    TAILQ_ENTRY(thread) all, queue;
    struct timer timeout;
    int wake_error;
    thread_holds *is_holder; /* of what it waits for; NULL if anyone may wake it */
    uint64_t turn_began, time_used;

    void *(*routine)(void *); /* of one that thd_create() made */
    void *argument;
};

TAILQ_HEAD(thread_list, thread);

static inline struct thread *thread_current(void)
{
    return (struct thread *)thd_current;
}

/* In order of creation, the finished ones that nobody has joined included. */
struct thread_list *scheduler_threads(void);

/* It is runnable, and has yet to run. NULL if the host cannot make it. */
struct thread *scheduler_create(void *(*routine)(void *), void *argument);

/* Waits for its end, and frees it. Returns what its routine did. */
void *scheduler_join(struct thread *thread);

/* Another thread never runs again. */
void scheduler_kill(struct thread *thread);

/* As thread_wait(). Threads that wait for each other end the run, though others could go on. */
int scheduler_await_holder(const void *object, thread_holds *is_holder, uint64_t deadline);

void scheduler_wake(struct thread *thread, int error);

/* To threads that are at least as urgent. */
void scheduler_yield(void);

/* Takes interrupts, and gives up the turn if that is due. */
void scheduler_resume(void);

/* As struct native_driver describes. */
bool scheduler_spin(void);

/* These leave only the calling thread. */
void scheduler_reset(void);
void scheduler_forked(void);

void scheduler_set_priority(struct thread *thread, prio_t priority);

extern uint32_t scheduler_hertz;

#endif
