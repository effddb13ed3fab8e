/* The older name of <kos/spinlock.h>. */
#ifndef __ARCH_SPINLOCK_H
#define __ARCH_SPINLOCK_H

#include <kos/spinlock.h>

#endif
