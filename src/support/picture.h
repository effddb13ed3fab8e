/* Ordinary pictures: PNG in and out, and JPEG, TGA and BMP in. */
#ifndef SUPPORT_PICTURE_H
#define SUPPORT_PICTURE_H

#include "support/failure.h"

#include <stddef.h>
#include <stdint.h>

#define PICTURE_MAX_SIDE 16384U

/* Zeroed, it is empty. */
struct picture {
    uint32_t width, height;
    uint32_t *argb; /* rows without gaps, top first */
};

enum picture_channels {
    PICTURE_RGB,
    PICTURE_RGBA,
};

/* All transparent black. */
bool picture_create(struct picture *picture, uint32_t width, uint32_t height,
                    struct failure *failure);
void picture_free(struct picture *picture);

/* Samples are taken as stored, with no gamma or colour profile applied. */
bool picture_decode(struct picture *picture, const void *bytes, size_t size,
                    struct failure *failure);
bool picture_load(struct picture *picture, const char *path, struct failure *failure);

/* The caller frees the bytes. */
bool picture_encode_png(const struct picture *picture, enum picture_channels channels,
                        uint8_t **bytes, size_t *size, struct failure *failure);
bool picture_save_png(const struct picture *picture, enum picture_channels channels,
                      const char *path, struct failure *failure);

#endif
