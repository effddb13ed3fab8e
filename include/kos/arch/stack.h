/* The sizes of stacks, and a trace of the running one. */
#ifndef __ARCH_STACK_H
#define __ARCH_STACK_H

#include <kos/thread.h>

PVRSIM_KOS_BEGIN

/* Prints each caller's file and line, but for the innermost `skipped`. It needs no frame pointers.
 */
void arch_stk_trace(int skipped);

PVRSIM_KOS_END

#endif
