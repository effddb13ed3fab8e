/* The older name of <kos/timer.h>. */
#ifndef __ARCH_TIMER_H
#define __ARCH_TIMER_H

#include <kos/timer.h>

#endif
