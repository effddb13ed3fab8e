/* A value for each thread, by key. `thread_local` variables work too. */
#ifndef __KOS_TLS_H
#define __KOS_TLS_H

#include <kos/cdefs.h>

#include <sys/queue.h>

PVRSIM_KOS_BEGIN

typedef int kthread_key_t;

/* The destructor, which may be NULL, gets a thread's value when it ends. */
int kthread_key_create(kthread_key_t *key, void (*destructor)(void *));
int kthread_key_delete(kthread_key_t key);

void *kthread_getspecific(kthread_key_t key);
int kthread_setspecific(kthread_key_t key, const void *value);

PVRSIM_KOS_END

#endif
