/* Pixel formats, and the layout in video memory that each upload format gets. */
#include "texel/twiddle.h"
#include "texture/internal.h"

#include <string.h>

#define MIN_LOG2_SIDE 3U
#define CUBE_FACES 6U

static const struct format_facts {
    const char *name;
    uint32_t bytes;
    enum texel_format texel;
} formats[] = {
    [DCTEX_FORMAT_NONE] = { "no known format", 0, TEXEL_RESERVED },
    [DCTEX_FORMAT_R8] = { "R8", 1, TEXEL_PAL8 },
    [DCTEX_FORMAT_RG8] = { "RG8", 2, TEXEL_RESERVED },
    [DCTEX_FORMAT_RGB8] = { "RGB8", 3, TEXEL_RESERVED },
    [DCTEX_FORMAT_RGBA8] = { "RGBA8", 4, TEXEL_RESERVED },
    [DCTEX_FORMAT_RGB565] = { "RGB565", 2, TEXEL_RGB565 },
    [DCTEX_FORMAT_ARGB1555] = { "ARGB1555", 2, TEXEL_ARGB1555 },
    [DCTEX_FORMAT_ARGB4444] = { "ARGB4444", 2, TEXEL_ARGB4444 },
    [DCTEX_FORMAT_YUV422] = { "YUV422", 2, TEXEL_YUV422 },
    [DCTEX_FORMAT_BUMP] = { "BUMP", 2, TEXEL_BUMP },
    [DCTEX_FORMAT_R4] = { "R4", 0, TEXEL_PAL4 },
};

static const struct format_facts *facts(dctex_format format)
{
    return &formats[(uint32_t)format <= DCTEX_FORMAT_R4 ? format : DCTEX_FORMAT_NONE];
}

const char *dct_format_name(dctex_format format)
{
    return facts(format)->name;
}

uint32_t dctex_bytes_per_pixel(dctex_format format)
{
    return facts(format)->bytes;
}

enum texel_format dct_texel_format(dctex_format format)
{
    return facts(format)->texel;
}

dctex_format dct_public_format(enum texel_format format)
{
    uint32_t found = DCTEX_FORMAT_R4;
    while (found > DCTEX_FORMAT_NONE && formats[found].texel != format)
        found--;
    return (dctex_format)found;
}

dctex_result dctex_check_format_support(dctex_format format)
{
    bool uploads = format >= DCTEX_FORMAT_R8 && format <= DCTEX_FORMAT_RGB565;
    return uploads ? DCTEX_OK : DCTEX_ERROR_FORMAT;
}

bool dctex_supports_immutable_storage(void)
{
    return true;
}

bool dctex_supports_texture_readback(void)
{
    return true;
}

uint32_t dct_row_color(const uint8_t *row, dctex_format format, uint32_t x)
{
    if (format == DCTEX_FORMAT_RGB565)
        return texel_unpack(TEXEL_RGB565, row[2 * x] | row[2 * x + 1] << 8);
    if (format == DCTEX_FORMAT_RGB8)
        return texel_argb(255, row[3 * x], row[3 * x + 1], row[3 * x + 2]);
    return texel_argb(row[4 * x + 3], row[4 * x], row[4 * x + 1], row[4 * x + 2]);
}

void dct_copy_texels(void *to, const void *from, size_t count, dctex_format format, bool bgr)
{
    uint32_t size = dctex_bytes_per_pixel(format);
    memmove(to, from, count * size);
    if (!bgr || format == DCTEX_FORMAT_R8 || format == DCTEX_FORMAT_RG8)
        return;
    for (uint8_t *texel = to; count-- > 0; texel += size) {
        uint8_t first = texel[0];
        if (format == DCTEX_FORMAT_RGB565) {
            texel[0] = (first & 0xE0) | texel[1] >> 3;
            texel[1] = (texel[1] & 7) | first << 3;
        } else {
            texel[0] = texel[2];
            texel[2] = first;
        }
    }
}

