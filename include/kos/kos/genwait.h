/* Waiting on any address. */
#ifndef __KOS_GENWAIT_H
#define __KOS_GENWAIT_H

#include <kos/thread.h>

PVRSIM_KOS_BEGIN

/* 0 when woken. Otherwise -1, with the waker's error in errno, or EAGAIN after the timeout. */
int genwait_wait(void *object, const char *message, unsigned int timeout);

/* These two say how many threads they woke. A count that is not positive means all. */
int genwait_wake_cnt(const void *object, int count, int error);
int genwait_wake_thd(const void *object, kthread_t *thread, int error);

#define genwait_wake_one_err(object, error) ((void)genwait_wake_cnt(object, 1, error))
#define genwait_wake_all_err(object, error) ((void)genwait_wake_cnt(object, -1, error))
#define genwait_wake_one(object) genwait_wake_one_err(object, 0)
#define genwait_wake_all(object) genwait_wake_all_err(object, 0)

PVRSIM_KOS_END

#endif
