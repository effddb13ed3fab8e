/* A callback that runs once, some milliseconds of virtual time after each start. */
#ifndef __KOS_ONESHOT_TIMER_H
#define __KOS_ONESHOT_TIMER_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

typedef struct oneshot_timer oneshot_timer_t;

/* It is not yet started. NULL if memory runs out. */
oneshot_timer_t *oneshot_timer_create(void (*callback)(void *), void *data, unsigned int timeout);
void oneshot_timer_destroy(oneshot_timer_t *timer);
void oneshot_timer_setup(oneshot_timer_t *timer, void (*callback)(void *), void *data,
                         unsigned int timeout);

void oneshot_timer_start(oneshot_timer_t *timer);
void oneshot_timer_stop(oneshot_timer_t *timer);
void oneshot_timer_reset(oneshot_timer_t *timer);

PVRSIM_KOS_END

#endif
