/* Facts about the containers that the readers and the writers share. */
#ifndef TXFILE_FORMATS_H
#define TXFILE_FORMATS_H

#include "txfile/txfile.h"

#define PVR_HEADER_BYTES 16U
#define PVP_HEADER_BYTES 16U
#define DPAL_HEADER_BYTES 8U
#define DT_HEADER_BYTES 32U
#define DTEX_HEADER_BYTES 16U
#define KMG_HEADER_BYTES 64U

/* What PVRT_TWIDDLED_MIP leaves out of the six bytes that precede a 16-bit mip chain. */
#define PVR_OMITTED_PADDING 4U

enum pvrt_layout {
    PVRT_TWIDDLED = 0x01,
    PVRT_TWIDDLED_MIP,
    PVRT_VQ,
    PVRT_VQ_MIP,
    PVRT_PAL4,
    PVRT_PAL4_MIP,
    PVRT_PAL8,
    PVRT_PAL8_MIP,
    PVRT_LINEAR,
    PVRT_LINEAR_MIP,
    PVRT_STRIDE,
    PVRT_STRIDE_MIP,
    PVRT_TWIDDLED_RECTANGLE,
    PVRT_BITMAP,
    PVRT_BITMAP_MIP,
    PVRT_SMALL_VQ,
    PVRT_SMALL_VQ_MIP,
    PVRT_TWIDDLED_MIP_PADDED,
};

/* In a .pvp, and as the pixel code of a texture that uses one. */
#define PVP_FORMAT_ARGB8888 6U

/* A small VQ .pvr does not store its codebook's length. */
static inline uint32_t pvrt_small_codebook_entries(uint32_t width, bool mipmapped)
{
    if (width <= 16)
        return 16;
    if (width <= 32)
        return mipmapped ? 64 : 32;
    return width <= 64 && !mipmapped ? 128 : 256;
}

/* The type word of .dt and .tex files starts as the texture control word does. */
#define TYPE_MIPMAPPED (UINT32_C(1) << 31)
#define TYPE_VQ (UINT32_C(1) << 30)
#define TYPE_FORMAT_SHIFT 27
#define TYPE_LINEAR (UINT32_C(1) << 26)
#define TYPE_STRIDE (UINT32_C(1) << 25)
#define DT_TYPE_PARTIAL (UINT32_C(1) << 11)
#define DT_TYPE_STRIDE_SHIFT 6

#define KMG_VERSION 1U
#define KMG_PLATFORM_DREAMCAST 1U
#define KMG_VQ 0x100U
#define KMG_TWIDDLED 0x200U
#define KMG_MIPMAPPED 0x400U

static inline uint32_t kmg_format_code(enum texel_format format)
{
    static const uint8_t codes[8] = {
        [TEXEL_PAL4] = 1,     [TEXEL_PAL8] = 2,   [TEXEL_RGB565] = 3, [TEXEL_ARGB4444] = 4,
        [TEXEL_ARGB1555] = 5, [TEXEL_YUV422] = 6, [TEXEL_BUMP] = 7,
    };
    return codes[format];
}

static inline uint32_t load16(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t load32(const uint8_t *bytes)
{
    return load16(bytes) | load16(bytes + 2) << 16;
}

static inline void store16(uint8_t *bytes, uint32_t value)
{
    bytes[0] = value & 255;
    bytes[1] = value >> 8 & 255;
}

static inline void store32(uint8_t *bytes, uint32_t value)
{
    store16(bytes, value);
    store16(bytes + 2, value >> 16);
}

static inline uint32_t round_up(uint32_t value, uint32_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static inline bool is_power_of_two(uint32_t value)
{
    return value && !(value & (value - 1));
}

#endif
