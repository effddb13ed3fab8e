#include "image.h"
#include "kos/report.h"
#include "support/picture.h"
#include "texel/color.h"

#include <pcx/pcx.h>

#include <stdlib.h>

#define HEADER_BYTES 128U
#define PALETTE_BYTES 768U
#define RUN 0xC0U /* from here on, a byte says how often the next one repeats */

static uint32_t half_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

/* Returns where the runs end, or NULL if the file does first. */
static const uint8_t *unpack(const uint8_t *next, const uint8_t *end, uint16_t *indices,
                             uint32_t count)
{
    for (uint32_t done = 0; done < count; next++) {
        if (next >= end || next + (*next >= RUN) >= end)
            return NULL;
        for (uint32_t run = *next >= RUN ? *next++ - RUN : 1; run && done < count; run--)
            indices[done++] = *next;
    }
    return next;
}

/*
 * libpcx ignores the origin and the pitch, and takes the palette from one byte after as many texels
 * as it expects. So does this, with black for what the file lacks.
 */
static bool decode(struct image_file file, uint32_t unused __unused, kos_img_t *image,
                   struct failure *failure)
{
    const uint8_t *header = file.bytes, *end = header + file.size;
    if (file.size < HEADER_BYTES + PALETTE_BYTES || header[0] != 10 || header[3] != 8 ||
        header[65] != 1)
        return FAIL(failure, "not a PCX file of 256 colours");
    uint32_t width = half_word(header + 8) + 1, height = half_word(header + 10) + 1;
    if (width > PICTURE_MAX_SIDE || height > PICTURE_MAX_SIDE || width * height / 32 > file.size)
        return FAIL(failure, "its size is not one that it can hold");
    bool moved = half_word(header + 4) || half_word(header + 6);
    bool garbled = moved || half_word(header + 66) != width;
    if (garbled)
        report_console_differs("KOS garbles %s, a PCX file whose %s", file.path,
                               moved ? "origin is not 0, 0" : "rows are padded");
    if (!image_create(image, width, height, KOS_IMG_FMT_RGB565, 2 * width * height, failure))
        return false;

    uint16_t *texels = image->data;
    const uint8_t *marker = unpack(header + HEADER_BYTES, end, texels, width * height);
    size_t palette_bytes = marker && marker < end ? (size_t)(end - marker - 1) : 0;
    if (palette_bytes < PALETTE_BYTES && !garbled) {
        kos_img_free(image, 0);
        *image = (kos_img_t){ 0 };
        return FAIL(failure, "it is cut short");
    }
    for (uint32_t i = 0; i < width * height; i++) {
        const uint8_t *rgb =
            3U * texels[i] + 3 <= palette_bytes ? marker + 1 + 3 * texels[i] : NULL;
        texels[i] = rgb ? texel_pack(TEXEL_RGB565, texel_argb(255, rgb[0], rgb[1], rgb[2])) : 0;
    }
    return true;
}

int pcx_to_img(const char *path, kos_img_t *image)
{
    NATIVE_CALL();
    return image_load(__func__, decode, path, 0, image);
}

int pcx_load_texture(const char *path, int twiddle, int alpha, uint32_t *texture, int *width,
                     int *height)
{
    NATIVE_CALL();
    kos_img_t image;
    if (image_load(__func__, decode, path, 0, &image) != 0)
        return -1;
    pvr_ptr_t block = pvr_mem_malloc(image.byte_count);
    uint16_t *texels = image.data;
    for (uint32_t i = 0; alpha && i < image.w * image.h; i++)
        texels[i] = (uint16_t)(texels[i] << 11 | 0x0FFF);
    if (alpha)
        image.fmt = KOS_IMG_FMT_ARGB4444;
    if (block && twiddle)
        pvr_txr_load_kimg(&image, block, 0);
    else if (block)
        pvr_txr_load(texels, block, image.byte_count);
    kos_img_free(&image, 0);

    if (texture)
        *texture = (uint32_t)(uintptr_t)block;
    if (width)
        *width = (int)image.w;
    if (height)
        *height = (int)image.h;
    return block ? 0 : -1;
}
