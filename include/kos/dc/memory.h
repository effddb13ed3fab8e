/* The SH-4's address areas. Only the store queues have a window on the host. */
#ifndef __DC_MEMORY_H
#define __DC_MEMORY_H

#include <kos/cdefs.h>
#include <pvrsim/addresses.h>

#define MEM_AREA_CACHE_MASK 0x1FFFFFFF

#define MEM_AREA_U0_BASE 0x00000000
#define MEM_AREA_P0_BASE 0x00000000
#define MEM_AREA_P1_BASE 0x80000000
#define MEM_AREA_P2_BASE 0xA0000000
#define MEM_AREA_P3_BASE 0xC0000000
#define MEM_AREA_P4_BASE 0xE0000000

/* 0xE0000000 on the console, which AddressSanitizer keeps for itself. */
#define MEM_AREA_SQ_BASE PVRSIM_QUEUE_WINDOW

#endif
