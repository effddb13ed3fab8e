/* Ready-made PVR data, bare or in a texture file. */
#include "texture/internal.h"
#include "txfile/txfile.h"

#ifdef DCTEX_HAVE_ZLIB
#include "txfile/gzip.h"
#endif

#include <stdlib.h>
#include <string.h>

#define LARGEST_UNZIPPED_FILE (64U << 20)

static dctex_result refuse_file(dctex_context *ctx, const struct txfile_error *error)
{
    return REFUSE(ctx, DCTEX_ERROR_FILE, "%s", error->message);
}

/* For a linear texture: the bytes that `texels` of a row take. */
static uint32_t span_bytes(const struct txfile_texture *file, uint32_t texels)
{
    return file->layout.vq ? texels / 4 : 2 * texels;
}

static struct shape shape_of(const struct txfile_texture *file)
{
    struct shape shape = { .format = dct_public_format(file->layout.format),
                           .width = file->width,
                           .height = file->height,
                           .slice_count = 1,
                           .layout = file->layout,
                           .ready_made = true,
                           .codebook_gap = txfile_codebook_gap(file) };
    shape.layout.pitch = 1U << shape.layout.log2_width;
    shape.vram_bytes = (texel_storage_bytes(&shape.layout) - shape.codebook_gap + 31) / 32 * 32;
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

/* RGBA8, or NULL without memory. */
static uint8_t *palette_texels(const struct txfile_palette *palette)
{
    uint8_t *texels = malloc(4 * palette->count);
    for (uint32_t i = 0; texels && i < palette->count; i++)
        dct_put_rgba8(texels + 4 * i, txfile_palette_color(palette, i));
    return texels;
}

static dctex_result replace_with_data(dctex_texture *texture, const struct txfile_texture *file)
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
    slice->host = (struct host_store){ .bytes = bytes, .size = shape.vram_bytes };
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
    return replace_with_data(texture, &file);
}

static dctex_result load_palette(dctex_texture *texture, const void *bytes, size_t size)
{
    struct txfile_palette palette;
    struct txfile_error error;
    if (!txfile_parse_palette(&palette, bytes, size, &error))
        return refuse_file(texture->ctx, &error);
    uint8_t *texels = palette_texels(&palette);
    if (!texels)
        return NO_MEMORY(texture->ctx);
    dctex_result result =
        dctex_texture_image(texture, 0, DCTEX_FORMAT_RGBA8, false, palette.count, 1, texels);
    free(texels);
    return result;
}

static dctex_result load_texture(dctex_texture *texture, const void *bytes, size_t size,
                                 uint32_t entry)
{
    struct txfile_texture file;
    struct txfile_error error;
    if (!txfile_parse(&file, bytes, size, entry, &error))
        return refuse_file(texture->ctx, &error);
    if (!file.palette_chunk || !txfile_is_paletted(file.layout.format))
        return replace_with_data(texture, &file);

    struct txfile_palette palette;
    if (!txfile_parse_palette(&palette, file.palette_chunk, file.palette_chunk_size, &error))
        return refuse_file(texture->ctx, &error);
    uint8_t *texels = palette_texels(&palette);
    dctex_result result = texels ? replace_with_data(texture, &file) : NO_MEMORY(texture->ctx);
    if (result != DCTEX_OK) {
        free(texels);
        return result;
    }
    texture->own_palette = (struct palette_row){ .texels = texels,
                                                 .format = DCTEX_FORMAT_RGBA8,
                                                 .available = palette.count,
                                                 .version = texture->version };
    return DCTEX_OK;
}

static dctex_result load_unzipped(dctex_texture *texture, const void *bytes, size_t size,
                                  uint32_t entry)
{
    struct txfile_reader reader;
    struct txfile_error error;
    if (!txfile_open(&reader, bytes, size, &error))
        return refuse_file(texture->ctx, &error);
    bool is_palette = reader.container == TXFILE_PVP || reader.container == TXFILE_DPAL;
    return is_palette && entry == 0 ? load_palette(texture, bytes, size)
                                    : load_texture(texture, bytes, size, entry);
}

dctex_result dctex_texture_load_file(dctex_texture *texture, const void *bytes, size_t size,
                                     uint32_t entry)
{
    TRY(dct_enter_texture(texture));
    if (!bytes)
        return REFUSE(texture->ctx, DCTEX_ERROR_ARGUMENT, "the pointer to the file is null");
#ifdef DCTEX_HAVE_ZLIB
    if (txfile_is_gzip(bytes, size)) {
        uint8_t *unzipped;
        struct failure failure;
        if (!txfile_gunzip(bytes, size, LARGEST_UNZIPPED_FILE, &unzipped, &size, &failure))
            return REFUSE(texture->ctx, DCTEX_ERROR_FILE, "%s", failure.message);
        dctex_result result = load_unzipped(texture, unzipped, size, entry);
        free(unzipped);
        return result;
    }
#endif
    return load_unzipped(texture, bytes, size, entry);
}
