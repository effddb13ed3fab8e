/*
 * Threads. One runs at a time, and the turn changes only where a thread waits, lets virtual time
 * pass or spins, so every run has the same order.
 */
#ifndef __KOS_THREAD_H
#define __KOS_THREAD_H

#include <arch/types.h>
#include <kos/cdefs.h>
#include <kos/irq.h>
#include <kos/tls.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

PVRSIM_KOS_BEGIN

#define KOS_PID 1

/* A lower number is more urgent. */
#define PRIO_DEFAULT 10
#undef PRIO_MAX
#define PRIO_MAX 4096

#define KTHREAD_LABEL_SIZE 256
#define THD_STACK_SIZE 32768
#define THD_KERNEL_STACK_SIZE 65536

#define THD_DEFAULTS 0
#define THD_DETACHED 4

typedef int tid_t;
typedef int prio_t;
typedef uint8_t kthread_flags_t;

typedef enum kthread_state {
    STATE_ZOMBIE,
    STATE_RUNNING,
    STATE_READY,
    STATE_WAIT,
    STATE_POLLING,
    STATE_FINISHED
} kthread_state_t;

/* For reading. */
typedef struct kthread {
    irq_context_t context; /* all zeros */
    tid_t tid;
    prio_t prio;
    kthread_flags_t flags;
    kthread_state_t state;
    void *wait_obj;
    const char *wait_msg;
    char label[KTHREAD_LABEL_SIZE];
    size_t stack_size;
    void *rv;
} kthread_t;

/* Zero is each member's default. The stack is always pvrsim's own, of 4 MB. */
typedef struct kthread_attr {
    bool create_detached;
    size_t stack_size;
    void *stack_ptr;
    prio_t prio;
    const char *label;
    bool disable_tls;
} kthread_attr_t;

extern kthread_t *thd_current;

/* The new thread runs when its creator next gives up the turn. */
kthread_t *thd_create(bool detach, void *(*routine)(void *), void *argument);
kthread_t *thd_create_ex(const kthread_attr_t *attributes, void *(*routine)(void *),
                         void *argument);

/* These two give -1 for NULL, -2 for a thread that is gone and -3 for a detached one. */
int thd_join(kthread_t *thread, void **result);
int thd_detach(kthread_t *thread);

void thd_exit(void *result) __noreturn;
int thd_destroy(kthread_t *thread);

void thd_sleep(unsigned int milliseconds);
void thd_pass(void);
void thd_schedule(bool front_of_line);

/* Passes until `callback` gives something other than 0, and returns that; or 0 after the timeout.
 */
typedef int (*thd_cb_t)(void *);
int thd_poll(thd_cb_t callback, void *data, unsigned long timeout);

kthread_t *thd_get_current(void);
kthread_t *thd_get_idle(void);
kthread_t *thd_by_tid(tid_t tid);

/* The getters take NULL for the calling thread. */
tid_t thd_get_id(const kthread_t *thread);
prio_t thd_get_prio(const kthread_t *thread);
int thd_set_prio(kthread_t *thread, prio_t priority);
const char *thd_get_label(const kthread_t *thread);
void thd_set_label(kthread_t *thread, const char *label);

/* Nanoseconds of virtual time. */
uint64_t thd_get_cpu_time(kthread_t *thread);
uint64_t thd_get_total_cpu_time(void);

/* Time slices in a second. */
int thd_set_hz(unsigned int hertz);
unsigned int thd_get_hz(void);

/* Stops at the first callback that gives something other than 0, and returns that. */
int thd_each(int (*callback)(kthread_t *thread, void *data), void *data);
int thd_pslist(int (*print)(const char *format, ...));

PVRSIM_KOS_END

#endif
