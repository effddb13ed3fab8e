/*
 * The store queues: 32-byte bursts to VRAM, the tile accelerator, the YUV converter or main memory.
 * Destinations lose their low five bits, and only whole blocks move.
 */
#ifndef __DC_SQ_H
#define __DC_SQ_H

#include <dc/memory.h>

#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

/*
 * Only the console's areas 0x12 and 0x13 need the window's upper half. A host buffer, which may lie
 * anywhere, starts in the lower half and so cannot run off the end.
 */
static inline uintptr_t pvrsim_kos_queue_address(uintptr_t dest)
{
    return MEM_AREA_SQ_BASE +
           (dest & ((dest & ~0xA1FFFFFFUL) == 0x12000000 ? 0x03FFFFE0 : 0x01FFFFE0));
}

/* The place in the queue window that leads to `dest`, once the queues are locked on it. */
#define SQ_MASK_DEST_ADDR(dest)                                                                    \
    (__builtin_constant_p((uintptr_t)(dest)) ? MEM_AREA_SQ_BASE + (0x03FFFFE0 & (uintptr_t)(dest)) \
                                             : pvrsim_kos_queue_address((uintptr_t)(dest)))
#define SQ_MASK_DEST(dest) ((uint32_t *)SQ_MASK_DEST_ADDR(dest))

/* Aims the queues at `dest` and returns SQ_MASK_DEST(dest). Locks nest up to seven deep. */
uint32_t *sq_lock(void *dest);
void sq_unlock(void);

/* Sends the block of the queue window that holds `src`. */
void sq_flush(void *src);
void sq_wait(void);

/* Sends `n` blocks, not bytes, to a place in the queue window. `src` is aligned to 8. */
void *sq_fast_cpy(void *dest, const void *src, size_t n);

/* These take the lock themselves, count `n` in bytes and return `dest`. `src` is aligned to 4. */
void *sq_cpy(void *dest, const void *src, size_t n);
void *sq_set(void *dest, uint32_t c, size_t n);
void *sq_set16(void *dest, uint32_t c, size_t n);
void *sq_set32(void *dest, uint32_t c, size_t n);
void sq_clr(void *dest, size_t n);

PVRSIM_KOS_END

#endif
