/* Running a routine once, however many threads ask. */
#ifndef __KOS_ONCE_H
#define __KOS_ONCE_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

typedef volatile int kthread_once_t;
#define KTHREAD_ONCE_INIT 0

int kthread_once(kthread_once_t *once, void (*routine)(void));

PVRSIM_KOS_END

#endif
