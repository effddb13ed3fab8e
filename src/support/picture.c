#include "support/picture.h"

#include "support/file.h"

#include <png.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES (256U << 20)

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

/* stb_image reads zeros past the end of a BMP or TGA and says nothing, so its reads are watched. */
struct input {
    const uint8_t *bytes;
    size_t size, position;
    int buffer_size; /* of its first read. One of this size may come up short: it reads ahead. */
    bool cut_short;
};

static int input_read(void *context, char *data, int wanted)
{
    struct input *input = context;
    size_t left = input->size - input->position;
    int count = left < (size_t)wanted ? (int)left : wanted;
    memcpy(data, input->bytes + input->position, count);
    input->position += count;
    if (input->buffer_size == 0) {
        /* It tries each format on this buffer, and cannot start again once it has met the end. */
        memset(data + count, 0, wanted - count);
        return input->buffer_size = wanted;
    }
    input->cut_short |= count < wanted && (count == 0 || wanted != input->buffer_size);
    return count;
}

static void input_skip(void *context, int count)
{
    struct input *input = context;
    size_t left = input->size - input->position;
    input->position += (size_t)count < left ? (size_t)count : left;
}

static int input_ended(void *context)
{
    const struct input *input = context;
    return input->position == input->size;
}

bool picture_decode(struct picture *picture, const void *bytes, size_t size,
                    struct failure *failure)
{
    int width, height, channels;
    if (size > MAX_FILE_BYTES ||
        !stbi_info_from_memory(bytes, (int)size, &width, &height, &channels))
        return FAIL(failure, "not a readable PNG, JPEG, TGA or BMP picture");
    /* A top-down BMP has a negative height. */
    if (!picture_create(picture, (uint32_t)width, (uint32_t)abs(height), failure))
        return false;
    static const stbi_io_callbacks reader = { input_read, input_skip, input_ended };
    struct input input = { .bytes = bytes, .size = size };
    uint8_t *rgba = stbi_load_from_callbacks(&reader, &input, &width, &height, &channels, 4);
    if (!rgba || input.cut_short || (uint32_t)width != picture->width ||
        (uint32_t)height != picture->height) {
        stbi_image_free(rgba);
        picture_free(picture);
        return FAIL(failure, "the picture is damaged or cut short");
    }
    for (size_t i = 0; i < (size_t)width * height; i++) {
        const uint8_t *pixel = rgba + 4 * i;
        picture->argb[i] = (uint32_t)pixel[3] << 24 | pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    }
    stbi_image_free(rgba);
    return true;
}

bool picture_load(struct picture *picture, const char *path, struct failure *failure)
{
    uint8_t *bytes;
    size_t size;
    if (!file_read(path, MAX_FILE_BYTES, &bytes, &size, failure))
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
