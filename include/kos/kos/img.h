/* An image in main memory, as the loaders return it and pvr_txr_load_kimg() takes it. */
#ifndef __KOS_IMG_H
#define __KOS_IMG_H

#include <arch/types.h>
#include <kos/cdefs.h>

#include <stdint.h>

PVRSIM_KOS_BEGIN

typedef struct kos_img {
    void *data;
    uint32_t w, h;
    uint32_t fmt;
    uint32_t byte_count;
} kos_img_t;

/* The low half of `fmt` holds the values below, and the high half PVR_TXRLOAD_ flags. */
#define KOS_IMG_FMT(low, high) ((0xFFFF & (low)) | (0xFFFFU & (high)) << 16)
#define KOS_IMG_FMT_I(fmt) (0xFFFF & (fmt))
#define KOS_IMG_FMT_D(fmt) (0xFFFF & (fmt) >> 16)

#define KOS_IMG_FMT_NONE 0
#define KOS_IMG_FMT_RGB888 1
#define KOS_IMG_FMT_ARGB8888 2
#define KOS_IMG_FMT_RGB565 3
#define KOS_IMG_FMT_ARGB4444 4
#define KOS_IMG_FMT_ARGB1555 5
#define KOS_IMG_FMT_PAL4BPP 6
#define KOS_IMG_FMT_PAL8BPP 7
#define KOS_IMG_FMT_YUV422 8
#define KOS_IMG_FMT_BGR565 9
#define KOS_IMG_FMT_RGBA8888 16
#define KOS_IMG_FMT_MASK 0xFF

#define KOS_IMG_INVERTED_X 0x100
#define KOS_IMG_INVERTED_Y 0x200
#define KOS_IMG_NOT_OWNER 0x400

/* Frees `data` unless the image is KOS_IMG_NOT_OWNER, and then `img` itself if asked. */
void kos_img_free(kos_img_t *img, int struct_also);

PVRSIM_KOS_END

#endif
