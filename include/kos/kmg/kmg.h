/* KOS's own texture files. */
#ifndef __KMG_KMG_H
#define __KMG_KMG_H

#include <arch/types.h>
#include <kos/cdefs.h>
#include <kos/img.h>

PVRSIM_KOS_BEGIN

#define KMG_MAGIC 0x00474d4b
#define KMG_VERSION 1
#define KMG_PLAT_DC 1

#define KMG_DCFMT_4BPP_PAL 0x01
#define KMG_DCFMT_8BPP_PAL 0x02
#define KMG_DCFMT_RGB565 0x03
#define KMG_DCFMT_ARGB4444 0x04
#define KMG_DCFMT_ARGB1555 0x05
#define KMG_DCFMT_YUV422 0x06
#define KMG_DCFMT_BUMP 0x07
#define KMG_DCFMT_MASK 0xff
#define KMG_DCFMT_VQ 0x0100
#define KMG_DCFMT_TWIDDLED 0x0200
#define KMG_DCFMT_MIPMAP 0x0400

typedef struct kmg_header {
    uint32_t magic, version, platform, format;
    uint32_t width, height, byte_count;
    uint8_t padding[36];
} kmg_header_t;

/*
 * The bytes as stored, their count rounded up to 32. As in KOS, paletted files are refused, and one
 * on a romdisk is not copied, so DMA may not be able to take it. Returns 0, or logs the cause and
 * returns less. Release the image with kos_img_free().
 */
int kmg_to_img(const char *path, kos_img_t *image);

PVRSIM_KOS_END

#endif
