/* From a file's data to the image in video memory. */
#include "texel/twiddle.h"
#include "txfile/formats.h"

#include <string.h>

#define MACROBLOCK_BYTES 384U

static void expand_runs(const struct txfile_texture *texture, uint8_t *out, uint32_t size)
{
    uint32_t unit = texel_format_bits(texture->layout.format) == 16 ? 2 : 1;
    uint32_t written = 0;
    for (const uint8_t *run = texture->data; written < size; run += unit + 1)
        for (uint32_t i = 0; i < unit * (run[unit] + 1U) && written < size; i++)
            out[written++] = run[i % unit];
}

/* Data that lacks part of its mip padding still ends where the image does. */
static void copy_to_end(const struct txfile_texture *texture, uint8_t *out)
{
    uint32_t omitted = texture->vram_bytes - texture->data_size;
    if (texture->run_length)
        omitted = texture->storage == TXFILE_STORED_SHORT_PADDING ? PVR_OMITTED_PADDING : 0;
    memset(out, 0, omitted);
    if (texture->run_length)
        expand_runs(texture, out + omitted, texture->vram_bytes - omitted);
    else
        memcpy(out + omitted, texture->data, texture->data_size);
}

static void renumber_codes(const struct txfile_texture *texture, uint8_t *out)
{
    for (uint32_t i = 8 * texture->codebook_entries; i < texture->vram_bytes; i++)
        out[i] = (uint8_t)(out[i] + 256 - texture->codebook_entries);
}

static void make_opaque(const struct txfile_texture *texture, uint8_t *out)
{
    uint32_t end = texture->layout.vq ? 8 * texture->codebook_entries : texture->vram_bytes;
    for (uint32_t i = 1; i < end; i += 2)
        out[i] |= 0x80;
}

static void twiddle_levels(const struct txfile_texture *texture, uint8_t *out)
{
    const struct texel_layout *layout = &texture->layout;
    uint32_t bits = texel_format_bits(layout->format);
    uint32_t omitted = texture->vram_bytes - texture->data_size;
    memset(out, 0, texture->vram_bytes);
    for (uint32_t level = 0; level < texel_level_count(layout); level++) {
        uint32_t offset = texel_number(layout, level, 0, 0) * bits / 8;
        uint32_t width = texel_level_width(layout, level);
        texel_twiddle_image(out + offset, texture->data + (offset - omitted), width * bits / 8,
                            width, texel_level_height(layout, level), bits);
    }
}

/* A macroblock is 8x8 of U, 8x8 of V, then four 8x8 tiles of Y. */
static uint32_t yuv420_texel(const struct txfile_texture *texture, uint32_t x, uint32_t y)
{
    const uint8_t *block =
        texture->data + (y / 16 * (texture->width / 16) + x / 16) * MACROBLOCK_BYTES;
    uint32_t chroma = block[x % 2 * 64 + y % 16 / 2 * 8 + x % 16 / 2];
    uint32_t luma = block[128 + (y / 8 % 2 * 2 + x / 8 % 2) * 64 + y % 8 * 8 + x % 8];
    return luma << 8 | chroma;
}

uint32_t txfile_bitmap_color(const struct txfile_texture *texture, uint32_t x, uint32_t y)
{
    uint32_t rgba = load32(texture->data + 4 * (y * texture->width + x));
    return rgba >> 8 | rgba << 24;
}

static uint32_t row_texel(const struct txfile_texture *texture, uint32_t x, uint32_t y)
{
    if (texture->storage == TXFILE_STORED_YUV420)
        return yuv420_texel(texture, x, y);
    if (texture->storage == TXFILE_STORED_RGBA8888)
        return texel_pack(TEXEL_ARGB4444, txfile_bitmap_color(texture, x, y));
    return load16(texture->data + 2 * (y * texture->width + x));
}

/* The padding repeats the edge, so that filtering finds nothing foreign there. */
static void convert_rows(const struct txfile_texture *texture, uint8_t *out)
{
    uint32_t last = texture->width - 1;
    bool paired = texture->layout.format == TEXEL_YUV422 && last > 0;
    for (uint32_t y = 0; y < texture->height; y++) {
        for (uint32_t x = 0; x < texture->layout.pitch; x++, out += 2) {
            uint32_t edge = paired ? last - ((x ^ last) & 1) : last;
            store16(out, row_texel(texture, x <= last ? x : edge, y));
        }
    }
}

void txfile_unpack(const struct txfile_texture *texture, void *unpacked)
{
    switch (texture->storage) {
    case TXFILE_STORED_AS_IS:
    case TXFILE_STORED_SHORT_PADDING:
        copy_to_end(texture, unpacked);
        break;
    case TXFILE_STORED_CODES_FROM_ZERO:
        copy_to_end(texture, unpacked);
        renumber_codes(texture, unpacked);
        break;
    case TXFILE_STORED_RGB555:
        copy_to_end(texture, unpacked);
        make_opaque(texture, unpacked);
        if (texture->layout.vq)
            renumber_codes(texture, unpacked);
        break;
    case TXFILE_STORED_UNTWIDDLED:
        twiddle_levels(texture, unpacked);
        break;
    case TXFILE_STORED_NARROW_ROWS:
    case TXFILE_STORED_RGBA8888:
    case TXFILE_STORED_YUV420:
        convert_rows(texture, unpacked);
        break;
    }
}

struct texel_image txfile_image(const struct txfile_texture *texture, const void *unpacked)
{
    return (struct texel_image){
        .layout = texture->layout,
        .memory = unpacked,
        .memory_size = texture->vram_bytes,
        .base = 0U - txfile_codebook_gap(texture),
    };
}

uint32_t txfile_check_indices(const struct txfile_texture *texture, const void *unpacked,
                              uint32_t palette_count)
{
    const struct texel_layout *layout = &texture->layout;
    const uint8_t *bytes = unpacked;
    uint32_t oddities = 0;
    if (txfile_codebook_gap(texture))
        for (uint32_t i = 8 * texture->codebook_entries; i < texture->vram_bytes; i++)
            if (bytes[i] < 256 - texture->codebook_entries)
                oddities |= 1U << TXFILE_ODD_CODE_RANGE;

    if (texel_is_paletted(layout->format) && palette_count > 0 &&
        palette_count < 1U << texel_format_bits(layout->format)) {
        struct texel_image image = txfile_image(texture, unpacked);
        uint32_t end = texel_count(layout);
        for (uint32_t number = layout->mipmapped ? texel_level_first(0) : 0; number < end; number++)
            if (texel_read(&image, number) >= palette_count)
                return oddities | 1U << TXFILE_ODD_PALETTE_RANGE;
    }
    return oddities;
}
