/* Timers that call the program back: the processor's own three, and KOS's one-shot ones. */
#include "kos/irq/irq.h"
#include "kos/thread/wait.h"
#include "kos/time/time.h"
#include "native/native.h"

#include <arch/timer.h>
#include <kos/oneshot_timer.h>
#include <kos/thread.h>

#include <sys/queue.h>

#define COUNTS_PER_SECOND 12468720U

static struct channel {
    struct timer timer;
    uint32_t counts; /* in a period */
    bool interrupts, ran_out, due;
} channels[3];

struct oneshot_timer {
    struct timer timer;
    void (*callback)(void *);
    void *data;
    uint32_t timeout;
    bool due;
    TAILQ_ENTRY(oneshot_timer) link;
};

static TAILQ_HEAD(, oneshot_timer) due_timers = TAILQ_HEAD_INITIALIZER(due_timers);

void timers_reset(void)
{
    memset(channels, 0, sizeof channels);
    TAILQ_INIT(&due_timers);
}

static void call_handlers(void)
{
    for (uint32_t i = 0; i < COUNT_OF(channels); i++) {
        bool due = channels[i].due;
        channels[i].due = false;
        if (due)
            irq_call_handler(EXC_TMU0_TUNI0 + i * (EXC_TMU1_TUNI1 - EXC_TMU0_TUNI0));
    }
}

static void start_period(struct channel *channel)
{
    machine_set_timer(native_machine(), &channel->timer,
                      thread_now() + channel->counts * SECOND / COUNTS_PER_SECOND);
}

static void on_period_over(void *user)
{
    struct channel *channel = user;
    channel->ran_out = true;
    channel->due = channel->interrupts;
    if (channel->due)
        irq_request(call_handlers);
    start_period(channel);
}

static struct channel *channel_of(int number)
{
    if ((uint32_t)number >= COUNT_OF(channels))
        native_panic("%s() was given timer %d, where KOS asserts", native_call_name(), number);
    return &channels[number];
}

static void set_state(struct channel *channel, bool running, bool interrupts)
{
    irq_count_handler((running && interrupts) - (channel->timer.armed && channel->interrupts));
    channel->interrupts = interrupts;
    if (!running)
        machine_stop_timer(native_machine(), &channel->timer);
    else if (!channel->timer.armed)
        start_period(channel);
}

int timer_prime(int number, uint32_t hertz, int interrupts)
{
    NATIVE_CALL();
    struct channel *channel = channel_of(number);
    if (!hertz || hertz > COUNTS_PER_SECOND)
        return -1;
    set_state(channel, false, interrupts);
    channel->counts = COUNTS_PER_SECOND / hertz;
    return 0;
}

int timer_start(int number)
{
    NATIVE_CALL();
    struct channel *channel = channel_of(number);
    channel->timer.fire = on_period_over;
    channel->timer.user = channel;
    if (!channel->counts)
        channel->counts = UINT32_MAX;
    set_state(channel, true, channel->interrupts);
    return 0;
}

int timer_stop(int number)
{
    NATIVE_CALL();
    set_state(channel_of(number), false, false);
    return 0;
}

int timer_running(int number)
{
    NATIVE_CALL();
    return channel_of(number)->timer.armed;
}

uint32_t timer_count(int number)
{
    NATIVE_CALL();
    const struct channel *channel = channel_of(number);
    thread_spend(MICROSECOND);
    return channel->timer.armed ? (channel->timer.due - thread_now()) * COUNTS_PER_SECOND / SECOND
                                : channel->counts;
}

int timer_clear(int number)
{
    NATIVE_CALL();
    struct channel *channel = channel_of(number);
    if (!channel->ran_out)
        thread_spend(MICROSECOND);
    bool ran_out = channel->ran_out;
    channel->ran_out = false;
    return ran_out;
}

void timer_enable_ints(int number)
{
    NATIVE_CALL();
    set_state(channel_of(number), channel_of(number)->timer.armed, true);
}

void timer_disable_ints(int number)
{
    NATIVE_CALL();
    set_state(channel_of(number), channel_of(number)->timer.armed, false);
}

int timer_ints_enabled(int number)
{
    NATIVE_CALL();
    return channel_of(number)->interrupts;
}

/* The timer that this thread was made for may have been stopped or destroyed since. */
static void *call_first_due(void *unused __unused)
{
    oneshot_timer_t *timer = TAILQ_FIRST(&due_timers);
    if (timer) {
        const oneshot_timer_t copy = *timer;
        oneshot_timer_stop(timer);
        copy.callback(copy.data);
    }
    return NULL;
}

/* KOS gives each a thread, so a callback may wait. */
static void call_oneshots(void)
{
    const kthread_attr_t attributes = { .create_detached = true, .label = "oneshot_timer" };
    for (oneshot_timer_t *timer = TAILQ_FIRST(&due_timers); timer; timer = TAILQ_NEXT(timer, link))
        if (!thd_create_ex(&attributes, call_first_due, NULL))
            native_panic("the host cannot make a thread for a one-shot timer");
    thread_yield_soon();
}

static void on_oneshot(void *user)
{
    oneshot_timer_t *timer = user;
    timer->due = true;
    TAILQ_INSERT_TAIL(&due_timers, timer, link);
    irq_request(call_oneshots);
}

oneshot_timer_t *oneshot_timer_create(void (*callback)(void *), void *data, unsigned int timeout)
{
    oneshot_timer_t *timer = calloc(1, sizeof *timer);
    if (!timer)
        return NULL;
    timer->timer = (struct timer){ .fire = on_oneshot, .user = timer };
    oneshot_timer_setup(timer, callback, data, timeout);
    return timer;
}

void oneshot_timer_setup(oneshot_timer_t *timer, void (*callback)(void *), void *data,
                         unsigned int timeout)
{
    timer->callback = callback;
    timer->data = data;
    timer->timeout = timeout;
}

void oneshot_timer_start(oneshot_timer_t *timer)
{
    NATIVE_CALL();
    if (timer->timer.armed || timer->due)
        return;
    irq_count_handler(1);
    machine_set_timer(native_machine(), &timer->timer, thread_now() + timer->timeout * MILLISECOND);
}

void oneshot_timer_stop(oneshot_timer_t *timer)
{
    NATIVE_CALL();
    if (timer->timer.armed || timer->due)
        irq_count_handler(-1);
    if (timer->due)
        TAILQ_REMOVE(&due_timers, timer, link);
    timer->due = false;
    machine_stop_timer(native_machine(), &timer->timer);
}

void oneshot_timer_reset(oneshot_timer_t *timer)
{
    NATIVE_CALL();
    oneshot_timer_stop(timer);
    oneshot_timer_start(timer);
}

void oneshot_timer_destroy(oneshot_timer_t *timer)
{
    NATIVE_CALL();
    oneshot_timer_stop(timer);
    free(timer);
}
