/* KOS's calls about threads. */
#include "kos/thread/scheduler.h"
#include "machine/bus.h"
#include "native/native.h"

#include <kos/genwait.h>
#include <kos/tls.h>

#include <errno.h>
#include <stdio.h>

#define MAX_HERTZ 1000U

static void *run_routine(void *unused __unused)
{
    struct thread *self = thread_current();
    return self->kos.rv = self->routine(self->argument);
}

struct creation {
    pthread_t id;
    int error;
};

/* As the program would, so that a sanitizer learns of the thread. */
static void create_pthread(void *argument)
{
    struct creation *creation = argument;
    creation->error = pthread_create(&creation->id, NULL, run_routine, NULL);
}

kthread_t *thd_create_ex(const kthread_attr_t *attributes, void *(*routine)(void *), void *argument)
{
    NATIVE_CALL();
    const kthread_attr_t wanted = attributes ? *attributes : (kthread_attr_t){ 0 };
    struct creation creation;
    irq_mask_t mask = irq_disable();
    native_call_user(create_pthread, &creation);
    irq_restore(mask);
    if (creation.error) {
        errno = creation.error;
        return NULL;
    }
    struct thread *thread = TAILQ_LAST(scheduler_threads(), thread_list);
    thread->routine = routine;
    thread->argument = argument;
    thread->kos.flags = wanted.create_detached ? THD_DETACHED : THD_DEFAULTS;
    thread->kos.stack_size = wanted.stack_size ? wanted.stack_size : THD_STACK_SIZE;
    thd_set_label(&thread->kos, wanted.label ? wanted.label : "unnamed");
    if (wanted.prio)
        thd_set_prio(&thread->kos, wanted.prio);
    return &thread->kos;
}

kthread_t *thd_create(bool detach, void *(*routine)(void *), void *argument)
{
    NATIVE_CALL();
    return thd_create_ex(&(kthread_attr_t){ .create_detached = detach }, routine, argument);
}

static bool exists(const kthread_t *wanted)
{
    for (struct thread *thread = TAILQ_FIRST(scheduler_threads()); thread;
         thread = TAILQ_NEXT(thread, all))
        if (&thread->kos == wanted)
            return wanted->state != STATE_FINISHED || !(wanted->flags & THD_DETACHED);
    return false;
}

static int refusal(const kthread_t *thread)
{
    return !thread ? -1 : !exists(thread) ? -2 : thread->flags & THD_DETACHED ? -3 : 0;
}

int thd_join(kthread_t *thread, void **result)
{
    NATIVE_CALL();
    if (refusal(thread))
        return refusal(thread);
    void *returned = scheduler_join((struct thread *)thread);
    if (result)
        *result = returned;
    return 0;
}

int thd_detach(kthread_t *thread)
{
    NATIVE_CALL();
    int refused = refusal(thread);
    if (!refused)
        thread->flags |= THD_DETACHED;
    return refused;
}

void thd_exit(void *result)
{
    thd_current->rv = result;
    pthread_exit(result);
}

int thd_destroy(kthread_t *thread)
{
    if (thread == thd_current) {
        thread->flags |= THD_DETACHED;
        thd_exit(NULL);
    }
    NATIVE_CALL();
    if (exists(thread))
        scheduler_kill((struct thread *)thread);
    return 0;
}

void thd_schedule(bool front_of_line __unused)
{
    NATIVE_CALL();
    if (!irq_inside_int())
        scheduler_yield();
}

int thd_poll(thd_cb_t callback, void *data, unsigned long timeout)
{
    uint64_t deadline = thread_deadline(timeout);
    int result;
    while (!(result = callback(data)) && thread_now() < deadline)
        thd_pass();
    return result;
}

void thd_pass(void)
{
    NATIVE_CALL();
    machine_finish_dma(native_machine());
    scheduler_yield();
}

int thd_set_prio(kthread_t *thread, prio_t priority)
{
    NATIVE_CALL();
    if (!thread || priority < 0 || priority > PRIO_MAX)
        return thread ? -2 : -1;
    scheduler_set_priority((struct thread *)thread, priority);
    return 0;
}

prio_t thd_get_prio(const kthread_t *thread)
{
    return (thread ? thread : thd_current)->prio;
}

tid_t thd_get_id(const kthread_t *thread)
{
    return (thread ? thread : thd_current)->tid;
}

kthread_t *thd_get_current(void)
{
    return thd_current;
}

