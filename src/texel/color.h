/* Pixel formats, and conversion to and from ARGB8888 words. */
#ifndef TEXEL_COLOR_H
#define TEXEL_COLOR_H

#include <stdbool.h>
#include <stdint.h>

/* The values of the texture control word's format field. */
enum texel_format {
    TEXEL_ARGB1555,
    TEXEL_RGB565,
    TEXEL_ARGB4444,
    TEXEL_YUV422,
    TEXEL_BUMP,
    TEXEL_PAL4,
    TEXEL_PAL8,
    TEXEL_RESERVED,
};

/* The values of PAL_RAM_CTRL. */
enum texel_palette_format {
    TEXEL_PALETTE_ARGB1555,
    TEXEL_PALETTE_RGB565,
    TEXEL_PALETTE_ARGB4444,
    TEXEL_PALETTE_ARGB8888,
};

/* Such as "RGB565" or "PAL4". */
const char *texel_format_name(enum texel_format format);
const char *texel_palette_format_name(enum texel_palette_format format);

static inline bool texel_is_paletted(enum texel_format format)
{
    return format == TEXEL_PAL4 || format == TEXEL_PAL8;
}

static inline uint32_t texel_format_bits(enum texel_format format)
{
    return format == TEXEL_PAL4 ? 4 : format == TEXEL_PAL8 ? 8 : 16;
}

static inline uint32_t texel_argb(uint32_t a, uint32_t r, uint32_t g, uint32_t b)
{
    return a << 24 | r << 16 | g << 8 | b;
}

/* Widens an RGB texel by repeating each field's top bits. Any other format reads as ARGB1555. */
uint32_t texel_unpack(enum texel_format format, uint16_t texel);

/* The same for `count` little-endian texels, which need no alignment. */
void texel_unpack_row(enum texel_format format, const void *texels, uint32_t count, uint32_t *argb);

/* The bits of a widened texel that were stored; those of a one-bit or absent alpha all count. */
static inline uint32_t texel_stored_bits(enum texel_format format)
{
    return format == TEXEL_RGB565 ? 0xFFF8FCF8 : format == TEXEL_ARGB4444 ? 0xF0F0F0F0 : 0xFFF8F8F8;
}

/* Narrows to one of the three RGB formats by truncation. */
uint16_t texel_pack(enum texel_format format, uint32_t argb);

uint32_t texel_unpack_palette_entry(enum texel_palette_format format, uint32_t entry);

/* Whether it needs more than 16 bits. A 16-bit colour may have gone through a signed type. */
static inline bool texel_entry_is_wide(uint32_t entry)
{
    return entry > UINT16_MAX && entry < 0xFFFF8000U;
}

/* The chip's own shift-and-add conversion. Y is full range. */
uint32_t texel_yuv_to_argb(uint8_t y, uint8_t u, uint8_t v);

/* Pixels stored as U, Y, V, Y. An odd count still reads its last pair whole. */
void texel_yuv_row_to_argb(const uint8_t *bytes, uint32_t count, uint32_t *argb);

#endif
