/* One texture of a document, as pictures and as KOS sees it. */
#include "txfile/bump.h"
#include "txfile/document.h"

#include <stdio.h>
#include <stdlib.h>

static void set_colors(struct txfile_view *view, const struct txfile_document *document)
{
    const struct txfile_texture *texture = &view->texture;
    struct txfile_palette palette = document->palette;
    struct txfile_palette embedded;
    bool found = document->has_palette;
    if (texture->palette_chunk && !document->palette_named &&
        txfile_parse_palette(&embedded, texture->palette_chunk, texture->palette_chunk_size,
                             NULL)) {
        palette = embedded;
        found = view->palette_embedded = true;
    }
    uint32_t indices = 1U << texel_format_bits(texture->layout.format);
    for (uint32_t i = 0; i < indices; i++) {
        uint32_t grey = 255 / (indices - 1) * i;
        view->colors[i] =
            found ? txfile_palette_color(&palette, i) : texel_argb(255, grey, grey, grey);
    }
    if (found) {
        view->color_count = palette.count < indices ? palette.count : indices;
        view->palette_format = palette.format;
    }
}

bool txfile_view_open(struct txfile_view *view, const struct txfile_document *document,
                      uint32_t entry, struct failure *failure)
{
    *view = (struct txfile_view){ 0 };
    if (document->member_count == 0)
        return FAIL(failure, "%s: a palette, not a texture", document->path);
    if (entry >= document->member_count)
        return FAIL(failure, "%s: there is no entry %u; entries count from 0, and the last is %u",
                    document->path, entry, document->member_count - 1);
    const struct txfile_member *member = &document->members[entry];
    if (!member->readable)
        return FAIL(failure, "%s: entry %u: %s", document->path, entry, member->error.message);

    view->texture = member->texture;
    view->unpacked = malloc(view->texture.vram_bytes);
    if (!view->unpacked)
        return FAIL(failure, "%s: out of memory", document->path);
    txfile_unpack(&view->texture, view->unpacked);
    if (texel_is_paletted(view->texture.layout.format))
        set_colors(view, document);
    view->texture.oddities |=
        txfile_check_indices(&view->texture, view->unpacked, view->color_count);
    return true;
}

void txfile_view_close(struct txfile_view *view)
{
    free(view->unpacked);
    view->unpacked = NULL;
}

static void show_as_normals(struct picture *picture)
{
    struct bump_angles angles;
    bump_angles_init(&angles);
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        picture->argb[i] = bump_to_normal(&angles, picture->argb[i] & 0xFFFF);
}

/* `scaled` is 32 times the value. */
static uint32_t yuv_channel(int32_t scaled)
{
    return scaled < 0 ? 0 : scaled >= 255 * 32 ? 255 : (uint32_t)(scaled + 16) / 32;
}

static void decode_yuv_by_formula(const struct texel_image *image, uint32_t level,
                                  struct picture *picture)
{
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            uint16_t pair[2] = { texel_read(image, texel_number(&image->layout, level, x & ~1U, y)),
                                 texel_read(image, texel_number(&image->layout, level, x | 1, y)) };
            int32_t luma = 32 * (pair[x % 2] >> 8);
            int32_t u = (pair[0] & 255) - 128, v = (pair[1] & 255) - 128;
            picture->argb[y * picture->width + x] =
                texel_argb(255, yuv_channel(luma + 44 * v), yuv_channel(luma - 11 * u - 22 * v),
                           yuv_channel(luma + 55 * u));
        }
    }
}

bool txfile_decode_image(const struct texel_image *image, uint32_t width, uint32_t height,
                         uint32_t level, struct picture *picture, struct failure *failure)
{
    uint32_t levels = texel_level_count(&image->layout);
    if (level >= levels)
        return levels == 1
                   ? FAIL(failure, "there is no level %u: the texture has no mipmaps", level)
                   : FAIL(failure, "there is no level %u; the levels are 0 (largest) to %u", level,
                          levels - 1);
    if (!picture_create(picture, texel_level_side(width, level), texel_level_side(height, level),
                        failure))
        return false;
    texel_decode_level(image, level, picture->width, picture->height, picture->argb,
                       picture->width);
    if (image->layout.format == TEXEL_BUMP)
        show_as_normals(picture);
    return true;
}

bool txfile_view_decode(const struct txfile_view *view, uint32_t level, struct picture *picture,
                        struct failure *failure)
{
    const struct txfile_texture *texture = &view->texture;
    struct texel_image image = txfile_image(texture, view->unpacked);
    image.palette = view->colors;
    image.palette_format = TEXEL_PALETTE_ARGB8888;
    if (!txfile_decode_image(&image, texture->width, texture->height, level, picture, failure))
        return false;
    if (texture->storage == TXFILE_STORED_RGBA8888)
        for (uint32_t y = 0; y < picture->height; y++)
            for (uint32_t x = 0; x < picture->width; x++)
                picture->argb[y * picture->width + x] = txfile_bitmap_color(texture, x, y);
    if (view->yuv_by_formula && texture->layout.format == TEXEL_YUV422 && picture->width > 1)
        decode_yuv_by_formula(&image, level, picture);
    return true;
}

const char *txfile_order_name(const struct txfile_texture *texture)
{
    return txfile_strided(texture) ? "stride" : texture->layout.linear ? "linear" : "twiddled";
}

void txfile_kos_flags(const struct txfile_texture *texture, char *text, size_t size)
{
    const struct texel_layout *layout = &texture->layout;
    const char *format = layout->format == TEXEL_PAL4   ? "PAL4BPP | PVR_TXRFMT_4BPP_PAL(0)"
                         : layout->format == TEXEL_PAL8 ? "PAL8BPP | PVR_TXRFMT_8BPP_PAL(0)"
                                                        : texel_format_name(layout->format);
    snprintf(text, size, "PVR_TXRFMT_%s | PVR_TXRFMT_%s%s%s", format,
             layout->linear ? "NONTWIDDLED" : "TWIDDLED",
             txfile_strided(texture) ? " | PVR_TXRFMT_X32_STRIDE" : "",
             layout->vq ? " | PVR_TXRFMT_VQ_ENABLE" : "");
}
