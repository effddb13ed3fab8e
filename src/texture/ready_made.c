#include "texture/ready_made.h"

#include "texture/error.h"
#include "texture/image.h"
#include "texture/shape.h"

#include <stdlib.h>
#include <string.h>

/* For a linear texture: the bytes that `texels` of a row take. */
static uint32_t span_bytes(const struct txfile_texture *file, uint32_t texels)
{
    return file->layout.vq ? texels / 4 : 2 * texels;
}

static struct shape shape_of(const struct txfile_texture *file)
{
    struct shape shape = { .format = dct_public_format(file->layout.format),
                           .width = file->picture_width,
                           .height = file->picture_height,
                           .slice_count = 1,
                           .layout = file->layout,
                           .ready_made = true,
                           .base_offset = -(int32_t)txfile_codebook_gap(file) };
    shape.layout.pitch = 1U << shape.layout.log2_width;
    shape.vram_bytes =
        (texel_storage_bytes(&shape.layout) - txfile_codebook_gap(file) + 31) / 32 * 32;
    return shape;
}

/*
 * A scene has one stride for all its textures, so rows are moved apart to a power of two instead.
 * The gaps repeat the last texel, YUV pair or VQ index.
 */
static void spread_rows(uint8_t *rows, const struct txfile_texture *file, const struct shape *shape)
{
    uint32_t old_pitch = span_bytes(file, file->layout.pitch);
    uint32_t pitch = span_bytes(file, shape->layout.pitch);
    uint32_t unit = file->layout.vq ? 1 : file->layout.format == TEXEL_YUV422 ? 4 : 2;
    for (uint32_t y = 1U << shape->layout.log2_height; y-- > 0;) {
        uint8_t *row = rows + y * pitch;
        memmove(row, rows + (y < file->height ? y : file->height - 1) * old_pitch, old_pitch);
        for (uint32_t i = old_pitch; i < pitch; i++)
            row[i] = row[i - unit];
    }
}

dctex_result dct_replace_with_data(dctex_texture *texture, const struct txfile_texture *file)
{
    if (!txfile_drawable(file))
        return REFUSE(texture->ctx, DCTEX_ERROR_SIZE,
                      "the texture is %" PRIu32 "x%" PRIu32 ", but the PVR takes sides of 8 to %u",
                      file->width, file->height, DCTEX_MAX_SIDE);
    TRY(dct_check_size(texture->ctx, texture->target, file->width, file->height, 1));
    struct shape shape = shape_of(file);
    TRY(dct_check_replaceable(texture, &shape));

    struct slice *slice = calloc(1, sizeof *slice);
    uint8_t *bytes = calloc(1, shape.vram_bytes);
    if (!slice || !bytes) {
        free(slice);
        free(bytes);
        return NO_MEMORY(texture->ctx);
    }
    txfile_unpack(file, bytes);
    if (file->layout.linear)
        spread_rows(bytes + 8 * file->codebook_entries, file, &shape);
    slice->host = (struct host_texels){ .bytes = bytes, .size = shape.vram_bytes };
    return dct_replace_slices(texture, &shape, slice, true);
}

dctex_result dctex_texture_load_pvr(dctex_texture *texture, const dctex_pvr_desc *desc)
{
    TRY(dct_enter_texture(texture));
    dctex_context *ctx = texture->ctx;
    if (!desc || !desc->data || !RESERVED_IS_ZERO(desc))
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the description is null, empty or not zeroed");
    struct txfile_shape shape = { .format = dct_texel_format(desc->format),
                                  .width = desc->width,
                                  .height = desc->height,
                                  .linear = desc->linear,
                                  .vq = desc->vq,
                                  .mipmapped = desc->mipmapped,
                                  .codebook_entries = desc->codebook_entries };
    if (shape.format == TEXEL_RESERVED)
        return REFUSE(ctx, DCTEX_ERROR_FORMAT, "the PVR does not read %s",
                      dct_format_name(desc->format));
    TRY(dct_check_size(ctx, texture->target, desc->width, desc->height, 1));
    struct txfile_texture file;
    struct txfile_error error;
    if (!txfile_parse_raw(&file, desc->data, desc->size, &shape, &error))
        return REFUSE(ctx, DCTEX_ERROR_SIZE, "%s", error.message);
    return dct_replace_with_data(texture, &file);
}
