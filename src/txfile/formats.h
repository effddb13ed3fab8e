/* Facts about the containers that the readers and the writers share. */
#ifndef TXFILE_FORMATS_H
#define TXFILE_FORMATS_H

#include "txfile/txfile.h"

#define SEGA_CHUNK_HEADER_BYTES 8U
#define GBIX_BYTES 16U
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

/* Below the bits that it shares with the texture control word, a type word has these. */
#define DT_TYPE_PARTIAL 0x800U /* only the true rows are stored */
#define DT_TYPE_STRIDE 0x7C0U
#define DT_TYPE_SIDES 0x3FU
#define DTEX_TYPE_STRIDE 0x1FU

/* The width in steps of 32, then each padded side as the polygon header has it. */
static inline uint32_t dt_size_bits(const struct txfile_texture *texture)
{
    const struct texel_layout *layout = &texture->layout;
    return ((layout->linear ? layout->pitch : texture->width) / 32 << 6 & DT_TYPE_STRIDE) |
           (((layout->log2_width - 3) << 3 | (layout->log2_height - 3)) & DT_TYPE_SIDES);
}

/*
 * pvrsim's own marks, in bytes that other loaders skip. A padded picture's size is two words of 16
 * bits, each a tag plus a side less one. It goes in the reserved part of a .dt or .kmg header, in
 * the filler of a .pvr's GBIX chunk, and after the payload of a .tex.
 */
#define SIZE_MARK_BYTES 4U
#define SIZE_MARK_TAG 0xB400U
#define DT_SIZE_MARK 20U
#define KMG_SIZE_MARK 60U
#define GBIX_SIZE_MARK 12U
#define DT_SHARED_MARK 24U
#define SHARED_MARK_MAGIC "SPAL"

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
