/* The image loaders of KOS's ports. */
#include "host/host.h"
#include "support/file.h"
#include "support/picture.h"

#include <jpeg/jpeg.h>
#include <kmg/kmg.h>
#include <kos/dbglog.h>
#include <pcx/pcx.h>
#include <png/kospng.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define FILE_LIMIT (256U << 20)
#define PCX_HEADER 128U
#define PCX_PALETTE 768U

struct bytes {
    uint8_t *data;
    size_t size;
};

/* Makes an image from a file's bytes. `option` is the loader's own argument. */
typedef bool decoder(struct bytes file, uint32_t option, kos_img_t *image, struct failure *failure);

static int load(const char *loader, decoder *decode, const char *path, uint32_t option,
                kos_img_t *image)
{
    struct bytes file;
    struct failure failure;
    if (!file_read(path, FILE_LIMIT, &file.data, &file.size, &failure)) {
        dbglog(DBG_ERROR, "%s: %s\n", loader, failure.message);
        return -1;
    }
    bool decoded = decode(file, option, image, &failure);
    free(file.data);
    if (!decoded)
        dbglog(DBG_ERROR, "%s: %s: %s\n", loader, path, failure.message);
    return decoded ? 0 : -2;
}

/* Zeroed, aligned for DMA, and padded for transfers of whole blocks. */
static bool create_image(kos_img_t *image, uint32_t width, uint32_t height, uint32_t format,
                         uint32_t size, struct failure *failure)
{
    size_t padded = ((size_t)size + 31) / 32 * 32;
    void *data = aligned_alloc(32, padded ? padded : 32);
    if (!data)
        return FAIL(failure, "out of memory");
    *image = (kos_img_t){ memset(data, 0, padded), width, height, format, size };
    return true;
}

void kos_img_free(kos_img_t *img, int struct_also)
{
    if (!(img->fmt & KOS_IMG_NOT_OWNER))
        free(img->data);
    if (struct_also)
        free(img);
}

/* The loaders drop low bits; they do not round. */
static uint16_t narrow(uint32_t argb, uint32_t format)
{
    uint32_t a = argb >> 24, r = argb >> 16 & 0xFF, g = argb >> 8 & 0xFF, b = argb & 0xFF;
    if (format == KOS_IMG_FMT_RGB565)
        return (uint16_t)(r >> 3 << 11 | g >> 2 << 5 | b >> 3);
    if (format == KOS_IMG_FMT_ARGB1555)
        return (uint16_t)(a >> 7 << 15 | r >> 3 << 10 | g >> 3 << 5 | b >> 3);
    return (uint16_t)(a >> 4 << 12 | r >> 4 << 8 | g >> 4 << 4 | b >> 4);
}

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

static bool decode_picture(struct bytes file, uint32_t format, uint32_t scale, kos_img_t *image,
                           struct failure *failure)
{
    struct picture picture;
    if (!picture_decode(&picture, file.data, file.size, failure))
        return false;
    uint32_t width = picture.width, height = picture.height;
    bool made = create_image(image, width, height, format, 2 * width * height, failure);
    for (uint32_t y = 0; made && y * scale < height; y++)
        for (uint32_t x = 0; x * scale < width; x++)
            ((uint16_t *)image->data)[y * width + x] =
                narrow(mean(&picture, x * scale, y * scale, scale), format);
    picture_free(&picture);
    return made;
}

static bool decode_png(struct bytes file, uint32_t alpha, kos_img_t *image, struct failure *failure)
{
    static const uint32_t formats[] = { [PNG_NO_ALPHA] = KOS_IMG_FMT_RGB565,
                                        [PNG_MASK_ALPHA] = KOS_IMG_FMT_ARGB1555,
                                        [PNG_FULL_ALPHA] = KOS_IMG_FMT_ARGB4444 };
    if (alpha > PNG_FULL_ALPHA)
        return FAIL(failure, "%u is not one of the three PNG_..._ALPHA values", alpha);
    if (file.size < 4 || memcmp(file.data, "\x89PNG", 4) != 0)
        return FAIL(failure, "not a PNG file");
    return decode_picture(file, formats[alpha], 1, image, failure);
}

