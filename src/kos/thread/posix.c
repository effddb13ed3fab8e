/*
 * KOS offers pthreads, and C11's and C++'s threads over them. These stand in front of the C
 * library's: a call of the program's that would block waits in the scheduler, and any other call,
 * such as a render thread's, goes straight through.
 */
#include "kos/thread/posix.h"

#include "kos/thread/scheduler.h"
#include "native/idle.h"
#include "native/libc.h"
#include "native/native.h"

#include <errno.h>
#include <linux/futex.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

uint64_t posix_boot_time;

static uint64_t span_of(const struct timespec *time)
{
    return time->tv_sec < 0                               ? 0
           : (uint64_t)time->tv_sec >= NEVER / SECOND / 2 ? NEVER / 2
                                                          : time->tv_sec * SECOND + time->tv_nsec;
}

uint64_t posix_deadline(clockid_t clock, const struct timespec *time)
{
    uint64_t start = clock == CLOCK_REALTIME ? posix_boot_time * SECOND : 0;
    if (!time || span_of(time) >= NEVER / 2)
        return NEVER;
    return span_of(time) > start ? span_of(time) - start : 0;
}

static struct thread *find(pthread_t id)
{
    for (struct thread *thread = TAILQ_FIRST(scheduler_threads()); thread;
         thread = TAILQ_NEXT(thread, all))
        if (thread->native && pthread_equal(native_thread_id(thread->native), id))
            return thread;
    return NULL;
}

#pragma GCC visibility push(default)

int pthread_create(pthread_t *newthread, const pthread_attr_t *attr, void *(*routine)(void *),
                   void *arg)
{
    if (!native_in_program())
        return LIBC(pthread_create)(newthread, attr, routine, arg);
    NATIVE_CALL();
    struct thread *thread = scheduler_create(routine, arg);
    if (!thread)
        return EAGAIN;
    int state = PTHREAD_CREATE_JOINABLE;
    if (attr)
        pthread_attr_getdetachstate(attr, &state);
    thread->kos.flags = state == PTHREAD_CREATE_DETACHED ? THD_DETACHED : THD_DEFAULTS;
    *newthread = native_thread_id(thread->native);
    return 0;
}

int pthread_join(pthread_t th, void **thread_return)
{
    struct thread *thread = native_in_program() ? find(th) : NULL;
    if (!thread)
        return LIBC(pthread_join)(th, thread_return);
    NATIVE_CALL();
    if (thread == thread_current() || thread->kos.flags & THD_DETACHED)
        return thread == thread_current() ? EDEADLK : EINVAL;
    void *returned = scheduler_join(thread);
    if (thread_return)
        *thread_return = returned;
    return 0;
}

int pthread_detach(pthread_t th)
{
    struct thread *thread = native_in_program() ? find(th) : NULL;
    return !thread ? LIBC(pthread_detach)(th) : thd_detach(&thread->kos) ? EINVAL : 0;
}

int sched_yield(void)
{
    if (!native_in_program())
        return LIBC(sched_yield)();
    NATIVE_CALL();
    scheduler_yield();
    return 0;
}

/* The C library's own lock keeps the state. It is only ever tried, with a time long past. */
static const struct timespec long_ago;

static int try_mutex(void *mutex)
{
    return LIBC(pthread_mutex_timedlock)(mutex, &long_ago);
}

static int try_reading(void *lock)
{
    return LIBC(pthread_rwlock_timedrdlock)(lock, &long_ago);
}

static int try_writing(void *lock)
{
    return LIBC(pthread_rwlock_timedwrlock)(lock, &long_ago);
}

static bool holds_mutex(const kthread_t *thread, const void *mutex)
{
    const struct native_thread *native = ((const struct thread *)thread)->native;
    return native && native_thread_holds(native, mutex);
}

