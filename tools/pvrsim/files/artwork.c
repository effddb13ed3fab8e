#include "artwork.h"

#include "../paths.h"
#include "magick.h"
#include "support/array.h"
#include "support/file.h"
#include "txfile/document.h"

#include <dlfcn.h>

enum tga_header {
    TGA_HAS_COLOR_MAP = 1,
    TGA_IMAGE_TYPE = 2,
    TGA_PIXEL_BITS = 16,
    TGA_DESCRIPTOR = 17,
    TGA_HEADER_BYTES = 18,
};

#define TGA_TYPE_RUN_LENGTH 8U
#define TGA_DESCRIPTOR_ALPHA_BITS 15U

/* It has no magic, but few values make sense in these fields. */
static bool is_tga(const uint8_t *bytes, size_t size)
{
    if (size < TGA_HEADER_BYTES)
        return false;
    uint32_t type = bytes[TGA_IMAGE_TYPE] & ~TGA_TYPE_RUN_LENGTH, bits = bytes[TGA_PIXEL_BITS];
    return bytes[TGA_HAS_COLOR_MAP] <= 1 && type >= 1 && type <= 3 &&
           (bits == 15 || (bits % 8 == 0 && bits >= 8 && bits <= 32));
}

static const char *format_of(const uint8_t *bytes, size_t size)
{
    static const struct {
        const char *format, *magic;
        size_t offset;
    } signatures[] = {
        { "BMP", "BM", 0 },   { "GIF", "GIF8", 0 }, { "PCX", "\n\5\1", 0 }, { "PSD", "8BPS", 0 },
        { "TIFF", "II*", 0 }, { "TIFF", "MM", 0 },  { "WebP", "WEBP", 8 },
    };
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        size_t offset = signatures[i].offset, length = strlen(signatures[i].magic);
        if (offset + length <= size && !memcmp(bytes + offset, signatures[i].magic, length))
            return signatures[i].format;
    }
    if (size >= 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '7')
        return "PNM";
    return is_tga(bytes, size) ? "TGA" : NULL;
}

/* Some writers declare no alpha and store it all the same; the others leave its bits zero. */
static void settle_undeclared_alpha(struct picture *picture)
{
    size_t pixels = (size_t)picture->width * picture->height;
    for (size_t i = 0; i < pixels; i++)
        if (picture->argb[i] >> 24)
            return;
    for (size_t i = 0; i < pixels; i++)
        picture->argb[i] |= 0xFF000000;
}

static bool decode_with_magick(struct picture *picture, const char *format, const uint8_t *bytes,
                               size_t size, struct failure *failure)
{
    char folder[PATH_MAX], path[PATH_MAX + sizeof MAGICK_MODULE_FILE];
    if (!paths_find(PATHS_MAGICK, folder, failure))
        return false;
    snprintf(path, sizeof path, "%s/" MAGICK_MODULE_FILE, folder);
    void *module = dlopen(path, RTLD_LAZY);
    magick_decoder *decode = module ? (magick_decoder *)dlsym(module, "magick_decode") : NULL;
    if (!decode)
        return FAIL(failure, "cannot load the reader of %s pictures: %s", format, dlerror());
    if (!decode(picture, format, bytes, size, failure))
        return false;
    if (!strcmp(format, "TGA") && !(bytes[TGA_DESCRIPTOR] & TGA_DESCRIPTOR_ALPHA_BITS))
        settle_undeclared_alpha(picture);
    return true;
}

static bool decode_picture(struct indexed_picture *indexed, const uint8_t *bytes, size_t size,
                           struct failure *failure)
{
    if (size == 0 || picture_is_png_or_jpeg(bytes, size))
        return picture_decode_indexed(indexed, bytes, size, failure);
    const char *format = format_of(bytes, size);
    if (format)
        return decode_with_magick(&indexed->picture, format, bytes, size, failure);
    const char *name = txfile_foreign_name(bytes, size);
    return FAIL(failure, "%s%snot a " ARTWORK_FORMATS " picture, nor a Dreamcast texture",
                name ? name : "", name ? ", " : "");
}

static bool copy_indices(struct indexed_picture *indexed, const struct txfile_view *view,
                         struct failure *failure)
{
    uint32_t width = indexed->picture.width, height = indexed->picture.height;
    indexed->indices = malloc((size_t)width * height);
    if (!indexed->indices)
        return FAIL(failure, "out of memory");
    struct texel_image image = txfile_image(&view->texture, view->unpacked);
    indexed->color_count = view->color_count;
    memcpy(indexed->colors, view->colors, sizeof indexed->colors);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            uint32_t index = texel_read(&image, texel_number(&image.layout, 0, x, y));
            indexed->indices[y * width + x] = (uint8_t)index;
            indexed->color_count = index < indexed->color_count ? indexed->color_count : index + 1;
        }
    }
    return true;
}

static bool decode_view(struct indexed_picture *indexed, struct txfile_view *view, const char *path,
                        bool *padded, struct failure *failure)
{
    struct txfile_texture *texture = &view->texture;
    bool paletted = texel_is_paletted(texture->layout.format);
    if (paletted && view->color_count == 0)
        return FAIL(failure, "%s: no palette was found beside it", path);
    *padded = txfile_is_padded(texture);
    struct picture *picture = &indexed->picture;
    if (!txfile_view_decode(view, 0, picture, failure))
        return false;
    picture->width = texture->picture_width;
    picture->height = texture->picture_height;
    if (paletted && !copy_indices(indexed, view, failure))
        return false;
    for (size_t y = 0; y < picture->height; y++)
        memmove(picture->argb + y * picture->width, picture->argb + y * texture->width,
                picture->width * sizeof *picture->argb);
    return true;
}

static bool load_texture(struct indexed_picture *indexed, const char *path, bool *padded,
                         struct failure *failure)
{
    struct txfile_document document;
    struct txfile_view view = { 0 };
    if (!txfile_document_open(&document, path, NULL, NULL, failure))
        return false;
    bool loaded = document.member_count > 1
                      ? FAIL(failure, "%s holds %u textures; take one out with `pvrsim decode`",
                             path, document.member_count)
                      : txfile_view_open(&view, &document, 0, failure) &&
                            decode_view(indexed, &view, path, padded, failure);
    txfile_view_close(&view);
    txfile_document_close(&document);
    return loaded;
}

bool artwork_load_indexed(struct indexed_picture *indexed, const char *path, bool *padded,
                          struct failure *failure)
{
    *indexed = (struct indexed_picture){ 0 };
    uint8_t *bytes;
    size_t size;
    if (!file_read(path, PICTURE_MAX_FILE_BYTES, &bytes, &size, failure))
        return false;
    bool was_padded = false;
    bool loaded = txfile_is_compressed(bytes, size) || txfile_has_magic(bytes, size)
                      ? load_texture(indexed, path, &was_padded, failure)
                      : decode_picture(indexed, bytes, size, failure) ||
                            FAIL(failure, "%s: %s", path, failure->message);
    free(bytes);
    if (padded)
        *padded = was_padded;
    if (!loaded)
        picture_free_indexed(indexed);
    return loaded;
}

bool artwork_load(struct picture *picture, const char *path, struct failure *failure)
{
    struct indexed_picture indexed;
    bool loaded = artwork_load_indexed(&indexed, path, NULL, failure);
    free(indexed.indices);
    *picture = indexed.picture;
    return loaded;
}
