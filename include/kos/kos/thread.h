/* Sleeping, in virtual time. pvrsim has no KOS threads. */
#ifndef __KOS_THREAD_H
#define __KOS_THREAD_H

#include <kos/cdefs.h>
#include <kos/irq.h>

PVRSIM_KOS_BEGIN

void thd_sleep(unsigned int milliseconds);
void thd_pass(void);

PVRSIM_KOS_END

#endif
