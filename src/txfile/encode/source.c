#include "txfile/encode/source.h"

#include "support/file.h"
#include "txfile/document.h"
#include "txfile/gzip.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#define PNG_COLOR_TYPE_OFFSET 25U

/*
 * The picture is decoded already, so libpng only has to supply the indices. The colours are taken
 * from the PLTE and tRNS chunks as they stand, since a colour map from libpng is gamma corrected.
 */
static bool read_indices(struct encode_source *source, png_structp png, png_infop info, FILE *file)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, file);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_read_info(png, info);
    png_set_packing(png);
    int passes = png_set_interlace_handling(png);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < source->picture.height; y++)
            png_read_row(png, source->indices + y * source->picture.width, NULL);

    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &color_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    source->color_count = (uint32_t)color_count;
    for (int i = 0; i < color_count; i++)
        source->colors[i] = (i < alpha_count ? alphas[i] : 255U) << 24 | colors[i].red << 16 |
                            colors[i].green << 8 | colors[i].blue;
    return true;
}

static void on_png_error(png_structp png, png_const_charp message)
{
    failure_format(png_get_error_ptr(png), "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static bool load_indices(struct encode_source *source, uint8_t *bytes, size_t size,
                         struct failure *failure)
{
    size_t pixels = (size_t)source->picture.width * source->picture.height;
    source->indices = calloc(pixels, 1);
    FILE *file = fmemopen(bytes, size, "rb");
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, failure, on_png_error, on_png_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool loaded = source->indices && file && info ? read_indices(source, png, info, file)
                                                  : FAIL(failure, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    if (file)
        fclose(file);
    for (size_t i = 0; loaded && i < pixels; i++)
        if (source->indices[i] >= source->color_count)
            return FAIL(failure, "the PNG is damaged: it uses index %u, but has %u colours",
                        source->indices[i], source->color_count);
    return loaded;
}

static bool is_indexed_png(const uint8_t *bytes, size_t size)
{
    return size > PNG_COLOR_TYPE_OFFSET && png_sig_cmp(bytes, 0, size) == 0 &&
           bytes[PNG_COLOR_TYPE_OFFSET] == PNG_COLOR_TYPE_PALETTE;
}

static bool copy_indices(struct encode_source *source, const struct txfile_view *view,
                         struct failure *failure)
{
    const struct txfile_texture *texture = &view->texture;
    source->indices = malloc((size_t)texture->width * texture->height);
    if (!source->indices)
        return FAIL(failure, "out of memory");
    struct texel_image image = txfile_image(texture, view->unpacked);
    source->color_count = view->color_count;
    memcpy(source->colors, view->colors, sizeof source->colors);
    for (uint32_t y = 0; y < texture->height; y++) {
        for (uint32_t x = 0; x < texture->width; x++) {
            uint32_t index = texel_read(&image, texel_number(&texture->layout, 0, x, y));
            source->indices[y * texture->width + x] = (uint8_t)index;
            source->color_count = index < source->color_count ? source->color_count : index + 1;
        }
    }
    return true;
}

static bool load_texture(struct encode_source *source, const char *path, struct failure *failure)
{
    struct txfile_document document;
    struct txfile_view view = { 0 };
    if (!txfile_document_open(&document, path, NULL, NULL, failure))
        return false;
    bool loaded = document.member_count > 1
                      ? FAIL(failure, "%s holds %u textures; take one out with `pvrsim decode`",
                             path, document.member_count)
                      : txfile_view_open(&view, &document, 0, failure);
    bool paletted = txfile_is_paletted(view.texture.layout.format);
    if (loaded && paletted && view.color_count == 0)
        loaded = FAIL(failure, "%s: no palette was found beside it", path);
    loaded = loaded && txfile_view_decode(&view, 0, &source->picture, failure) &&
             (!paletted || copy_indices(source, &view, failure));
    txfile_view_close(&view);
    txfile_document_close(&document);
    return loaded;
}

static bool load_picture(struct encode_source *source, const char *path, uint8_t *bytes,
                         size_t size, struct failure *failure)
{
    return (picture_decode(&source->picture, bytes, size, failure) &&
            (!is_indexed_png(bytes, size) || load_indices(source, bytes, size, failure))) ||
           FAIL(failure, "%s: %s", path, failure->message);
}

bool encode_source_load(struct encode_source *source, const char *path, struct failure *failure)
{
    *source = (struct encode_source){ 0 };
    uint8_t *bytes;
    size_t size;
    if (!file_read(path, TXFILE_MAX_FILE_BYTES, &bytes, &size, failure))
        return false;
    struct txfile_reader reader;
    bool loaded = txfile_is_gzip(bytes, size) || txfile_open(&reader, bytes, size, NULL)
                      ? load_texture(source, path, failure)
                      : load_picture(source, path, bytes, size, failure);
    free(bytes);
    if (!loaded)
        encode_source_free(source);
    return loaded;
}

void encode_source_free(struct encode_source *source)
{
    picture_free(&source->picture);
    free(source->indices);
    *source = (struct encode_source){ 0 };
}
