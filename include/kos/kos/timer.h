/*
 * Virtual time since the program began. It passes with frames and sleeps, and by a microsecond at
 * each reading, so that a loop that watches the clock ends.
 */
#ifndef __KOS_TIMER_H
#define __KOS_TIMER_H

#include <kos/cdefs.h>
#include <kos/irq.h>

#include <stdint.h>
#include <time.h>

PVRSIM_KOS_BEGIN

typedef struct timespec timespec_t;

/* The host's <time.h> has POSIX's function of this name. */
#define timer_gettime pvrsim_timer_gettime
timespec_t timer_gettime(void);

uint64_t timer_ms_gettime64(void);
uint64_t timer_us_gettime64(void);
uint64_t timer_ns_gettime64(void);

/* Whole seconds and the rest. Either pointer may be NULL. */
void timer_ms_gettime(uint32_t *seconds, uint32_t *milliseconds);
void timer_us_gettime(uint32_t *seconds, uint32_t *microseconds);
void timer_ns_gettime(uint32_t *seconds, uint32_t *nanoseconds);

void timer_spin_sleep(unsigned int milliseconds);
void timer_spin_delay_us(unsigned short microseconds);
void timer_spin_delay_ns(unsigned short nanoseconds);

PVRSIM_KOS_END

#endif
