/* KOS's debugger stub. Here gdb runs the program itself, and needs no help. */
#ifndef __ARCH_GDB_H
#define __ARCH_GDB_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

void gdb_init(void);

PVRSIM_KOS_END

#endif
