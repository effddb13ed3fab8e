/* The older name of <kos/irq.h>. */
#ifndef __ARCH_IRQ_H
#define __ARCH_IRQ_H

#include <kos/irq.h>

#endif
