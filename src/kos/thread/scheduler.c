#include "kos/thread/scheduler.h"

#include "kos/irq/irq.h"
#include "native/idle.h"
#include "native/native.h"
#include "support/phrase.h"

#include <errno.h>
#include <stdio.h>

#define DEFAULT_HERTZ 100U

/* A thread that passes while others exist is usually polling, and each switch is dear on a host. */
#define PASS_NS (50 * MICROSECOND)

/* KOS lets any thread unlock a plain mutex, so a circle of waits gets this long to be broken. */
#define CIRCLE_NS (5 * SECOND)

kthread_t *thd_current;
uint32_t scheduler_hertz;

static struct thread first;
static struct thread_list threads, ready, waiting; /* the last two are by urgency, then by age */
static tid_t last_tid;
static struct timer slice;
static bool slice_over, sleeper_woke;
static bool (*input_can_wake)(void);

static struct {
    bool found;
    char text[RECORD_MAX_TEXT];
    size_t length;
} deadlock;

struct thread_list *scheduler_threads(void)
{
    return &threads;
}

void thread_watch_input(bool (*can_wake)(void))
{
    input_can_wake = can_wake;
}

uint64_t thread_now(void)
{
    return machine_now(native_machine());
}

uint64_t thread_deadline(uint32_t milliseconds)
{
    return milliseconds ? thread_now() + milliseconds * MILLISECOND : NEVER;
}

static void enqueue(struct thread_list *list, struct thread *thread)
{
    struct thread *before = TAILQ_LAST(list, thread_list);
    while (before && before->kos.prio > thread->kos.prio)
        before = TAILQ_PREV(before, thread_list, queue);
    if (before)
        TAILQ_INSERT_AFTER(list, before, thread, queue);
    else
        TAILQ_INSERT_HEAD(list, thread, queue);
}

static void on_slice_over(void *user __unused)
{
    slice_over = true;
    native_ask_resume();
}

static void start_slice(void)
{
    if (!slice.armed && !TAILQ_EMPTY(&ready))
        machine_set_timer(native_machine(), &slice, thread_now() + SECOND / scheduler_hertz);
}

static void make_ready(struct thread *thread)
{
    thread->kos.state = STATE_READY;
    enqueue(&ready, thread);
    start_slice();
}

void scheduler_set_priority(struct thread *thread, prio_t priority)
{
    thread->kos.prio = priority;
    if (thread->kos.state == STATE_READY || thread->kos.state == STATE_WAIT) {
        struct thread_list *list = thread->kos.state == STATE_READY ? &ready : &waiting;
        TAILQ_REMOVE(list, thread, queue);
        enqueue(list, thread);
    }
}

static void stop_waiting(struct thread *thread)
{
    TAILQ_REMOVE(&waiting, thread, queue);
    machine_stop_timer(native_machine(), &thread->timeout);
    thread->kos.wait_obj = NULL;
}

void scheduler_wake(struct thread *thread, int error)
{
    stop_waiting(thread);
    thread->wake_error = error;
    make_ready(thread);
}

void thread_yield_soon(void)
{
    sleeper_woke = true;
    native_ask_resume();
}

static void on_timeout(void *user)
{
    scheduler_wake(user, ETIMEDOUT);
    thread_yield_soon();
}

uint32_t thread_wake(const void *object, uint32_t count, int error)
{
    uint32_t woken = 0;
    for (struct thread *thread = TAILQ_FIRST(&waiting), *next; thread && woken < count;
         thread = next) {
        next = TAILQ_NEXT(thread, queue);
        if (thread->kos.wait_obj == object) {
            scheduler_wake(thread, error);
            woken++;
        }
    }
    return woken;
}

static bool any_has_deadline(void)
{
    for (struct thread *thread = TAILQ_FIRST(&waiting); thread; thread = TAILQ_NEXT(thread, queue))
        if (thread->timeout.armed)
            return true;
    return false;
}

static void advance(uint64_t limit)
{
    machine_advance(native_machine(), limit);
    idle_count_time();
}

/* No thread can run, so time goes on to whatever might change that. */
static struct thread *await_ready(void)
{
    for (irq_dispatch(); TAILQ_EMPTY(&ready); irq_dispatch()) {
        if (any_has_deadline()) {
            advance(NEVER);
        } else if (irq_has_handlers()) {
            advance(NEVER);
            idle_resume();
        } else if (input_can_wake && input_can_wake() && idle_await_input()) {
            continue;
        } else {
            deadlock.found = true;
            return TAILQ_FIRST(&waiting);
        }
    }
    return TAILQ_FIRST(&ready);
}

static void begin_turn(struct thread *next)
{
    struct thread *last = thread_current();
    if (next->kos.state == STATE_READY) {
        TAILQ_REMOVE(&ready, next, queue);
        next->kos.state = STATE_RUNNING;
    }
    thd_current = &next->kos;
    next->turn_began = thread_now();
    slice_over = sleeper_woke = false;
    if (last != next)
        machine_stop_timer(native_machine(), &slice);
    start_slice();
}

