/* Texture uploads. Sources stay the caller's. */
#ifndef __DC_PVR_PVR_TEXTURE_H
#define __DC_PVR_PVR_TEXTURE_H

#include <dc/pvr/pvr_mem.h>
#include <kos/img.h>

PVRSIM_KOS_BEGIN

/* Copies through the store queues. A last block of fewer than 29 bytes is lost, as under KOS. */
void pvr_txr_load(const void *src, pvr_ptr_t dst, size_t count);

#define PVR_TXRLOAD_4BPP 1
#define PVR_TXRLOAD_8BPP 2
#define PVR_TXRLOAD_16BPP 3
#define PVR_TXRLOAD_FMT_MASK 0xF
#define PVR_TXRLOAD_VQ_LOAD 0x10 /* KOS has no encoder, and asserts */
#define PVR_TXRLOAD_INVERT_Y 0x20

/* Always twiddles. Of the flags, only the depth and INVERT_Y count. */
void pvr_txr_load_ex(const void *src, pvr_ptr_t dst, uint32_t w, uint32_t h, uint32_t flags);

/* Data with one of these flags is copied as it is, by memcpy unless SQ or DMA is asked for. */
#define PVR_TXRLOAD_FMT_VQ 0x40
#define PVR_TXRLOAD_FMT_TWIDDLED 0x80
#define PVR_TXRLOAD_FMT_NOTWIDDLE 0x80

#define PVR_TXRLOAD_SQ 0x2000
#define PVR_TXRLOAD_NONBLOCK 0x4000 /* KOS has this backwards: it makes the DMA block */
#define PVR_TXRLOAD_DMA 0x8000

/* Takes 16-bit RGB and paletted images, with sides that are powers of two from 8 to 1024. */
void pvr_txr_load_kimg(const kos_img_t *img, pvr_ptr_t dst, uint32_t flags);

/* The one row length of all stride textures in a scene: a multiple of 32 from 32 to 992 texels. */
void pvr_txr_set_stride(size_t texture_width);
size_t pvr_txr_get_stride(void);

PVRSIM_KOS_END

#endif
