/* The sound chip's 2 MB of memory. Its processor runs nothing, but KOS's timer in it counts. */
#ifndef __DC_SPU_H
#define __DC_SPU_H

#include <dc/g2bus.h>
#include <dc/memory.h>

PVRSIM_KOS_BEGIN

#define SPU_RAM_BASE 0x00800000

/* Where a program can write it. The calls take this, a console's address, or an offset. */
#define SPU_RAM_UNCACHED_BASE 0x6A800000

typedef void (*spu_dma_callback_t)(void *user);

void spu_memload(uintptr_t to, const void *bytes, size_t size);
#define spu_memload_sq spu_memload
#define spu_memload_dma spu_memload
void spu_memread(void *bytes, uintptr_t from, size_t size);
void spu_memset(uintptr_t to, uint32_t word, size_t size);
#define spu_memset_sq spu_memset

/* It is over, and has called back, on return. -1 with EFAULT unless both ends are aligned to 32. */
int spu_dma_transfer(void *bytes, uintptr_t to, size_t size, int block, spu_dma_callback_t callback,
                     void *user);

/* Starting and stopping the processor does so to the timer. */
void spu_enable(void);
void spu_disable(void);

/* Nothing is heard, so these do nothing. */
void spu_cdda_volume(int left, int right);
void spu_cdda_pan(int left, int right);
void spu_master_mixer(int volume, int stereo);

PVRSIM_KOS_END

#endif
