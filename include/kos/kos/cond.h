/* Condition variables. Results and timeouts are as for mutexes. */
#ifndef __KOS_COND_H
#define __KOS_COND_H

#include <kos/mutex.h>

PVRSIM_KOS_BEGIN

typedef struct condvar {
    int dummy;
} condvar_t;

/* clang-format off */
#define COND_INITIALIZER { 0 }
/* clang-format on */

int cond_init(condvar_t *condition);
int cond_destroy(condvar_t *condition);

int cond_wait(condvar_t *condition, mutex_t *mutex);
int cond_wait_timed(condvar_t *condition, mutex_t *mutex, int timeout);

int cond_signal(condvar_t *condition);
int cond_broadcast(condvar_t *condition);

PVRSIM_KOS_END

#endif