static bool decode_jpeg(struct bytes file, uint32_t scale, kos_img_t *image,
                        struct failure *failure)
{
    if (scale != 1 && scale != 2 && scale != 4 && scale != 8)
        return FAIL(failure, "the scale is not 1, 2, 4 or 8");
    if (file.size < 2 || memcmp(file.data, "\xFF\xD8", 2) != 0)
        return FAIL(failure, "not a JPEG file");
    return decode_picture(file, KOS_IMG_FMT_RGB565, scale, image, failure);
}

static bool decode_kmg(struct bytes file, uint32_t unused __unused, kos_img_t *image,
                       struct failure *failure)
{
    static const uint8_t formats[KMG_DCFMT_MASK + 1] = {
        [KMG_DCFMT_RGB565] = KOS_IMG_FMT_RGB565,     [KMG_DCFMT_ARGB4444] = KOS_IMG_FMT_ARGB4444,
        [KMG_DCFMT_ARGB1555] = KOS_IMG_FMT_ARGB1555, [KMG_DCFMT_YUV422] = KOS_IMG_FMT_YUV422,
        [KMG_DCFMT_BUMP] = KOS_IMG_FMT_RGB565,
    };
    kmg_header_t header = { 0 };
    if (file.size >= sizeof header)
        memcpy(&header, file.data, sizeof header);
    if (header.magic != KMG_MAGIC || header.version != KMG_VERSION ||
        header.platform != KMG_PLAT_DC)
        return FAIL(failure, "not a Dreamcast KMG file of version 1");
    uint32_t format = formats[header.format & KMG_DCFMT_MASK];
    if (!format)
        return FAIL(failure, "KOS loads no KMG file of format %u", header.format & KMG_DCFMT_MASK);
    if (header.byte_count > file.size - sizeof header)
        return FAIL(failure, "it has %zu of its %u bytes of texels", file.size - sizeof header,
                    header.byte_count);

    uint32_t flags = (header.format & KMG_DCFMT_VQ ? PVR_TXRLOAD_FMT_VQ : 0) |
                     (header.format & KMG_DCFMT_TWIDDLED ? PVR_TXRLOAD_FMT_TWIDDLED : 0);
    if (!create_image(image, header.width, header.height, KOS_IMG_FMT(format, flags),
                      (header.byte_count + 31) & ~31U, failure))
        return false;
    memcpy(image->data, file.data + sizeof header, header.byte_count);
    return true;
}

static uint32_t half_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static bool decode_pcx(struct bytes file, uint32_t unused __unused, kos_img_t *image,
                       struct failure *failure)
{
    const uint8_t *header = file.data;
    if (file.size < PCX_HEADER + PCX_PALETTE || header[0] != 10 || header[3] != 8 ||
        header[65] != 1)
        return FAIL(failure, "not a PCX file of 256 colours");
    uint32_t width = half_word(header + 8) - half_word(header + 4) + 1;
    uint32_t height = half_word(header + 10) - half_word(header + 6) + 1;
    uint32_t pitch = half_word(header + 66);
    if (width - 1 >= PICTURE_MAX_SIDE || height - 1 >= PICTURE_MAX_SIDE || pitch < width ||
        pitch * height / 32 > file.size)
        return FAIL(failure, "its size is not one that it can hold");
    if (!create_image(image, width, height, KOS_IMG_FMT_RGB565, 2 * width * height, failure))
        return false;

    const uint8_t *next = header + PCX_HEADER, *palette = header + file.size - PCX_PALETTE;
    uint32_t done = 0;
    while (done < pitch * height && next + (*next >= 0xC0) < palette) {
        uint32_t run = *next >= 0xC0 ? *next++ - 0xC0U : 1;
        const uint8_t *rgb = palette + 3 * *next++;
        uint16_t color = narrow((uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]), image->fmt);
        for (; run > 0 && done < pitch * height; run--, done++)
            if (done % pitch < width)
                ((uint16_t *)image->data)[done / pitch * width + done % pitch] = color;
    }
    if (done == pitch * height)
        return true;
    free(image->data);
    *image = (kos_img_t){ 0 };
    return FAIL(failure, "it ends in row %u of %u", done / pitch + 1, height);
}

