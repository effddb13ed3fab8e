/* Starting another program. */
#ifndef __ARCH_EXEC_H
#define __ARCH_EXEC_H

#include <kos/cdefs.h>

#include <stdint.h>

PVRSIM_KOS_BEGIN

/* An image is SH-4 code, so this ends the run as a crash, and says why. */
void arch_exec(const void *image, uint32_t size) __noreturn;

PVRSIM_KOS_END

#endif
