/* Texture files and their palettes, in memory or by path. */
#include "texture/error.h"
#include "texture/ready_made.h"
#include "texture/shape.h"
#include "txfile/wrapper.h"

#include <kos/fs.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_FILE (64U << 20)

static dctex_result refuse_file(dctex_context *ctx, const struct txfile_error *error)
{
    return error->problem ? REFUSE(ctx, DCTEX_ERROR_FILE, "%s", error->message) : NO_MEMORY(ctx);
}

/* RGBA8, or NULL without memory. */
static uint8_t *palette_texels(const struct txfile_palette *palette)
{
    uint8_t *texels = malloc(4 * palette->count);
    for (uint32_t i = 0; texels && i < palette->count; i++)
        dct_put_rgba8(texels + 4 * i, txfile_palette_color(palette, i));
    return texels;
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
    bool was_palette_only = texture->palette_only;
    texture->palette_only |= !texture->slices;
    dctex_result result =
        dctex_texture_image(texture, 0, DCTEX_FORMAT_RGBA8, false, palette.count, 1, texels);
    if (result != DCTEX_OK)
        texture->palette_only = was_palette_only;
    free(texels);
    return result;
}

/* A file's bytes without their wrapper. Zeroed, it is empty. */
struct file_bytes {
    const uint8_t *bytes;
    size_t size;
    uint8_t *owned;
};

static dctex_result unwrap(dctex_context *ctx, struct file_bytes *contents)
{
    struct txfile_unwrapped inner;
    struct txfile_error error;
    if (!txfile_unwrap(&inner, contents->bytes, contents->size, LARGEST_FILE, &error))
        return refuse_file(ctx, &error);
    if (inner.wrapper) {
        free(contents->owned);
        *contents = (struct file_bytes){ inner.bytes, inner.size, inner.bytes };
    }
    if (inner.wrapper == TXFILE_TEXT_MODE)
        return REFUSE(ctx, DCTEX_ERROR_FILE, TXFILE_TEXT_MODE_DAMAGE);
    return DCTEX_OK;
}

/* Leaves `contents` empty if there is no such file. */
static dctex_result read_file(dctex_context *ctx, const char *path, struct file_bytes *contents)
{
    *contents = (struct file_bytes){ 0 };
    file_t file = fs_open(path, O_RDONLY);
    if (file == FILEHND_INVALID)
        return DCTEX_OK;
    size_t size = (size_t)fs_total(file);
    uint8_t *bytes = size <= LARGEST_FILE ? malloc(size + 1) : NULL;
    *contents = (struct file_bytes){ bytes, 0, bytes };
    for (ssize_t got = 1; bytes && got > 0 && contents->size < size;) {
        got = fs_read(file, bytes + contents->size, size - contents->size);
        contents->size += got > 0 ? (size_t)got : 0;
    }
    fs_close(file);
    if (!bytes && size <= LARGEST_FILE)
        return NO_MEMORY(ctx);
    if (contents->size < size)
        return REFUSE(ctx, DCTEX_ERROR_FILE, "it cannot be read, or is over %u MB",
                      LARGEST_FILE >> 20);
    return unwrap(ctx, contents);
}

/* Says which file the latest failure was about. */
static dctex_result blame(dctex_context *ctx, dctex_result result, const char *path)
{
    return REFUSE(ctx, result, "%s: %s", path, ctx->error_detail);
}

/* Leaves `found` empty if there is none. It passes over unrelated files that are called .pal. */
static dctex_result find_palette(dctex_context *ctx, const struct txfile_texture *file,
                                 const char *path, struct file_bytes *found)
{
    size_t size = strlen(path) + sizeof TXFILE_SHARED_PALETTE;
    char *place = malloc(size);
    if (!place)
        return NO_MEMORY(ctx);
    dctex_result result = DCTEX_OK;
    for (uint32_t attempt = 0; txfile_palette_path(file, path, attempt, place, size); attempt++) {
        result = read_file(ctx, place, found);
        if (result != DCTEX_OK)
            blame(ctx, result, place);
        if (result != DCTEX_OK || txfile_has_magic(found->bytes, found->size))
            break;
        free(found->owned);
        *found = (struct file_bytes){ 0 };
    }
    free(place);
    return result;
}

