/* Locks for many readers or one writer. Results and timeouts are as for mutexes. */
#ifndef __KOS_RWSEM_H
#define __KOS_RWSEM_H

#include <kos/mutex.h>
#include <kos/sem.h>

PVRSIM_KOS_BEGIN

typedef struct rw_semaphore {
    int read_count;
    bool writing;
} rw_semaphore_t;

/* clang-format off */
#define RWSEM_INITIALIZER { 0, false }
/* clang-format on */

int rwsem_init(rw_semaphore_t *lock);
int rwsem_destroy(rw_semaphore_t *lock);

int rwsem_read_lock_timed(rw_semaphore_t *lock, unsigned int timeout);
int rwsem_write_lock_timed(rw_semaphore_t *lock, unsigned int timeout);
int rwsem_read_trylock(rw_semaphore_t *lock);
int rwsem_write_trylock(rw_semaphore_t *lock);
int rwsem_unlock(rw_semaphore_t *lock);

#define rwsem_read_lock(lock) rwsem_read_lock_timed(lock, 0)
#define rwsem_write_lock(lock) rwsem_write_lock_timed(lock, 0)
#define rwsem_read_unlock rwsem_unlock
#define rwsem_write_unlock rwsem_unlock
#define rwsem_read_count(lock) (+(lock)->read_count)
#define rwsem_write_locked(lock) (+(lock)->writing)

PVRSIM_KOS_END

#endif