static uint32_t padded_log2(uint32_t side)
{
    uint32_t log2 = texel_log2(2 * side - 1);
    return log2 < MIN_LOG2_SIDE ? MIN_LOG2_SIDE : log2;
}

uint32_t dct_fewest_slices(dctex_target target)
{
    return target == DCTEX_TARGET_CUBE || target == DCTEX_TARGET_CUBE_ARRAY ? CUBE_FACES : 1;
}

static bool suits_target(dctex_target target, uint32_t slices)
{
    uint32_t fewest = dct_fewest_slices(target);
    bool single = target == DCTEX_TARGET_2D || target == DCTEX_TARGET_CUBE;
    return single ? slices == fewest : slices % fewest == 0;
}

dctex_result dct_check_size(dctex_context *ctx, dctex_target target, uint32_t width,
                            uint32_t height, uint32_t slices)
{
    if (width == 0 || height == 0 || width > DCTEX_MAX_SIDE || height > DCTEX_MAX_SIDE)
        return REFUSE(ctx, DCTEX_ERROR_SIZE,
                      "the size is %" PRIu32 "x%" PRIu32 ", but sides run from 1 to %u", width,
                      height, DCTEX_MAX_SIDE);
    if (slices == 0 || slices > DCTEX_MAX_SLICES || !suits_target(target, slices))
        return REFUSE(ctx, DCTEX_ERROR_SIZE,
                      "%" PRIu32 " slices do not suit the target: 2D has one, each cube six, and "
                      "none more than %u",
                      slices, DCTEX_MAX_SLICES);
    return DCTEX_OK;
}

dctex_result dct_shape_of_rows(const dctex_texture *texture, dctex_format format, uint32_t width,
                               uint32_t height, uint32_t slices, struct shape *shape)
{
    if (dctex_check_format_support(format) != DCTEX_OK)
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT,
                      "uploads are R8, RG8, RGB8, RGBA8 or RGB565, and this is %s",
                      dct_format_name(format));
    TRY(dct_check_size(texture->ctx, texture->target, width, height, slices));

    enum texel_format own = dct_texel_format(format);
    *shape = (struct shape){
        .format = format,
        .width = width,
        .height = height,
        .slice_count = slices,
        .layout = { .format = own == TEXEL_RESERVED ? texture->narrow_format : own,
                    .log2_width = padded_log2(width),
                    .log2_height = padded_log2(height),
                    .linear = format == DCTEX_FORMAT_RGB565,
                    .pitch = 1U << padded_log2(width) },
    };
    shape->vram_bytes = texel_storage_bytes(&shape->layout);
    return DCTEX_OK;
}

struct shape dct_baked_shape(const dctex_texture *texture)
{
    struct shape baked = texture->shape;
    baked.layout = (struct texel_layout){ .format = texture->narrow_format,
                                          .log2_width = baked.layout.log2_width,
                                          .log2_height = baked.layout.log2_height };
    baked.vram_bytes = texel_storage_bytes(&baked.layout);
    baked.codebook_gap = 0;
    return baked;
}

uint32_t dct_format_word(const struct texel_layout *layout)
{
    static const uint32_t words[] = {
        [TEXEL_ARGB1555] = PVR_TXRFMT_ARGB1555, [TEXEL_RGB565] = PVR_TXRFMT_RGB565,
        [TEXEL_ARGB4444] = PVR_TXRFMT_ARGB4444, [TEXEL_YUV422] = PVR_TXRFMT_YUV422,
        [TEXEL_BUMP] = PVR_TXRFMT_BUMP,         [TEXEL_PAL4] = PVR_TXRFMT_PAL4BPP,
        [TEXEL_PAL8] = PVR_TXRFMT_PAL8BPP,
    };
    return words[layout->format] | (layout->linear ? PVR_TXRFMT_NONTWIDDLED : 0) |
           (layout->vq ? PVR_TXRFMT_VQ_ENABLE : 0);
}
