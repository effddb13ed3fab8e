/* Semaphores. Calls give 0, or -1 and errno. A timeout is in milliseconds, and 0 is for ever. */
#ifndef __KOS_SEM_H
#define __KOS_SEM_H

#include <kos/thread.h>

PVRSIM_KOS_BEGIN

typedef struct semaphore {
    int initialized;
    int count;
} semaphore_t;

/* clang-format off */
#define SEM_INITIALIZER(count) { 1, count }
/* clang-format on */

/* The host's C library has POSIX's functions of these names. */
int sem_init(semaphore_t *semaphore, int count) __asm__("pvrsim_sem_init");
int sem_destroy(semaphore_t *semaphore) __asm__("pvrsim_sem_destroy");
int sem_wait(semaphore_t *semaphore) __asm__("pvrsim_sem_wait");
int sem_trywait(semaphore_t *semaphore) __asm__("pvrsim_sem_trywait");

int sem_wait_timed(semaphore_t *semaphore, unsigned int timeout);

/* Only tries, inside an interrupt. */
int sem_wait_irqsafe(semaphore_t *semaphore);

int sem_signal(semaphore_t *semaphore);
int sem_count(const semaphore_t *semaphore);

static __inline__ void pvrsim_sem_leave_scope(semaphore_t *const *semaphore)
{
    if (*semaphore)
        sem_signal(*semaphore);
}

#define sem_wait_scoped(semaphore) \
    PVRSIM_SCOPED(semaphore_t *, pvrsim_sem_leave_scope) = sem_wait(semaphore) ? NULL : (semaphore)

PVRSIM_KOS_END

#endif
