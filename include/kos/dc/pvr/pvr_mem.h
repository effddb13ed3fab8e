/*
 * The texture heap, with the console's addresses and figures. A program may define these functions
 * itself, and pvr_init() then calls its pvr_mem_initialize() and pvr_mem_reset().
 */
#ifndef __DC_PVR_PVR_MEM_H
#define __DC_PVR_PVR_MEM_H

#include <kos/cdefs.h>

#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

/* A real pointer into the 64-bit view of VRAM. */
typedef void *pvr_ptr_t;

/* The block is aligned to 32. NULL if no hole is large enough. */
pvr_ptr_t pvr_mem_malloc(size_t size);

/* Accepts NULL. Anything but a live block is reported and changes nothing. */
void pvr_mem_free(pvr_ptr_t chunk);

/* All free bytes, which may be in many holes. */
size_t pvr_mem_available(void);

/* Frees every block. */
void pvr_mem_reset(void);

/* Sets where the heap starts from the next reset on. It always runs to the end of VRAM. */
void pvr_mem_initialize(pvr_ptr_t base, size_t available_memory);

/* These print to stdout. */
void pvr_mem_print_list(void);
void pvr_mem_stats(void);

PVRSIM_KOS_END

#endif
