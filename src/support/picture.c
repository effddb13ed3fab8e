#include "support/picture.h"

#include "support/file.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

bool picture_create(struct picture *picture, uint32_t width, uint32_t height,
                    struct failure *failure)
{
    if (width == 0 || height == 0 || width > PICTURE_MAX_SIDE || height > PICTURE_MAX_SIDE)
        return FAIL(failure, "a picture of %ux%u is outside the limit of 1 to %u a side", width,
                    height, PICTURE_MAX_SIDE);
    uint32_t *argb = calloc((size_t)width * height, sizeof *argb);
    if (!argb)
        return FAIL(failure, "out of memory for a picture of %ux%u", width, height);
    *picture = (struct picture){ width, height, argb };
    return true;
}

void picture_free(struct picture *picture)
{
    free(picture->argb);
    *picture = (struct picture){ 0 };
}

void picture_free_indexed(struct indexed_picture *indexed)
{
    picture_free(&indexed->picture);
    free(indexed->indices);
    *indexed = (struct indexed_picture){ 0 };
}

/* ---- PNG. libpng's one-call reader would correct the gamma. ---- */

struct unread {
    const uint8_t *bytes;
    size_t size;
};

static void supply_png(png_structp png, png_bytep to, size_t wanted)
{
    struct unread *unread = png_get_io_ptr(png);
    if (wanted > unread->size)
        png_error(png, "it is cut short");
    memcpy(to, unread->bytes, wanted);
    *unread = (struct unread){ unread->bytes + wanted, unread->size - wanted };
}

static void on_png_error(png_structp png, png_const_charp message)
{
    failure_format(png_get_error_ptr(png), "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static void read_png_rows(png_structp png, png_infop info, uint8_t *rows, size_t pitch)
{
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < png_get_image_height(png, info); y++)
            png_read_row(png, rows + y * pitch, NULL);
}

static bool read_png_indices(struct indexed_picture *indexed, png_structp png, png_infop info,
                             struct failure *failure)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &color_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    indexed->color_count = (uint32_t)color_count;
    for (int i = 0; i < color_count; i++)
        indexed->colors[i] = (i < alpha_count ? alphas[i] : 255U) << 24 | colors[i].red << 16 |
                             colors[i].green << 8 | colors[i].blue;

    struct picture *picture = &indexed->picture;
    size_t pixels = (size_t)picture->width * picture->height;
    indexed->indices = calloc(pixels, 1);
    if (!indexed->indices)
        return FAIL(failure, "out of memory");
    png_set_packing(png);
    read_png_rows(png, info, indexed->indices, picture->width);
    for (size_t i = 0; i < pixels; i++) {
        if (indexed->indices[i] >= color_count)
            return FAIL(failure, "the PNG is damaged: it uses index %u, but has %d colours",
                        indexed->indices[i], color_count);
        picture->argb[i] = indexed->colors[indexed->indices[i]];
    }
    return true;
}

static bool read_png(struct indexed_picture *indexed, png_structp png, png_infop info,
                     struct failure *failure)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    struct picture *picture = &indexed->picture;
    if (!picture_create(picture, png_get_image_width(png, info), png_get_image_height(png, info),
                        failure))
        return false;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        return read_png_indices(indexed, png, info, failure);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    png_set_bgr(png);
    read_png_rows(png, info, (uint8_t *)picture->argb, 4 * (size_t)picture->width);
    return true;
}

static bool decode_png(struct indexed_picture *indexed, struct unread unread,
                       struct failure *failure)
{
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, failure, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &unread, supply_png);
    bool decoded = info ? read_png(indexed, png, info, failure) : FAIL(failure, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}

/* ---- JPEG ---- */

struct jpeg_reader {
    struct jpeg_decompress_struct jpeg; /* first, since the callbacks get only its address */
    struct jpeg_error_mgr errors;
    jmp_buf escape;
};

static void on_jpeg_error(j_common_ptr jpeg)
{
    longjmp(((struct jpeg_reader *)jpeg)->escape, 1);
}

/* libjpeg only warns of missing data, and makes up grey for it. */
static void on_jpeg_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER))
        on_jpeg_error(jpeg);
}

/* The four inks are stored inverted, as Adobe's programs write them. */
static uint32_t inks_to_argb(uint32_t inks)
{
    uint32_t argb = 255;
    for (uint32_t shift = 0; shift < 24; shift += 8)
        argb = argb << 8 | ((inks >> shift & 255) * (inks >> 24) + 127) / 255;
    return argb;
}