/* It has whatever time the others did not use. */
kthread_t *thd_get_idle(void)
{
    static struct thread idle = { .kos = {
                                      .prio = PRIO_MAX, .state = STATE_READY, .label = "[idle]" } };
    idle.time_used = thread_now();
    for (struct thread *thread = TAILQ_FIRST(scheduler_threads()); thread;
         thread = TAILQ_NEXT(thread, all))
        idle.time_used -= thd_get_cpu_time(&thread->kos);
    return &idle.kos;
}

uint64_t thd_get_cpu_time(kthread_t *thread)
{
    const struct thread *own = (const struct thread *)thread;
    return own->time_used + (thread->state == STATE_RUNNING ? thread_now() - own->turn_began : 0);
}

uint64_t thd_get_total_cpu_time(void)
{
    return thread_now();
}

const char *thd_get_label(const kthread_t *thread)
{
    return (thread ? thread : thd_current)->label;
}

void thd_set_label(kthread_t *thread, const char *label)
{
    snprintf((thread ? thread : thd_current)->label, KTHREAD_LABEL_SIZE, "%s", label);
}

int thd_each(int (*callback)(kthread_t *thread, void *data), void *data)
{
    int result = 0;
    for (struct thread *thread = TAILQ_FIRST(scheduler_threads()); thread && !result;
         thread = TAILQ_NEXT(thread, all))
        if (exists(&thread->kos))
            result = callback(&thread->kos, data);
    return result;
}

kthread_t *thd_by_tid(tid_t tid)
{
    for (struct thread *thread = TAILQ_FIRST(scheduler_threads()); thread;
         thread = TAILQ_NEXT(thread, all))
        if (thread->kos.tid == tid && exists(&thread->kos))
            return &thread->kos;
    return NULL;
}

int thd_pslist(int (*print)(const char *format, ...))
{
    static const char *const states[] = {
        "zombie", "running", "ready", "wait", "poll", "finished"
    };
    print("tid\tprio\tstate\tname\n");
    for (struct thread *thread = TAILQ_FIRST(scheduler_threads()); thread;
         thread = TAILQ_NEXT(thread, all))
        if (exists(&thread->kos))
            print("%d\t%d\t%s\t%s\n", thread->kos.tid, thread->kos.prio, states[thread->kos.state],
                  thread->kos.label);
    return 0;
}

int thd_set_hz(unsigned int hertz)
{
    if (!hertz || hertz > MAX_HERTZ)
        return -1;
    scheduler_hertz = hertz;
    return 0;
}

unsigned int thd_get_hz(void)
{
    return scheduler_hertz;
}

int genwait_wait(void *object, const char *message, unsigned int timeout)
{
    NATIVE_CALL();
    if (irq_inside_int()) {
        errno = EPERM;
        return -1;
    }
    thd_current->wait_msg = message;
    int error = thread_wait(object, thread_deadline(timeout));
    if (error)
        errno = error == ETIMEDOUT ? EAGAIN : error;
    return error ? -1 : 0;
}

int genwait_wake_cnt(const void *object, int count, int error)
{
    NATIVE_CALL();
    return (int)thread_wake(object, count > 0 ? (uint32_t)count : ALL_THREADS, error);
}

int genwait_wake_thd(const void *object, kthread_t *thread, int error)
{
    NATIVE_CALL();
    bool waits = thread->state == STATE_WAIT && thread->wait_obj == object;
    if (waits)
        scheduler_wake((struct thread *)thread, error);
    return waits;
}

int kthread_key_create(kthread_key_t *key, void (*destructor)(void *))
{
    pthread_key_t made;
    int error = pthread_key_create(&made, destructor);
    if (error)
        errno = error;
    else
        *key = (kthread_key_t)made + 1;
    return error ? -1 : 0;
}

void *kthread_getspecific(kthread_key_t key)
{
    return key > 0 ? pthread_getspecific((pthread_key_t)key - 1) : NULL;
}

static int invalid_unless(bool valid)
{
    if (!valid)
        errno = EINVAL;
    return valid ? 0 : -1;
}

int kthread_setspecific(kthread_key_t key, const void *value)
{
    return invalid_unless(key > 0 && !pthread_setspecific((pthread_key_t)key - 1, value));
}

int kthread_key_delete(kthread_key_t key)
{
    return invalid_unless(key > 0 && !pthread_key_delete((pthread_key_t)key - 1));
}