static void end_turn(void)
{
    struct thread *self = thread_current();
    self->time_used += thread_now() - self->turn_began;
}

static void switch_to(struct thread *next)
{
    struct thread *self = thread_current();
    begin_turn(next);
    if (next != self)
        native_thread_switch(self->native, next->native);
}

/* Only a thread itself can find its line, so the turn goes round them all. */
static _Noreturn void report_deadlock(void)
{
    struct thread *self = thread_current(), *next = TAILQ_NEXT(self, queue);
    struct site site = world_site(machine_world(native_machine()), native_site());
    if (deadlock.length < sizeof deadlock.text)
        deadlock.length += (size_t)snprintf(
            deadlock.text + deadlock.length, sizeof deadlock.text - deadlock.length,
            "; thread %d%s%s%s waits in %s%s%s%s", self->kos.tid, *self->kos.label ? " (" : "",
            self->kos.label, *self->kos.label ? ")" : "", native_call_name(),
            *site.file ? " at " : "", site.file,
            *site.file ? phrase_format(":%u", site.line).text : "");
    if (next)
        switch_to(next);
    native_panic("deadlock:%s", deadlock.text + 1);
}

int thread_wait(const void *object, uint64_t deadline)
{
    /* Nothing else may run now, so only time can end the wait. */
    if (irq_inside_int() || native_is_ending()) {
        if (deadline == NEVER && irq_inside_int())
            native_panic("%s() would block for ever inside an interrupt handler; KOS asserts",
                         native_call_name());
        if (deadline == NEVER)
            native_panic("%s() would block for ever while the run ends", native_call_name());
        thread_spend(deadline > thread_now() ? deadline - thread_now() : 0);
        return ETIMEDOUT;
    }
    struct thread *self = thread_current();
    self->kos.state = STATE_WAIT;
    self->kos.wait_obj = (void *)object;
    enqueue(&waiting, self);
    if (deadline != NEVER)
        machine_set_timer(native_machine(), &self->timeout, deadline);

    bool masked = irq_exchange_mask(false);
    end_turn();
    switch_to(await_ready());
    if (deadlock.found)
        report_deadlock();
    irq_exchange_mask(masked);
    return self->wake_error;
}

static const struct thread *find_holder(const void *object, thread_holds *is_holder)
{
    const struct thread *thread = TAILQ_FIRST(&threads);
    while (thread && !is_holder(&thread->kos, object))
        thread = TAILQ_NEXT(thread, all);
    return thread;
}

/* Of a circle that this thread is not in, one member has a timeout, so the walk ends there. */
static bool would_close_circle(const void *object, thread_holds *is_holder)
{
    const struct thread *holder = find_holder(object, is_holder);
    while (holder && holder->kos.state == STATE_WAIT && holder->is_holder && !holder->timeout.armed)
        holder = find_holder(holder->kos.wait_obj, holder->is_holder);
    return holder == thread_current();
}

int scheduler_await_holder(const void *object, thread_holds *is_holder, uint64_t deadline)
{
    struct thread *self = thread_current();
    if (irq_inside_int() || native_is_ending())
        return thread_wait(object, deadline);
    bool circle = deadline == NEVER && would_close_circle(object, is_holder);
    self->is_holder = is_holder;
    int error = thread_wait(object, circle ? thread_now() + CIRCLE_NS : deadline);
    self->is_holder = NULL;
    if (!circle || !error)
        return error;
    if (!would_close_circle(object, is_holder))
        return 0;
    self->kos.state = STATE_WAIT;
    enqueue(&waiting, self);
    deadlock.found = true;
    switch_to(TAILQ_FIRST(&waiting));
    report_deadlock();
}

static void yield_to(struct thread *next)
{
    bool masked = irq_exchange_mask(false);
    end_turn();
    make_ready(thread_current());
    switch_to(next);
    irq_exchange_mask(masked);
}

static void yield_if_urgent(void)
{
    struct thread *next = TAILQ_FIRST(&ready);
    if (next && next->kos.prio <= thd_current->prio)
        yield_to(next);
}

void scheduler_yield(void)
{
    bool alone = TAILQ_FIRST(&threads) == TAILQ_LAST(&threads, thread_list);
    if (!irq_inside_int() && !native_is_ending())
        yield_if_urgent();
    thread_spend(alone ? MICROSECOND : PASS_NS);
}

/* KOS makes a thread more urgent the longer it has been passed over. Here one slice is enough. */
static struct thread *longest_ready(void)
{
    struct thread *oldest = TAILQ_FIRST(&ready);
    for (struct thread *thread = oldest; thread; thread = TAILQ_NEXT(thread, queue))
        if (thread->turn_began < oldest->turn_began)
            oldest = thread;
    return oldest;
}