int png_to_img(const char *path, uint32_t alpha, kos_img_t *image)
{
    return load(__func__, decode_png, path, alpha, image);
}

int jpeg_to_img(const char *path, int scale, kos_img_t *image)
{
    return load(__func__, decode_jpeg, path, (uint32_t)scale, image);
}

int kmg_to_img(const char *path, kos_img_t *image)
{
    return load(__func__, decode_kmg, path, 0, image);
}

int pcx_to_img(const char *path, kos_img_t *image)
{
    return load(__func__, decode_pcx, path, 0, image);
}

static bool is_texture_side(uint32_t side)
{
    return side >= 8 && side <= 1024 && !(side & (side - 1));
}

/* The first call tells the checks the format. The ports' own loaders twiddle any size. */
static int upload_and_free(kos_img_t *image, pvr_ptr_t texture)
{
    if (is_texture_side(image->w) && is_texture_side(image->h))
        pvr_txr_load_kimg(image, texture, 0);
    else
        pvr_txr_load_ex(image->data, texture, image->w, image->h, PVR_TXRLOAD_16BPP);
    free(image->data);
    return 0;
}

int png_to_texture(const char *path, pvr_ptr_t texture, uint32_t alpha)
{
    HOST_CALL();
    kos_img_t image;
    return load(__func__, decode_png, path, alpha, &image) ? -1 : upload_and_free(&image, texture);
}

int png_load_texture(const char *path, pvr_ptr_t *texture, uint32_t alpha, uint32_t *width,
                     uint32_t *height)
{
    HOST_CALL();
    kos_img_t image;
    if (load(__func__, decode_png, path, alpha, &image))
        return -1;
    *width = image.w;
    *height = image.h;
    *texture = pvr_mem_malloc(image.byte_count);
    if (*texture)
        return upload_and_free(&image, *texture);
    free(image.data);
    return -1;
}

int jpeg_to_texture(const char *path, pvr_ptr_t texture, int side, int scale)
{
    HOST_CALL();
    kos_img_t image, square;
    if (load(__func__, decode_jpeg, path, (uint32_t)scale, &image))
        return -1;
    uint32_t size = (uint32_t)side, step = (uint32_t)scale;
    uint32_t width = (image.w + step - 1) / step, height = (image.h + step - 1) / step;
    struct failure failure;
    bool made =
        width <= size && height <= size && size <= 1024
            ? create_image(&square, size, size, image.fmt, 2 * size * size, &failure)
            : FAIL(&failure, "%ux%u does not fit a texture of side %d", width, height, side);
    for (uint32_t y = 0; made && y < height; y++)
        memcpy((uint16_t *)square.data + y * size, (uint16_t *)image.data + y * image.w, 2 * width);
    free(image.data);
    if (!made)
        dbglog(DBG_ERROR, "%s: %s: %s\n", __func__, path, failure.message);
    return made ? upload_and_free(&square, texture) : -1;
}

int png_write_file(const char *path, uint8_t *rgb, uint32_t width, uint32_t height)
{
    struct picture picture = { 0 };
    struct failure failure;
    bool saved = picture_create(&picture, width, height, &failure);
    for (uint32_t i = 0; saved && i < width * height; i++, rgb += 3)
        picture.argb[i] = 0xFF000000 | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    saved = saved && picture_save_png(&picture, PICTURE_RGB, path, &failure);
    picture_free(&picture);
    if (!saved)
        dbglog(DBG_ERROR, "%s: %s\n", __func__, failure.message);
    return saved ? 0 : -1;
}

/* The size of a file once unpacked, or 0. It is in no header: programs declare it in several ways.
 */
__attribute__((visibility("default"))) int zlib_getlength(const char *path);

int zlib_getlength(const char *path)
{
    gzFile file = gzopen(path, "rb");
    if (!file)
        return 0;
    char piece[16384];
    int64_t length = 0;
    int got;
    while ((got = gzread(file, piece, sizeof piece)) > 0 && length <= INT_MAX)
        length += got;
    return gzclose(file) == Z_OK && got == 0 && length <= INT_MAX ? (int)length : 0;
}
