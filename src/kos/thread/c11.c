/* C11's threads. The C library builds them on pthreads from the inside, where ours are not seen. */
#include "kos/thread/scheduler.h"

#include <errno.h>
#include <stdlib.h>
#include <threads.h>

#pragma GCC visibility push(default)

struct start {
    thrd_start_t routine;
    void *argument;
};

static int status_of(int error)
{
    return !error               ? thrd_success
           : error == ETIMEDOUT ? thrd_timedout
           : error == EBUSY     ? thrd_busy
                                : thrd_error;
}

static void *run_routine(void *argument)
{
    struct start start = *(struct start *)argument;
    free(argument);
    return (void *)(intptr_t)start.routine(start.argument);
}

int thrd_create(thrd_t *thr, thrd_start_t func, void *arg)
{
    struct start *start = malloc(sizeof *start);
    if (!start)
        return thrd_nomem;
    *start = (struct start){ func, arg };
    int error = pthread_create(thr, NULL, run_routine, start);
    if (error)
        free(start);
    return status_of(error);
}

int thrd_join(thrd_t thr, int *res)
{
    void *returned = NULL;
    int error = pthread_join(thr, &returned);
    if (res && !error)
        *res = (int)(intptr_t)returned;
    return status_of(error);
}

int thrd_detach(thrd_t thr)
{
    return status_of(pthread_detach(thr));
}

void thrd_yield(void)
{
    sched_yield();
}

int mtx_lock(mtx_t *mutex)
{
    return status_of(pthread_mutex_lock((pthread_mutex_t *)mutex));
}

int mtx_timedlock(mtx_t *mutex, const struct timespec *time_point)
{
    return status_of(pthread_mutex_timedlock((pthread_mutex_t *)mutex, time_point));
}

int mtx_trylock(mtx_t *mutex)
{
    return status_of(pthread_mutex_trylock((pthread_mutex_t *)mutex));
}

int mtx_unlock(mtx_t *mutex)
{
    return status_of(pthread_mutex_unlock((pthread_mutex_t *)mutex));
}

int cnd_wait(cnd_t *cond, mtx_t *mutex)
{
    return status_of(pthread_cond_wait((pthread_cond_t *)cond, (pthread_mutex_t *)mutex));
}

int cnd_timedwait(cnd_t *cond, mtx_t *mutex, const struct timespec *time_point)
{
    return status_of(
        pthread_cond_timedwait((pthread_cond_t *)cond, (pthread_mutex_t *)mutex, time_point));
}

int cnd_signal(cnd_t *cond)
{
    return status_of(pthread_cond_signal((pthread_cond_t *)cond));
}

int cnd_broadcast(cnd_t *cond)
{
    return status_of(pthread_cond_broadcast((pthread_cond_t *)cond));
}

void call_once(once_flag *flag, void (*func)(void))
{
    pthread_once((pthread_once_t *)flag, func);
}

#pragma GCC visibility pop
