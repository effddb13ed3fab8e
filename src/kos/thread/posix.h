#ifndef KOS_THREAD_POSIX_H
#define KOS_THREAD_POSIX_H

#include <stdint.h>
#include <time.h>

/* The calendar's seconds at power-on. */
extern uint64_t posix_boot_time;

/* The virtual time at which a clock shows `time`; NEVER for NULL. */
uint64_t posix_deadline(clockid_t clock, const struct timespec *time);

#endif
