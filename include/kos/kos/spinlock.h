/* Locks that pass the turn until they are free. */
#ifndef __KOS_SPINLOCK_H
#define __KOS_SPINLOCK_H

#include <kos/thread.h>

PVRSIM_KOS_BEGIN

typedef volatile int spinlock_t;
#define SPINLOCK_INITIALIZER 0

#define spinlock_init(lock) ((void)(*(lock) = SPINLOCK_INITIALIZER))
#define spinlock_is_locked(lock) (*(lock) != 0)
#define spinlock_trylock(lock) (!__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE))
#define spinlock_unlock(lock) __atomic_store_n(lock, 0, __ATOMIC_RELEASE)

static __inline__ void spinlock_lock(spinlock_t *lock)
{
    while (!spinlock_trylock(lock))
        thd_pass();
}

static __inline__ void pvrsim_spinlock_leave_scope(spinlock_t *const *lock)
{
    spinlock_unlock(*lock);
}

#define spinlock_lock_scoped(lock) \
    PVRSIM_SCOPED(spinlock_t *, pvrsim_spinlock_leave_scope) = (spinlock_lock(lock), (lock))

PVRSIM_KOS_END

#endif