/* Without a picture, it only says whether the header is of one component. */
static bool read_jpeg(struct picture *picture, struct jpeg_reader *reader, struct unread unread,
                      struct failure *failure)
{
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    if (setjmp(reader->escape)) {
        char message[JMSG_LENGTH_MAX];
        reader->errors.format_message((j_common_ptr)jpeg, message);
        return FAIL(failure, "the JPEG cannot be read: %s",
                    reader->errors.msg_code == JWRN_JPEG_EOF ? "it is cut short" : message);
    }
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, unread.bytes, unread.size);
    jpeg_read_header(jpeg, TRUE);
    if (!picture)
        return jpeg->num_components == 1;
    if (!picture_create(picture, jpeg->image_width, jpeg->image_height, failure))
        return false;
    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = JCS_EXT_BGRA;
    jpeg_start_decompress(jpeg);
    for (size_t y = 0; y < picture->height; y++) {
        uint32_t *row = picture->argb + y * picture->width;
        jpeg_read_scanlines(jpeg, &(JSAMPROW){ (JSAMPROW)row }, 1);
        for (uint32_t x = 0; jpeg->out_color_space == JCS_CMYK && x < picture->width; x++)
            row[x] = inks_to_argb(row[x]);
    }
    return true;
}

static bool decode_jpeg(struct picture *picture, struct unread unread, struct failure *failure)
{
    struct jpeg_reader reader = { 0 };
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_jpeg_error;
    reader.errors.emit_message = on_jpeg_message;
    bool decoded = read_jpeg(picture, &reader, unread, failure);
    jpeg_destroy_decompress(&reader.jpeg);
    return decoded;
}

bool picture_is_grey_jpeg(const void *bytes, size_t size)
{
    struct failure failure;
    return decode_jpeg(NULL, (struct unread){ bytes, size }, &failure);
}

/* ---- Either ---- */

static bool is_png(const void *bytes, size_t size)
{
    return size >= 4 && !memcmp(bytes, "\x89PNG", 4);
}

bool picture_is_png_or_jpeg(const void *bytes, size_t size)
{
    return is_png(bytes, size) || (size >= 3 && !memcmp(bytes, "\xFF\xD8\xFF", 3));
}

bool picture_decode_indexed(struct indexed_picture *indexed, const void *bytes, size_t size,
                            struct failure *failure)
{
    *indexed = (struct indexed_picture){ 0 };
    struct unread unread = { bytes, size };
    if (!picture_is_png_or_jpeg(bytes, size))
        return FAIL(failure, size ? "not a PNG or JPEG picture" : "the file is empty");
    bool decoded = is_png(bytes, size) ? decode_png(indexed, unread, failure)
                                       : decode_jpeg(&indexed->picture, unread, failure);
    if (!decoded)
        picture_free_indexed(indexed);
    return decoded;
}

bool picture_decode(struct picture *picture, const void *bytes, size_t size,
                    struct failure *failure)
{
    struct indexed_picture indexed;
    bool decoded = picture_decode_indexed(&indexed, bytes, size, failure);
    free(indexed.indices);
    *picture = indexed.picture;
    return decoded;
}

bool picture_load(struct picture *picture, const char *path, struct failure *failure)
{
    uint8_t *bytes;
    size_t size;
    if (!file_read(path, PICTURE_MAX_FILE_BYTES, &bytes, &size, failure))
        return false;
    bool decoded = picture_decode(picture, bytes, size, failure);
    free(bytes);
    return decoded || FAIL(failure, "%s: %s", path, failure->message);
}

bool picture_encode_png(const struct picture *picture, enum picture_channels channels,
                        uint8_t **bytes, size_t *size, struct failure *failure)
{
    png_image image = {
        .flags = PNG_IMAGE_FLAG_FAST,
        .version = PNG_IMAGE_VERSION,
        .width = picture->width,
        .height = picture->height,
        .format = channels == PICTURE_RGBA ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
    };
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *samples = malloc(PNG_IMAGE_SIZE(image));
    uint8_t *png = malloc(length);
    bool encoded = false;
    if (samples && png) {
        uint8_t *sample = samples;
        for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
            uint32_t argb = picture->argb[i];
            *sample++ = argb >> 16 & 255;
            *sample++ = argb >> 8 & 255;
            *sample++ = argb & 255;
            if (channels == PICTURE_RGBA)
                *sample++ = argb >> 24;
        }
        encoded = png_image_write_to_memory(&image, png, &length, 0, samples, 0, NULL);
    }
    free(samples);
    if (!encoded) {
        free(png);
        return FAIL(failure, "cannot encode a PNG: %s",
                    image.message[0] ? image.message : "out of memory");
    }
    *bytes = png;
    *size = length;
    return true;
}

bool picture_save_png(const struct picture *picture, enum picture_channels channels,
                      const char *path, struct failure *failure)
{
    uint8_t *bytes;
    size_t size;
    if (!picture_encode_png(picture, channels, &bytes, &size, failure))
        return false;
    bool written = file_write(path, bytes, size, failure);
    free(bytes);
    return written;
}
