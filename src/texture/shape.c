#include "texture/shape.h"

#include "texel/tcw.h"
#include "texture/error.h"

#include <string.h>

#define CUBE_FACES 6U
#define QUEUE_BYTES 32U
#define RENDER_TILE_SIDE 32U

/* Each level of 16-bit texels from 4x4 up starts this far short of a store queue's boundary. */
#define MIP_ALIGNMENT_BYTES 16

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

static uint32_t round_up(uint32_t value, uint32_t step)
{
    return (value + step - 1) / step * step;
}

struct shape dct_lay_out(const dctex_texture *texture, struct shape rows, bool as_target)
{
    enum texel_format own = as_target ? TEXEL_RGB565 : dct_texel_format(rows.format);
    bool mipmapped = texture->mipmaps && !as_target && !dct_has_indices(&rows);
    uint32_t longer = rows.width > rows.height ? rows.width : rows.height;
    rows.layout = (struct texel_layout){
        .format = own == TEXEL_RESERVED ? texture->narrow_format : own,
        .log2_width = texel_padded_log2(mipmapped ? longer : rows.width),
        .log2_height = texel_padded_log2(mipmapped ? longer : rows.height),
        .linear = own == TEXEL_RGB565 && !mipmapped,
        .mipmapped = mipmapped,
    };
    rows.layout.pitch = 1U << rows.layout.log2_width;
    rows.ready_made = false;
    rows.base_offset = mipmapped ? MIP_ALIGNMENT_BYTES : 0;
    uint32_t rendered_rows =
        DCTEX_SIZED_TARGETS ? rows.height : round_up(rows.height, RENDER_TILE_SIDE);
    rows.vram_bytes = as_target ? round_up(2 * rows.layout.pitch * rendered_rows, QUEUE_BYTES)
                                : (uint32_t)rows.base_offset + texel_storage_bytes(&rows.layout);
    return rows;
}

bool dct_same_layout(const struct shape *a, const struct shape *b)
{
    return texel_tcw(&a->layout) == texel_tcw(&b->layout) && a->vram_bytes == b->vram_bytes;
}

dctex_result dct_shape_of_rows(const dctex_texture *texture, dctex_format format, uint32_t width,
                               uint32_t height, uint32_t slices, struct shape *shape)
{
    if (dctex_check_format_support(format) != DCTEX_OK)
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT,
                      "uploads are R8, RG8, RGB8, RGBA8 or RGB565, and this is %s",
                      dct_format_name(format));
    TRY(dct_check_size(texture->ctx, texture->target, width, height, slices));
    struct shape rows = {
        .format = format, .width = width, .height = height, .slice_count = slices
    };
    *shape = dct_lay_out(texture, rows, texture->is_target);
    return DCTEX_OK;
}

struct shape dct_baked_shape(const dctex_texture *texture)
{
    struct shape baked = texture->shape;
    baked.layout = (struct texel_layout){ .format = texture->narrow_format,
                                          .log2_width = baked.layout.log2_width,
                                          .log2_height = baked.layout.log2_height };
    baked.vram_bytes = texel_storage_bytes(&baked.layout);
    baked.base_offset = 0;
    return baked;
}

uint32_t dct_format_word(const struct texel_layout *layout)
{
    return texel_tcw(layout) & ~(1U << TCW_MIP_SHIFT); /* KOS takes that apart */
}
