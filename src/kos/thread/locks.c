/* KOS's mutexes, semaphores, condition variables and reader-writer locks. */
#include "kos/report.h"
#include "kos/thread/scheduler.h"
#include "native/idle.h"

#include <kos/cond.h>
#include <kos/once.h>
#include <kos/rwsem.h>
#include <kos/sem.h>
#include <kos/thread.h>

#include <errno.h>

enum {
    ONCE_RUNNING = -1,
    ONCE_DONE = 1,
};

static int fail(int error)
{
    errno = error;
    return -1;
}

/* A try that fails is how a program polls. */
static int fail_to_take(int error)
{
    native_poll();
    return fail(error);
}

/* KOS keeps a stand-in for the holder of a mutex that an interrupt took. */
static kthread_t *taker(void)
{
    static kthread_t interrupt;
    return irq_inside_int() ? &interrupt : thd_current;
}

int mutex_init(mutex_t *mutex, unsigned int type)
{
    if (type > MUTEX_TYPE_RECURSIVE)
        return fail(EINVAL);
    *mutex = (mutex_t){ .type = type };
    return 0;
}

int mutex_destroy(mutex_t *mutex)
{
    if (mutex->type > MUTEX_TYPE_RECURSIVE || mutex->count)
        return fail(mutex->count ? EBUSY : EINVAL);
    mutex->type = MUTEX_TYPE_DESTROYED;
    return 0;
}

static bool take_mutex(mutex_t *mutex)
{
    if (mutex->count && (mutex->holder != taker() || mutex->type != MUTEX_TYPE_RECURSIVE))
        return false;
    mutex->holder = taker();
    mutex->count++;
    return true;
}

static bool holds_mutex(const kthread_t *thread, const void *mutex)
{
    return ((const mutex_t *)mutex)->holder == thread;
}

int mutex_lock_timed(mutex_t *mutex, unsigned int timeout)
{
    NATIVE_CALL();
    if (mutex->type > MUTEX_TYPE_RECURSIVE)
        return fail(EINVAL);
    for (uint64_t deadline = thread_deadline(timeout); !take_mutex(mutex);)
        if (scheduler_await_holder(mutex, holds_mutex, deadline))
            return fail(ETIMEDOUT);
    return 0;
}

int mutex_lock(mutex_t *mutex)
{
    NATIVE_CALL();
    return mutex_lock_timed(mutex, 0);
}

int mutex_trylock(mutex_t *mutex)
{
    NATIVE_CALL();
    if (mutex->type > MUTEX_TYPE_RECURSIVE)
        return fail(EINVAL);
    return take_mutex(mutex) ? 0 : fail_to_take(EBUSY);
}

int mutex_lock_irqsafe(mutex_t *mutex)
{
    NATIVE_CALL();
    return irq_inside_int() ? mutex_trylock(mutex) : mutex_lock(mutex);
}

int mutex_is_locked(const mutex_t *mutex)
{
    return mutex->count != 0;
}

int mutex_unlock(mutex_t *mutex)
{
    NATIVE_CALL();
    if (mutex->type == MUTEX_TYPE_RECURSIVE && mutex->holder != taker())
        return fail(EPERM);
    if (mutex->count > 1) {
        mutex->count--;
        return 0;
    }
    mutex->count = 0;
    mutex->holder = NULL;
    thread_wake(mutex, 1, 0);
    return 0;
}

int sem_init(semaphore_t *semaphore, int count)
{
    if (!semaphore || count < 0)
        return fail(semaphore ? EINVAL : EFAULT);
    *semaphore = (semaphore_t)SEM_INITIALIZER(count);
    return 0;
}

int sem_destroy(semaphore_t *semaphore)
{
    NATIVE_CALL();
    *semaphore = (semaphore_t){ 0 };
    thread_wake(semaphore, ALL_THREADS, ENOTRECOVERABLE);
    return 0;
}

/* A count below zero is the number of threads that wait. */
int sem_wait_timed(semaphore_t *semaphore, unsigned int timeout)
{
    NATIVE_CALL();
    if (!semaphore->initialized)
        return fail(EINVAL);
    if (--semaphore->count >= 0)
        return 0;
    int error = thread_wait(semaphore, thread_deadline(timeout));
    if (error == ETIMEDOUT)
        semaphore->count++;
    return error ? fail(error) : 0;
}

int sem_wait(semaphore_t *semaphore)
{
    NATIVE_CALL();
    return sem_wait_timed(semaphore, 0);
}

