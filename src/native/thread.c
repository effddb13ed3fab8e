#include "native/thread.h"

#include "native/call.h"
#include "native/crash.h"
#include "native/idle.h"
#include "native/libc.h"
#include "native/stack.h"

#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define GUARD_BYTES (64U << 10)
#define MEMORY_BYTES (CRASH_STACK_BYTES + GUARD_BYTES + STACK_THREAD_BYTES)

struct native_thread {
    pthread_t id;
    pid_t tid;
    sem_t turn;
    char *memory;
    void *(*routine)(void *);
    void *argument;
    struct native_thread *(*finish)(void);
    bool ending;
};

static struct native_thread first;
static pthread_key_t key;

static void await_turn(struct native_thread *thread)
{
    while (sem_wait(&thread->turn) != 0)
        continue;
}

/* Destructors run in rounds. This one waits for the second, so that the program's come first. */
static void end_thread(void *value)
{
    struct native_thread *thread = value;
    if (!thread->ending) {
        thread->ending = true;
        pthread_setspecific(key, thread);
        return;
    }
    native_call_enter("thd_exit", NULL);
    struct native_thread *next = thread->finish();
    idle_unwatch();
    sigaltstack(&(stack_t){ .ss_flags = SS_DISABLE }, NULL);
    sem_post(&next->turn);
}

struct native_thread *native_thread_first(void)
{
    if (!first.id) {
        first.id = pthread_self();
        first.tid = gettid();
        sem_init(&first.turn, 0, 0);
        pthread_key_create(&key, end_thread);
    }
    return &first;
}

void native_thread_on_finish(struct native_thread *thread, struct native_thread *(*finish)(void))
{
    thread->finish = finish;
    pthread_setspecific(key, thread);
}

static void *run_thread(void *argument)
{
    struct native_thread *thread = argument;
    await_turn(thread);
    thread->tid = gettid();
    pthread_setspecific(key, thread);
    sigaltstack(&(stack_t){ .ss_sp = thread->memory, .ss_size = CRASH_STACK_BYTES }, NULL);

    /* Its creator may have been a handler. */
    sigset_t timer;
    sigemptyset(&timer);
    sigaddset(&timer, SIGVTALRM);
    pthread_sigmask(SIG_UNBLOCK, &timer, NULL);
    stack_note_top(__builtin_frame_address(0));
    idle_watch();
    native_adopt_thread();
    return thread->routine(thread->argument);
}

static bool start_thread(struct native_thread *thread)
{
    pthread_attr_t attributes;
    char *guard = thread->memory + CRASH_STACK_BYTES;
    if (mprotect(guard, GUARD_BYTES, PROT_NONE) || pthread_attr_init(&attributes))
        return false;
    bool started = !pthread_attr_setstack(&attributes, guard + GUARD_BYTES, STACK_THREAD_BYTES) &&
                   !LIBC(pthread_create)(&thread->id, &attributes, run_thread, thread);
    pthread_attr_destroy(&attributes);
    return started;
}

static void free_thread(struct native_thread *thread)
{
    if (thread->memory)
        munmap(thread->memory, MEMORY_BYTES);
    free(thread);
}

struct native_thread *native_thread_create(void *(*routine)(void *), void *argument,
                                           struct native_thread *(*finish)(void))
{
    struct native_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (struct native_thread){ .memory = stack_map(MEMORY_BYTES),
                                      .routine = routine,
                                      .argument = argument,
                                      .finish = finish };
    sem_init(&thread->turn, 0, 0);
    if (thread->memory && start_thread(thread))
        return thread;
    free_thread(thread);
    return NULL;
}

pthread_t native_thread_id(const struct native_thread *thread)
{
    return thread->id;
}

bool native_thread_holds(const struct native_thread *thread, const pthread_mutex_t *mutex)
{
    return thread->tid && mutex->__data.__owner == thread->tid;
}

void native_thread_switch(struct native_thread *from, struct native_thread *to)
{
    sem_post(&to->turn);
    await_turn(from);
}

void *native_thread_join(struct native_thread *thread)
{
    void *result = NULL;
    LIBC(pthread_join)(thread->id, &result);
    if (thread != &first)
        free_thread(thread);
    return result;
}
