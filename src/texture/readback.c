/* Video memory is only reliable in words, and slow, so the latest one is kept. */
#include "texture/readback.h"

#include "texture/shape.h"

#include <dc/sq.h>

/* `offset` counts from the texture's address. A short codebook's missing entries read as zero. */
static uint32_t read_from(struct texel_reader *reader, uint32_t offset)
{
    offset += (uint32_t)reader->shape->base_offset;
    if ((int32_t)offset < 0)
        return 0;
    if (reader->cached_end != offset / 4 + 1) {
        reader->cached_end = offset / 4 + 1;
        reader->cached_word = reader->words[offset / 4];
    }
    return reader->cached_word >> offset % 4 * 8;
}

static uint16_t read_texel(struct texel_reader *reader, uint32_t level, uint32_t x, uint32_t y)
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
    uint16_t texel = read_texel(reader, level, x, y);
    if (texel_format_bits(layout->format) < 16)
        return colors[texel];
    if (layout->format != TEXEL_YUV422)
        return texel_unpack(layout->format, texel);
    /* A level of one texel has no pair to share chroma with, and holds RGB565. */
    if (texel_level_width(layout, level) == 1)
        return texel_unpack(TEXEL_RGB565, texel);
    uint16_t other = read_texel(reader, level, x ^ 1, y);
    return texel_yuv_to_argb(texel >> 8, (x & 1 ? other : texel) & 255,
                             (x & 1 ? texel : other) & 255);
}

void dct_read_rect(struct texel_reader reader, uint32_t level, struct texel_rect rect,
                   dctex_format format, const uint32_t *colors, uint8_t *out)
{
    bool as_color = format == DCTEX_FORMAT_RGBA8 || format == DCTEX_FORMAT_RGB8;
    uint32_t size = dctex_bytes_per_pixel(format);
    for (uint32_t y = rect.y; y < rect.y + rect.height; y++) {
        for (uint32_t x = rect.x; x < rect.x + rect.width; x++) {
            uint8_t bytes[4] = { 0 };
            if (as_color) {
                dct_put_rgba8(bytes, read_color(&reader, level, x, y, colors));
            } else {
                uint16_t texel = read_texel(&reader, level, x, y);
                bytes[0] = texel;
                bytes[1] = texel >> 8;
            }
            for (uint32_t i = 0; i < size; i++)
                *out++ = bytes[i];
        }
    }
}

struct texel_reader dct_store_reader(const struct store *store, const struct shape *shape)
{
    sq_wait();
    return (struct texel_reader){ .words = store->vram, .shape = shape };
}
