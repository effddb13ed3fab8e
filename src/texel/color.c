#include "texel/color.h"

const char *texel_format_name(enum texel_format format)
{
    static const char *const names[] = { "ARGB1555", "RGB565", "ARGB4444", "YUV422",
                                         "BUMP",     "PAL4",   "PAL8",     "RESERVED" };
    return names[format & 7];
}

const char *texel_palette_format_name(enum texel_palette_format format)
{
    return format == TEXEL_PALETTE_ARGB8888 ? "ARGB8888"
                                            : texel_format_name((enum texel_format)format);
}

static uint32_t widen5(uint32_t field)
{
    field &= 31;
    return field << 3 | field >> 2;
}

static uint32_t widen6(uint32_t field)
{
    field &= 63;
    return field << 2 | field >> 4;
}

uint32_t texel_unpack(enum texel_format format, uint16_t texel)
{
    switch (format) {
    case TEXEL_RGB565:
        return texel_argb(255, widen5(texel >> 11), widen6(texel >> 5), widen5(texel));
    case TEXEL_ARGB4444:
        return 17 * texel_argb(texel >> 12, texel >> 8 & 15, texel >> 4 & 15, texel & 15);
    default:
        return texel_argb(255 * (texel >> 15), widen5(texel >> 10), widen5(texel >> 5),
                          widen5(texel));
    }
}

void texel_unpack_row(enum texel_format format, const void *texels, uint32_t count, uint32_t *argb)
{
    const uint8_t *bytes = texels;
    for (uint32_t i = 0; i < count; i++)
        argb[i] = texel_unpack(format, bytes[2 * i] | bytes[2 * i + 1] << 8);
}

uint16_t texel_pack(enum texel_format format, uint32_t argb)
{
    switch (format) {
    case TEXEL_RGB565:
        return (argb >> 8 & 0xF800) | (argb >> 5 & 0x07E0) | (argb >> 3 & 0x001F);
    case TEXEL_ARGB4444:
        return (argb >> 16 & 0xF000) | (argb >> 12 & 0x0F00) | (argb >> 8 & 0x00F0) |
               (argb >> 4 & 0x000F);
    default:
        return (argb >> 16 & 0x8000) | (argb >> 9 & 0x7C00) | (argb >> 6 & 0x03E0) |
               (argb >> 3 & 0x001F);
    }
}

uint32_t texel_unpack_palette_entry(enum texel_palette_format format, uint32_t entry)
{
    if (format == TEXEL_PALETTE_ARGB8888)
        return entry;
    return texel_unpack((enum texel_format)format, (uint16_t)entry);
}

static uint32_t saturate(int32_t value)
{
    return value < 0 ? 0 : value > 255 ? 255 : (uint32_t)value;
}

/* 11/8 of the signed chroma, each shift flooring separately. */
static int32_t scale_chroma(uint8_t chroma)
{
    int32_t c = chroma - 128;
    return c + (c >> 2) + (c >> 3);
}

uint32_t texel_yuv_to_argb(uint8_t y, uint8_t u, uint8_t v)
{
    int32_t p = scale_chroma(u);
    int32_t q = scale_chroma(v);
    return texel_argb(255, saturate(y + q), saturate(y - (p >> 2) - (q >> 1)),
                      saturate(y + p + (p >> 2)));
}