int sem_trywait(semaphore_t *semaphore)
{
    NATIVE_CALL();
    return semaphore->initialized && semaphore->count <= 0 ? fail_to_take(EWOULDBLOCK)
                                                           : sem_wait(semaphore);
}

int sem_wait_irqsafe(semaphore_t *semaphore)
{
    NATIVE_CALL();
    return irq_inside_int() ? sem_trywait(semaphore) : sem_wait(semaphore);
}

int sem_signal(semaphore_t *semaphore)
{
    NATIVE_CALL();
    if (!semaphore->initialized)
        return fail(EINVAL);
    if (semaphore->count++ < 0)
        thread_wake(semaphore, 1, 0);
    return 0;
}

int sem_count(const semaphore_t *semaphore)
{
    return semaphore->count;
}

int cond_init(condvar_t *condition)
{
    *condition = (condvar_t)COND_INITIALIZER;
    return 0;
}

int cond_destroy(condvar_t *condition)
{
    NATIVE_CALL();
    thread_wake(condition, ALL_THREADS, ENOTRECOVERABLE);
    return 0;
}

int cond_wait_timed(condvar_t *condition, mutex_t *mutex, int timeout)
{
    NATIVE_CALL();
    if (irq_inside_int() || !mutex->count)
        return fail(irq_inside_int() ? EPERM : EINVAL);
    mutex_unlock(mutex);
    int error = thread_wait(condition, thread_deadline(timeout > 0 ? (uint32_t)timeout : 0));
    mutex_lock(mutex);
    return error ? fail(error) : 0;
}

int cond_wait(condvar_t *condition, mutex_t *mutex)
{
    NATIVE_CALL();
    return cond_wait_timed(condition, mutex, 0);
}

int cond_signal(condvar_t *condition)
{
    NATIVE_CALL();
    thread_wake(condition, 1, 0);
    return 0;
}

int cond_broadcast(condvar_t *condition)
{
    NATIVE_CALL();
    thread_wake(condition, ALL_THREADS, 0);
    return 0;
}

int rwsem_init(rw_semaphore_t *lock)
{
    *lock = (rw_semaphore_t)RWSEM_INITIALIZER;
    return 0;
}

int rwsem_destroy(rw_semaphore_t *lock)
{
    return lock->read_count || lock->writing ? fail(EBUSY) : 0;
}

static bool take_rwsem(rw_semaphore_t *lock, bool write)
{
    if (lock->writing || (write && lock->read_count))
        return false;
    lock->writing = write;
    lock->read_count += !write;
    return true;
}

static int lock_rwsem(rw_semaphore_t *lock, bool write, unsigned int timeout)
{
    for (uint64_t deadline = thread_deadline(timeout); !take_rwsem(lock, write);)
        if (thread_wait(lock, deadline))
            return fail(ETIMEDOUT);
    return 0;
}

int rwsem_read_lock_timed(rw_semaphore_t *lock, unsigned int timeout)
{
    NATIVE_CALL();
    return lock_rwsem(lock, false, timeout);
}

int rwsem_write_lock_timed(rw_semaphore_t *lock, unsigned int timeout)
{
    NATIVE_CALL();
    return lock_rwsem(lock, true, timeout);
}

int rwsem_read_trylock(rw_semaphore_t *lock)
{
    NATIVE_CALL();
    return take_rwsem(lock, false) ? 0 : fail_to_take(EWOULDBLOCK);
}

int rwsem_write_trylock(rw_semaphore_t *lock)
{
    NATIVE_CALL();
    return take_rwsem(lock, true) ? 0 : fail_to_take(EWOULDBLOCK);
}

int rwsem_unlock(rw_semaphore_t *lock)
{
    NATIVE_CALL();
    if (!lock->writing && !lock->read_count)
        return fail(EPERM);
    lock->read_count -= !lock->writing;
    lock->writing = false;
    thread_wake(lock, ALL_THREADS, 0);
    return 0;
}

static void run_routine(void *routine)
{
    (*(void (**)(void))routine)();
}

int kthread_once(kthread_once_t *once, void (*routine)(void))
{
    NATIVE_CALL();
    while (*once == ONCE_RUNNING)
        thread_wait((const void *)once, NEVER);
    if (*once == KTHREAD_ONCE_INIT) {
        *once = ONCE_RUNNING;
        native_call_user(run_routine, &routine);
        *once = ONCE_DONE;
        thread_wake((const void *)once, ALL_THREADS, 0);
    }
    return 0;
}