void scheduler_resume(void)
{
    irq_dispatch();
    if (irq_is_held())
        return;
    if (slice_over && !TAILQ_EMPTY(&ready))
        yield_to(longest_ready());
    else if (sleeper_woke)
        yield_if_urgent();
    slice_over = sleeper_woke = false;
}

void thread_spend(uint64_t ns)
{
    for (uint64_t end = thread_now() + ns; thread_now() < end; scheduler_resume())
        advance(end);
}

void thread_spend_until(uint64_t deadline)
{
    if (deadline <= thread_now())
        return;
    if (irq_is_held())
        thread_spend(deadline - thread_now());
    else
        thread_wait(NULL, deadline);
}

bool scheduler_spin(void)
{
    if (irq_is_held() || (TAILQ_EMPTY(&ready) && !any_has_deadline() && !irq_has_handlers()))
        return false;
    advance(NEVER);
    scheduler_resume();
    return true;
}

bool thread_sets_pace(void)
{
    return thread_current() == &first || first.kos.state == STATE_FINISHED ||
           (first.kos.state == STATE_WAIT && !first.timeout.armed);
}

static struct native_thread *finish(void)
{
    struct thread *self = thread_current();
    self->kos.state = STATE_FINISHED;
    thread_wake(self, ALL_THREADS, 0);
    if (TAILQ_EMPTY(&ready) && TAILQ_EMPTY(&waiting))
        exit(EXIT_SUCCESS);
    irq_exchange_mask(false);
    end_turn();
    struct thread *next = await_ready();
    begin_turn(next);
    return next->native;
}

static void add_thread(struct thread *thread)
{
    thread->kos.tid = ++last_tid;
    thread->kos.prio = PRIO_DEFAULT;
    thread->timeout = (struct timer){ .fire = on_timeout, .user = thread };
    TAILQ_INSERT_TAIL(&threads, thread, all);
}

static void *free_thread(struct thread *thread)
{
    TAILQ_REMOVE(&threads, thread, all);
    void *result = thread->native ? native_thread_join(thread->native) : NULL;
    if (thread != &first)
        free(thread);
    return result;
}

/* A thread cannot free the stack that it runs on, so the next creation does. */
static void free_detached(void)
{
    for (struct thread *thread = TAILQ_FIRST(&threads), *next; thread; thread = next) {
        next = TAILQ_NEXT(thread, all);
        if (thread->kos.state == STATE_FINISHED && thread->kos.flags & THD_DETACHED &&
            thread != thread_current())
            free_thread(thread);
    }
}

struct thread *scheduler_create(void *(*routine)(void *), void *argument)
{
    free_detached();
    idle_watch();
    native_thread_on_finish(first.native, finish);
    struct thread *thread = calloc(1, sizeof *thread);
    if (!thread || !(thread->native = native_thread_create(routine, argument, finish))) {
        free(thread);
        return NULL;
    }
    add_thread(thread);
    make_ready(thread);
    return thread;
}

static bool is_thread(const kthread_t *thread, const void *object)
{
    return thread == object;
}

void *scheduler_join(struct thread *thread)
{
    while (thread->kos.state != STATE_FINISHED)
        scheduler_await_holder(thread, is_thread, NEVER);
    void *given = thread->kos.rv, *returned = free_thread(thread);
    return returned ? returned : given;
}

/* Its host thread stays parked, since nothing is known of what it holds. */
void scheduler_kill(struct thread *thread)
{
    if (thread->kos.state == STATE_WAIT)
        stop_waiting(thread);
    else if (thread->kos.state == STATE_READY)
        TAILQ_REMOVE(&ready, thread, queue);
    if (thread->kos.state != STATE_FINISHED)
        thread->native = NULL;
    thread->kos.state = STATE_FINISHED;
    if (!thread_wake(thread, ALL_THREADS, 0))
        thread->kos.flags |= THD_DETACHED;
}

void scheduler_reset(void)
{
    static struct thread_list abandoned = TAILQ_HEAD_INITIALIZER(abandoned);
    if (TAILQ_FIRST(&threads) == &first)
        TAILQ_REMOVE(&threads, &first, all);
    TAILQ_CONCAT(&abandoned, &threads, all);
    TAILQ_INIT(&threads);
    TAILQ_INIT(&ready);
    TAILQ_INIT(&waiting);
    last_tid = 0;
    first = (struct thread){ .kos = { .state = STATE_RUNNING, .label = "[kernel]" },
                             .native = native_thread_first() };
    add_thread(&first);
    thd_current = &first.kos;
    slice = (struct timer){ .fire = on_slice_over };
    slice_over = sleeper_woke = false;
    scheduler_hertz = DEFAULT_HERTZ;
    memset(&deadlock, 0, sizeof deadlock);
}

void scheduler_forked(void)
{
    for (struct thread *thread = TAILQ_FIRST(&threads); thread; thread = TAILQ_NEXT(thread, all)) {
        if (thread != thread_current()) {
            scheduler_kill(thread);
            thread->native = NULL;
        }
    }
}
