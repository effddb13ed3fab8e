/* The processor's three timers. KOS leaves TMU1 to the program. */
#ifndef __ARCH_TIMER_H
#define __ARCH_TIMER_H

#include <kos/timer.h>

PVRSIM_KOS_BEGIN

#define TMU0 0
#define TMU1 1
#define TMU2 2

/* Once started it runs out `hertz` times a second, and raises EXC_TMU0_TUNI0 or its kin if asked.
 */
int timer_prime(int number, uint32_t hertz, int interrupts);
int timer_start(int number);
int timer_stop(int number);
int timer_running(int number);

/* It counts down, 12,468,720 times a second. */
uint32_t timer_count(int number);

/* Whether it has run out since the last call. */
int timer_clear(int number);

void timer_enable_ints(int number);
void timer_disable_ints(int number);
int timer_ints_enabled(int number);

PVRSIM_KOS_END

#endif
