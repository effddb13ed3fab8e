/* PNG and JPEG files. */
#include "image.h"
#include "kos/report.h"
#include "support/picture.h"
#include "texel/color.h"

#include <jpeg/jpeg.h>
#include <kos/dbglog.h>
#include <kos/fs.h>
#include <png/kospng.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The mean of a square, or of its part inside the picture. */
static uint32_t mean(const struct picture *picture, uint32_t left, uint32_t top, uint32_t side)
{
    uint32_t sums[4] = { 0 }, count = 0, argb = 0;
    for (uint32_t y = top; y < top + side && y < picture->height; y++)
        for (uint32_t x = left; x < left + side && x < picture->width; x++, count++)
            for (uint32_t channel = 0; channel < 4; channel++)
                sums[channel] += picture->argb[y * picture->width + x] >> 8 * channel & 0xFF;
    for (uint32_t channel = 0; channel < 4 && count; channel++)
        argb |= (sums[channel] + count / 2) / count << 8 * channel;
    return argb;
}

static bool decode_picture(struct image_file file, enum texel_format format, uint32_t scale,
                           kos_img_t *image, struct failure *failure)
{
    static const uint32_t image_formats[] = { [TEXEL_RGB565] = KOS_IMG_FMT_RGB565,
                                              [TEXEL_ARGB1555] = KOS_IMG_FMT_ARGB1555,
                                              [TEXEL_ARGB4444] = KOS_IMG_FMT_ARGB4444 };
    struct picture picture;
    if (!picture_decode(&picture, file.bytes, file.size, failure))
        return false;
    uint32_t width = picture.width, height = picture.height;
    bool made =
        image_create(image, width, height, image_formats[format], 2 * width * height, failure);
    for (uint32_t y = 0; made && y * scale < height; y++)
        for (uint32_t x = 0; x * scale < width; x++)
            ((uint16_t *)image->data)[y * width + x] =
                texel_pack(format, mean(&picture, x * scale, y * scale, scale));
    picture_free(&picture);
    return made;
}

static bool decode_png(struct image_file file, uint32_t alpha, kos_img_t *image,
                       struct failure *failure)
{
    static const enum texel_format formats[] = { [PNG_NO_ALPHA] = TEXEL_RGB565,
                                                 [PNG_MASK_ALPHA] = TEXEL_ARGB1555,
                                                 [PNG_FULL_ALPHA] = TEXEL_ARGB4444 };
    if (alpha > PNG_FULL_ALPHA)
        return FAIL(failure, "%u is not one of the three PNG_..._ALPHA values", alpha);
    if (file.size < 4 || memcmp(file.bytes, "\x89PNG", 4) != 0)
        return FAIL(failure, "not a PNG file");
    return decode_picture(file, formats[alpha], 1, image, failure);
}

/* KOS takes three greys for one colour, and so fills a third of each row. */
static void garble_grey(kos_img_t *image, uint32_t width)
{
    for (uint32_t y = 0; y < image->h; y++) {
        uint16_t *row = (uint16_t *)image->data + y * image->w;
        for (uint32_t x = 0; x < width / 3; x++)
            row[x] = (row[3 * x] & 0xF800) | (row[3 * x + 1] & 0x07E0) | (row[3 * x + 2] & 0x001F);
        memset(row + width / 3, 0, 2 * (width - width / 3));
    }
}

static bool decode_jpeg(struct image_file file, uint32_t scale, kos_img_t *image,
                        struct failure *failure)
{
    if (scale != 1 && scale != 2 && scale != 4 && scale != 8)
        return FAIL(failure, "the scale is not 1, 2, 4 or 8");
    if (file.size < 2 || memcmp(file.bytes, "\xFF\xD8", 2) != 0)
        return FAIL(failure, "not a JPEG file");
    if (!decode_picture(file, TEXEL_RGB565, scale, image, failure))
        return false;
    if (picture_is_grey_jpeg(file.bytes, file.size)) {
        report_console_differs("KOS garbles %s, a JPEG file with no colour; save it as RGB",
                               file.path);
        garble_grey(image, (image->w + scale - 1) / scale);
    }
    return true;
}

int png_to_img(const char *path, uint32_t alpha, kos_img_t *image)
{
    NATIVE_CALL();
    return image_load(__func__, decode_png, path, alpha, image);
}

int jpeg_to_img(const char *path, int scale, kos_img_t *image)
{
    NATIVE_CALL();
    return image_load(__func__, decode_jpeg, path, (uint32_t)scale, image);
}

int png_to_texture(const char *path, pvr_ptr_t texture, uint32_t alpha)
{
    NATIVE_CALL();
    kos_img_t image;
    return image_load(__func__, decode_png, path, alpha, &image)
               ? -1
               : image_upload_and_free(&image, texture);
}

int png_load_texture(const char *path, pvr_ptr_t *texture, uint32_t alpha, uint32_t *width,
                     uint32_t *height)
{
    NATIVE_CALL();
    kos_img_t image;
    if (image_load(__func__, decode_png, path, alpha, &image))
        return -1;
    *width = image.w;
    *height = image.h;
    *texture = pvr_mem_malloc(image.byte_count);
    if (*texture)
        return image_upload_and_free(&image, *texture);
    kos_img_free(&image, 0);
    return -1;
}

int jpeg_to_texture(const char *path, pvr_ptr_t texture, int side, int scale)
{
    NATIVE_CALL();
    kos_img_t image, square;
    if (image_load(__func__, decode_jpeg, path, (uint32_t)scale, &image))
        return -1;
    uint32_t size = (uint32_t)side, step = (uint32_t)scale;
    uint32_t width = (image.w + step - 1) / step, height = (image.h + step - 1) / step;
    struct failure failure;
    bool made =
        width <= size && height <= size && size <= 1024
            ? image_create(&square, size, size, image.fmt, 2 * size * size, &failure)
            : FAIL(&failure, "%ux%u does not fit a texture of side %d", width, height, side);
    for (uint32_t y = 0; made && y < height; y++)
        memcpy((uint16_t *)square.data + y * size, (uint16_t *)image.data + y * image.w, 2 * width);
    kos_img_free(&image, 0);
    if (!made)
        dbglog(DBG_ERROR, "%s: %s: %s\n", __func__, path, failure.message);
    return made ? image_upload_and_free(&square, texture) : -1;
}

static bool write_file(const char *path, const void *bytes, size_t size, struct failure *failure)
{
    file_t file = fs_open(path, O_WRONLY | O_TRUNC);
    bool written = file >= 0 && fs_write(file, bytes, size) == (ssize_t)size;
    return (file >= 0 && fs_close(file) == 0 && written) ||
           FAIL(failure, "cannot write %s: %s", path, strerror(errno));
}

int png_write_file(const char *path, uint8_t *rgb, uint32_t width, uint32_t height)
{
    NATIVE_CALL();
    struct picture picture = { 0 };
    struct failure failure;
    uint8_t *bytes = NULL;
    size_t size;
    bool saved = picture_create(&picture, width, height, &failure);
    for (uint32_t i = 0; saved && i < width * height; i++, rgb += 3)
        picture.argb[i] = texel_argb(255, rgb[0], rgb[1], rgb[2]);
    saved = saved && picture_encode_png(&picture, PICTURE_RGB, &bytes, &size, &failure) &&
            write_file(path, bytes, size, &failure);
    picture_free(&picture);
    free(bytes);
    if (!saved)
        dbglog(DBG_ERROR, "%s: %s\n", __func__, failure.message);
    return saved ? 0 : -1;
}
