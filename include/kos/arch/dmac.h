/*
 * The processor's own DMA channels, between main memory and VRAM. A transfer is over on return,
 * and its callback runs as an interrupt. For the TA and the YUV converter, use <dc/pvr.h>.
 */
#ifndef __ARCH_DMAC_H
#define __ARCH_DMAC_H

#include <kos/cdefs.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

typedef enum dma_channel {
    DMA_CHANNEL_0,
    DMA_CHANNEL_1,
    DMA_CHANNEL_2,
    DMA_CHANNEL_3
} dma_channel_t;

/* Those that wait for a device's request are left out. */
typedef enum dma_request {
    DMA_REQUEST_AUTO_MEM_TO_MEM = 4,
    DMA_REQUEST_AUTO_MEM_TO_DEV,
    DMA_REQUEST_AUTO_DEV_TO_MEM
} dma_request_t;

typedef enum dma_unitsize {
    DMA_UNITSIZE_64BIT,
    DMA_UNITSIZE_8BIT,
    DMA_UNITSIZE_16BIT,
    DMA_UNITSIZE_32BIT,
    DMA_UNITSIZE_32BYTE
} dma_unitsize_t;

typedef enum dma_addrmode {
    DMA_ADDRMODE_FIXED,
    DMA_ADDRMODE_INCREMENT,
    DMA_ADDRMODE_DECREMENT
} dma_addrmode_t;

typedef enum dma_transmitmode {
    DMA_TRANSMITMODE_CYCLE_STEAL,
    DMA_TRANSMITMODE_BURST
} dma_transmitmode_t;

typedef void (*dma_callback_t)(void *data);

typedef struct dma_config {
    dma_channel_t channel;
    dma_request_t request;
    dma_unitsize_t unit_size;
    dma_addrmode_t src_mode, dst_mode;
    dma_transmitmode_t transmit_mode;
    dma_callback_t callback;
} dma_config_t;

/* It holds a pointer, so it is wider here. */
typedef uintptr_t dma_addr_t;

dma_addr_t hw_to_dma_addr(uintptr_t address);
dma_addr_t dma_map_src(const void *bytes, size_t size);
dma_addr_t dma_map_dst(void *bytes, size_t size);

/* -1, with EFAULT, unless both addresses and the size are multiples of the unit. */
int dma_transfer(const dma_config_t *config, dma_addr_t to, dma_addr_t from, size_t size,
                 void *data);

void dma_wait_complete(dma_channel_t channel);
bool dma_is_running(dma_channel_t channel);

PVRSIM_KOS_END

#endif