/* Textures whose palettes are equal get one version, so that draws need not compare the colours. */
static uint32_t palette_version(const dctex_texture *texture, const uint8_t *texels, uint32_t count)
{
    for (const dctex_texture *other = LIST_FIRST(&texture->ctx->textures); other;
         other = LIST_NEXT(other, link)) {
        const struct palette_row *row = &other->own_palette;
        if (row->texels && row->available == count && !memcmp(row->texels, texels, 4 * count))
            return row->version;
    }
    return texture->version;
}

static dctex_result replace_with_palette(dctex_texture *texture, const struct txfile_texture *file,
                                         const struct file_bytes *colors)
{
    struct txfile_palette palette;
    struct txfile_error error;
    if (!txfile_parse_palette(&palette, colors->bytes, colors->size, &error))
        return REFUSE(texture->ctx, DCTEX_ERROR_FILE, "its palette: %s", error.message);
    uint8_t *texels = palette_texels(&palette);
    dctex_result result = texels ? dct_replace_with_data(texture, file) : NO_MEMORY(texture->ctx);
    if (result != DCTEX_OK) {
        free(texels);
        return result;
    }
    texture->own_palette =
        (struct palette_row){ .texels = texels,
                              .format = DCTEX_FORMAT_RGBA8,
                              .available = palette.count,
                              .version = palette_version(texture, texels, palette.count) };
    return DCTEX_OK;
}

/* With a `path`, it looks beside that for a palette. */
static dctex_result load_contents(dctex_texture *texture, const struct file_bytes *contents,
                                  uint32_t entry, const char *path)
{
    struct txfile_reader reader;
    struct txfile_texture file;
    struct txfile_error error;
    if (!txfile_open(&reader, contents->bytes, contents->size, &error))
        return refuse_file(texture->ctx, &error);
    if (reader.count == 0 && entry == 0)
        return load_palette(texture, contents->bytes, contents->size);
    if (!txfile_parse(&file, contents->bytes, contents->size, entry, &error))
        return refuse_file(texture->ctx, &error);

    struct file_bytes colors = { .bytes = file.palette_chunk, .size = file.palette_chunk_size };
    dctex_result result = DCTEX_OK;
    if (path && !colors.bytes && texel_is_paletted(file.layout.format))
        result = find_palette(texture->ctx, &file, path, &colors);
    if (result == DCTEX_OK)
        result = colors.bytes ? replace_with_palette(texture, &file, &colors)
                              : dct_replace_with_data(texture, &file);
    free(colors.owned);
    return result;
}

dctex_result dctex_texture_load_file(dctex_texture *texture, const void *bytes, size_t size,
                                     uint32_t entry)
{
    TRY(dct_enter_texture(texture));
    if (!bytes)
        return REFUSE(texture->ctx, DCTEX_ERROR_ARGUMENT, "the pointer to the file is null");
    struct file_bytes contents = { .bytes = bytes, .size = size };
    dctex_result result = unwrap(texture->ctx, &contents);
    if (result == DCTEX_OK)
        result = load_contents(texture, &contents, entry, NULL);
    free(contents.owned);
    return result;
}

static dctex_result load_path(dctex_texture *texture, const char *path)
{
    const char *slash = strrchr(path, '/');
    snprintf(texture->label, sizeof texture->label, "%s", slash ? slash + 1 : path);
    struct file_bytes contents;
    dctex_result result = read_file(texture->ctx, path, &contents);
    if (result == DCTEX_OK)
        result = contents.bytes ? load_contents(texture, &contents, 0, path)
                                : REFUSE(texture->ctx, DCTEX_ERROR_FILE, "there is no such file");
    free(contents.owned);
    return result;
}

dctex_result dctex_texture_load(dctex_context *ctx, const char *path, dctex_texture **texture)
{
    if (texture)
        *texture = NULL;
    TRY(dct_enter(ctx));
    if (!path || !texture)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the path or the place for the texture is null");
    dctex_texture *made = dctex_texture_create(ctx, DCTEX_TARGET_2D);
    dctex_result result = made ? load_path(made, path) : DCTEX_ERROR_HOST_MEMORY;
    if (result != DCTEX_OK) {
        dctex_texture_destroy(made);
        return blame(ctx, result, path);
    }
    *texture = made;
    return DCTEX_OK;
}
