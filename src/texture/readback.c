/* Reading texels out of a store. Video memory is only reliable in words, and slow, so one is kept.
 */
#include "texture/internal.h"

/* `offset` counts from the texture's address. A short codebook's missing entries read as zero. */
static uint32_t read_from(struct texel_reader *reader, uint32_t offset)
{
    if (offset < reader->shape->codebook_gap)
        return 0;
    offset -= reader->shape->codebook_gap;
    if (reader->cached_end != offset / 4 + 1) {
        reader->cached_end = offset / 4 + 1;
        reader->cached_word = reader->words[offset / 4];
    }
    return reader->cached_word >> offset % 4 * 8;
}

uint16_t dct_read_texel(struct texel_reader *reader, uint32_t level, uint32_t x, uint32_t y)
{
    const struct texel_layout *layout = &reader->shape->layout;
    uint32_t bits = texel_format_bits(layout->format);
    uint32_t bit = texel_number(layout, level, x, y) * bits;
    if (layout->vq)
        bit = (read_from(reader, TEXEL_CODEBOOK_BYTES + bit / 64) & 255) * 64 + bit % 64;
    return read_from(reader, bit / 8) >> bit % 8 & ((1U << bits) - 1);
}

static uint32_t read_color(struct texel_reader *reader, uint32_t level, uint32_t x, uint32_t y,
                           const uint32_t *colors)
{
    const struct texel_layout *layout = &reader->shape->layout;
    uint16_t texel = dct_read_texel(reader, level, x, y);
    if (texel_format_bits(layout->format) < 16)
        return colors[texel];
    if (layout->format != TEXEL_YUV422)
        return texel_unpack(layout->format, texel);
    /* A level of one texel has no pair to share chroma with, and holds RGB565. */
    if (texel_level_width(layout, level) == 1)
        return texel_unpack(TEXEL_RGB565, texel);
    uint16_t other = dct_read_texel(reader, level, x ^ 1, y);
    return texel_yuv_to_argb(texel >> 8, (x & 1 ? other : texel) & 255,
                             (x & 1 ? texel : other) & 255);
}

void dct_read_area(const struct store *store, const struct shape *shape, uint32_t level,
                   struct area area, bool as_rgba8, const uint32_t *colors, uint8_t *out)
{
    struct texel_reader reader = { .words = store->vram, .shape = shape };
    bool wide = texel_format_bits(shape->layout.format) == 16;
    for (uint32_t y = area.y; y < area.y + area.height; y++) {
        for (uint32_t x = area.x; x < area.x + area.width; x++) {
            if (as_rgba8) {
                dct_put_rgba8(out, read_color(&reader, level, x, y, colors));
                out += 4;
            } else {
                uint16_t texel = dct_read_texel(&reader, level, x, y);
                *out++ = texel;
                if (wide)
                    *out++ = texel >> 8;
            }
        }
    }
}