static int take(int (*attempt)(void *), void *lock, uint64_t deadline)
{
    int error;
    while ((error = attempt(lock)) == ETIMEDOUT)
        if (attempt == try_mutex ? scheduler_await_holder(lock, holds_mutex, deadline)
                                 : thread_wait(lock, deadline))
            break;
    return error;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised */
#define DEFINE_LOCKS(kind, action, type, object, attempt)                         \
    int pthread_##kind##_##action(type *object)                                   \
    {                                                                             \
        if (!native_in_program())                                                 \
            return LIBC(pthread_##kind##_##action)(object);                       \
        NATIVE_CALL();                                                            \
        return take(attempt, object, NEVER);                                      \
    }                                                                             \
    int pthread_##kind##_timed##action(type *object, const struct timespec *time) \
    {                                                                             \
        if (!native_in_program())                                                 \
            return LIBC(pthread_##kind##_timed##action)(object, time);            \
        NATIVE_CALL();                                                            \
        return take(attempt, object, posix_deadline(CLOCK_REALTIME, time));       \
    }                                                                             \
    int pthread_##kind##_clock##action(type *object, clockid_t clockid,           \
                                       const struct timespec *time)               \
    {                                                                             \
        if (!native_in_program())                                                 \
            return LIBC(pthread_##kind##_clock##action)(object, clockid, time);   \
        NATIVE_CALL();                                                            \
        return take(attempt, object, posix_deadline(clockid, time));              \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_LOCKS(mutex, lock, pthread_mutex_t, mutex, try_mutex)
DEFINE_LOCKS(rwlock, rdlock, pthread_rwlock_t, lock, try_reading)
DEFINE_LOCKS(rwlock, wrlock, pthread_rwlock_t, lock, try_writing)

int pthread_mutex_trylock(pthread_mutex_t *mutex)
{
    int error = LIBC(pthread_mutex_trylock)(mutex);
    if (error == EBUSY && native_in_program()) {
        NATIVE_CALL();
        native_poll();
    }
    return error;
}

static int wake(const void *object, uint32_t count)
{
    if (!native_in_program())
        return 0;
    NATIVE_CALL();
    return (int)thread_wake(object, count, 0);
}

int pthread_mutex_unlock(pthread_mutex_t *mutex)
{
    int error = LIBC(pthread_mutex_unlock)(mutex);
    wake(mutex, 1);
    return error;
}

int pthread_rwlock_unlock(pthread_rwlock_t *lock)
{
    int error = LIBC(pthread_rwlock_unlock)(lock);
    wake(lock, ALL_THREADS);
    return error;
}

static int await_signal(pthread_cond_t *condition, pthread_mutex_t *mutex, uint64_t deadline)
{
    int error = LIBC(pthread_mutex_unlock)(mutex);
    if (error)
        return error;
    thread_wake(mutex, 1, 0);
    error = thread_wait(condition, deadline);
    take(try_mutex, mutex, NEVER);
    return error;
}

int pthread_cond_wait(pthread_cond_t *cond, pthread_mutex_t *mutex)
{
    if (!native_in_program())
        return LIBC(pthread_cond_wait)(cond, mutex);
    NATIVE_CALL();
    return await_signal(cond, mutex, NEVER);
}

int pthread_cond_timedwait(pthread_cond_t *cond, pthread_mutex_t *mutex,
                           const struct timespec *time)
{
    if (!native_in_program())
        return LIBC(pthread_cond_timedwait)(cond, mutex, time);
    NATIVE_CALL();
    /* No call reads a condition's clock back, but the two clocks are thirty years apart. */
    bool calendar = time->tv_sec >= (time_t)posix_boot_time / 2;
    return await_signal(cond, mutex,
                        posix_deadline(calendar ? CLOCK_REALTIME : CLOCK_MONOTONIC, time));
}

int pthread_cond_clockwait(pthread_cond_t *cond, pthread_mutex_t *mutex, clockid_t clock_id,
                           const struct timespec *time)
{
    if (!native_in_program())
        return LIBC(pthread_cond_clockwait)(cond, mutex, clock_id, time);
    NATIVE_CALL();
    return await_signal(cond, mutex, posix_deadline(clock_id, time));
}

int pthread_cond_signal(pthread_cond_t *cond)
{
    wake(cond, 1);
    return LIBC(pthread_cond_signal)(cond);
}

int pthread_cond_broadcast(pthread_cond_t *cond)
{
    wake(cond, ALL_THREADS);
    return LIBC(pthread_cond_broadcast)(cond);
}

struct barrier {
    uint32_t wanted, arrived;
};

int pthread_barrier_init(pthread_barrier_t *barrier, const pthread_barrierattr_t *attr __unused,
                         unsigned int count)
{
    memcpy(barrier, &(struct barrier){ .wanted = count }, sizeof(struct barrier));
    return count ? 0 : EINVAL;
}

int pthread_barrier_destroy(pthread_barrier_t *barrier)
{
    return ((struct barrier *)barrier)->arrived ? EBUSY : 0;
}

int pthread_barrier_wait(pthread_barrier_t *barrier)
{
    NATIVE_CALL();
    struct barrier *state = (struct barrier *)barrier;
    if (++state->arrived < state->wanted)
        return thread_wait(barrier, NEVER);
    state->arrived = 0;
    thread_wake(barrier, ALL_THREADS, 0);
    return PTHREAD_BARRIER_SERIAL_THREAD;
}

/* The routines that are running. One may wait, or throw. */
struct running_once {
    pthread_once_t *once;
    LIST_ENTRY(running_once) link;
};

static LIST_HEAD(, running_once) running_onces;

static bool is_running(const pthread_once_t *once)
{
    const struct running_once *running = LIST_FIRST(&running_onces);
    while (running && running->once != once)
        running = LIST_NEXT(running, link);
    return running;
}

static void end_once(struct running_once *running)
{
    LIST_REMOVE(running, link);
    wake(running->once, ALL_THREADS);
}

int pthread_once(pthread_once_t *control, void (*routine)(void))
{
    if (!native_in_program())
        return LIBC(pthread_once)(control, routine);
    while (is_running(control)) {
        NATIVE_CALL();
        thread_wait(control, NEVER);
    }
    struct running_once running __attribute__((cleanup(end_once))) = { .once = control };
    LIST_INSERT_HEAD(&running_onces, &running, link);
    return LIBC(pthread_once)(control, routine);
}

static long await_futex(const uint32_t *word, uint32_t expected, uint64_t deadline)
{
    int error = *word == expected ? thread_wait(word, deadline) : EAGAIN;
    if (error)
        errno = error;
    return error ? -1 : 0;
}

/* The C++ library waits for futures, static variables and atomics with futexes of its own. */
__attribute__((no_sanitize_address)) long syscall(long sysno, ...)
{
    long words[6];
    va_list arguments;
    va_start(arguments, sysno);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = va_arg(arguments, long);
    va_end(arguments);

    int operation = sysno == SYS_futex && native_in_program() ? (int)words[1] & FUTEX_CMD_MASK : -1;
    const uint32_t *word = (const uint32_t *)words[0];
    const struct timespec *time = (const struct timespec *)words[3];
    if (operation == FUTEX_WAKE || operation == FUTEX_WAKE_BITSET)
        return wake(word, (uint32_t)words[2]);
    if (operation != FUTEX_WAIT && operation != FUTEX_WAIT_BITSET)
        return LIBC(syscall)(sysno, words[0], words[1], words[2], words[3], words[4], words[5]);
    const struct native_call call =
        native_call_enter("the C++ library", __builtin_return_address(0));
    clockid_t clock = words[1] & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    long result = await_futex(word, (uint32_t)words[2],
                              operation == FUTEX_WAIT && time ? thread_now() + span_of(time)
                                                              : posix_deadline(clock, time));
    native_call_leave(&call);
    return result;
}

#pragma GCC visibility pop
