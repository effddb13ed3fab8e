/*
 * Transfers to the chip. A DMA that blocks or has a callback is over, callback included, when the
 * call returns. Any other lands in its time, or at pvr_dma_ready(), a sleep or a scene's finish.
 */
#ifndef __DC_PVR_PVR_DMA_H
#define __DC_PVR_PVR_DMA_H

#include <dc/pvr/pvr_mem.h>

#include <stdbool.h>

PVRSIM_KOS_BEGIN

typedef int32_t pvr_dma_type_t;
enum pvr_dma_type {
    PVR_DMA_VRAM64,
    PVR_DMA_VRAM32,
    PVR_DMA_TA,
    PVR_DMA_YUV,
    PVR_DMA_VRAM32_SB,
    PVR_DMA_VRAM64_SB
};

typedef void (*pvr_dma_callback_t)(void *data);

/*
 * These return 0, or -1 with errno EFAULT if `src` or `count` is not a multiple of 32, or with
 * EINPROGRESS if a transfer is running. `src` stays the caller's, and `callback` may be NULL.
 */
int pvr_dma_transfer(const void *src, uintptr_t dest, size_t count, pvr_dma_type_t type, bool block,
                     pvr_dma_callback_t callback, void *data);
int pvr_txr_load_dma(const void *src, pvr_ptr_t dest, size_t count, bool block,
                     pvr_dma_callback_t callback, void *data);
int pvr_dma_load_ta(const void *src, size_t count, bool block, pvr_dma_callback_t callback,
                    void *data);
int pvr_dma_yuv_conv(const void *src, size_t count, bool block, pvr_dma_callback_t callback,
                     void *data);

bool pvr_dma_ready(void);

/* pvr_init() and pvr_shutdown() call these. Both abandon a running transfer. */
void pvr_dma_init(void);
void pvr_dma_shutdown(void);

/* The same destinations through the store queues, in whole 32-byte blocks. They return `dest`. */
void *pvr_sq_load(void *dest, const void *src, size_t n, pvr_dma_type_t type);
void *pvr_sq_set16(void *dest, uint32_t c, size_t n, pvr_dma_type_t type);
void *pvr_sq_set32(void *dest, uint32_t c, size_t n, pvr_dma_type_t type);

PVRSIM_KOS_END

#endif
