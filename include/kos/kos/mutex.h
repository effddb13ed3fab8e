/* Mutexes. Calls give 0, or -1 and errno. A timeout is in milliseconds, and 0 is for ever. */
#ifndef __KOS_MUTEX_H
#define __KOS_MUTEX_H

#include <kos/thread.h>

PVRSIM_KOS_BEGIN

#define MUTEX_TYPE_NORMAL 0
#define MUTEX_TYPE_OLDNORMAL 1
#define MUTEX_TYPE_ERRORCHECK 2
#define MUTEX_TYPE_RECURSIVE 3
#define MUTEX_TYPE_DESTROYED 4
#define MUTEX_TYPE_DEFAULT MUTEX_TYPE_NORMAL

typedef struct kos_mutex {
    unsigned int type;
    kthread_t *holder;
    int count;
} mutex_t;

/* clang-format off */
#define MUTEX_INITIALIZER { MUTEX_TYPE_NORMAL, NULL, 0 }
#define ERRORCHECK_MUTEX_INITIALIZER { MUTEX_TYPE_ERRORCHECK, NULL, 0 }
#define RECURSIVE_MUTEX_INITIALIZER { MUTEX_TYPE_RECURSIVE, NULL, 0 }
/* clang-format on */

int mutex_init(mutex_t *mutex, unsigned int type);
int mutex_destroy(mutex_t *mutex);

int mutex_lock(mutex_t *mutex);
int mutex_lock_timed(mutex_t *mutex, unsigned int timeout);
int mutex_trylock(mutex_t *mutex);

/* Only tries, inside an interrupt. */
int mutex_lock_irqsafe(mutex_t *mutex);

int mutex_unlock(mutex_t *mutex);
int mutex_is_locked(const mutex_t *mutex);

static __inline__ void pvrsim_mutex_leave_scope(mutex_t *const *mutex)
{
    if (*mutex)
        mutex_unlock(*mutex);
}

#define mutex_lock_scoped(mutex) \
    PVRSIM_SCOPED(mutex_t *, pvrsim_mutex_leave_scope) = mutex_lock(mutex) ? NULL : (mutex)

PVRSIM_KOS_END

#endif
