#include "texel/color.h"

#include "texel/vector.h"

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

#if TEXEL_VECTORS

static inline void store_eight(uint32_t *argb, texel_u16x8 green_blue, texel_u16x8 alpha_red)
{
    texel_store(argb, TEXEL_LOW_16(green_blue, alpha_red));
    texel_store(argb + 4, TEXEL_HIGH_16(green_blue, alpha_red));
}

static inline texel_u16x8 widen_top_five(texel_u16x8 fields)
{
    return texel_multiply_high(fields, 33 << 3);
}

/* Multiplying by 33, 65 or 17 sets a copy of a field beside it. */
static inline __attribute__((always_inline)) uint32_t
unpack_eights(enum texel_format format, const uint8_t *bytes, uint32_t count, uint32_t *argb)
{
    for (const uint32_t *end = argb + (count & ~7U); argb < end; argb += 8, bytes += 16) {
        texel_u16x8 t = (texel_u16x8)texel_load(bytes);
        if (format == TEXEL_RGB565)
            store_eight(argb,
                        texel_multiply_high(t & 0x7E0, 65 << 7) << 8 | widen_top_five(t << 11),
                        widen_top_five(t & 0xF800) | 0xFF00);
        else if (format == TEXEL_ARGB4444)
            store_eight(argb, ((t << 4 & 0x0F00) | (t & 15)) * 17,
                        ((t >> 4 & 0x0F00) | (t >> 8 & 15)) * 17);
        else
            store_eight(argb, ((t & 0x3E0) * 66 & 0xFF00) | widen_top_five(t << 11),
                        ((texel_u16x8)((texel_i16x8)t >> 15) << 8) |
                            widen_top_five(t << 1 & 0xF800));
    }
    return count & ~7U;
}

#endif

void texel_unpack_row(enum texel_format format, const void *texels, uint32_t count, uint32_t *argb)
{
    const uint8_t *bytes = texels;
    uint32_t i = 0;
#if TEXEL_VECTORS
    i = format == TEXEL_RGB565     ? unpack_eights(TEXEL_RGB565, bytes, count, argb)
        : format == TEXEL_ARGB4444 ? unpack_eights(TEXEL_ARGB4444, bytes, count, argb)
                                   : unpack_eights(TEXEL_ARGB1555, bytes, count, argb);
#endif
    for (; i < count; i++)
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

#if TEXEL_VECTORS

static texel_u16x8 saturate_eight(texel_i16x8 values)
{
    return (texel_u16x8)(((values & (values > 0)) | (values > 255)) & 255);
}

#endif

void texel_yuv_row_to_argb(const uint8_t *bytes, uint32_t count, uint32_t *argb)
{
    uint32_t i = 0;
#if TEXEL_VECTORS
    for (; i + 8 <= count; i += 8) {
        texel_u16x8 texels = (texel_u16x8)texel_load(bytes + 2 * i);
        texel_i16x8 y = (texel_i16x8)(texels >> 8), c = (texel_i16x8)(texels & 255) - 128;
        texel_u32x4 pairs = (texel_u32x4)(c + (c >> 2) + (c >> 3));
        texel_i16x8 p = (texel_i16x8)(pairs << 16 | (pairs & 0xFFFF)),
                    q = (texel_i16x8)(pairs >> 16 | (pairs & 0xFFFF0000));
        store_eight(argb + i,
                    saturate_eight(y - (p >> 2) - (q >> 1)) << 8 | saturate_eight(y + p + (p >> 2)),
                    saturate_eight(y + q) | 0xFF00);
    }
#endif
    for (; i < count; i++)
        argb[i] = texel_yuv_to_argb(bytes[2 * i + 1], bytes[2 * (i & ~1U)], bytes[2 * (i | 1)]);
}
