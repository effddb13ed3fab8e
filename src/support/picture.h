/*
 * Ordinary pictures: PNG in and out, and JPEG in. Every KOS program links this, so the rarer
 * formats that commands take are in tools/pvrsim/files/artwork.h.
 */
#ifndef SUPPORT_PICTURE_H
#define SUPPORT_PICTURE_H

#include "support/failure.h"

#include <stddef.h>
#include <stdint.h>

#define PICTURE_MAX_SIDE 16384U
#define PICTURE_MAX_FILE_BYTES (256U << 20)

/* Zeroed, it is empty. */
struct picture {
    uint32_t width, height;
    uint32_t *argb; /* rows without gaps, top first */
};

/* A picture, and the indices that it is stored as if it has any. Zeroed, it is empty. */
struct indexed_picture {
    struct picture picture;
    uint8_t *indices; /* one for each pixel, or NULL */
    uint32_t color_count;
    uint32_t colors[256];
};

enum picture_channels {
    PICTURE_RGB,
    PICTURE_RGBA,
};

/* All transparent black. */
bool picture_create(struct picture *picture, uint32_t width, uint32_t height,
                    struct failure *failure);
void picture_free(struct picture *picture);
void picture_free_indexed(struct indexed_picture *indexed);

bool picture_is_png_or_jpeg(const void *bytes, size_t size);
bool picture_is_grey_jpeg(const void *bytes, size_t size); /* stored with one component */

/* Samples are taken as stored, with no gamma or colour profile applied. */
bool picture_decode(struct picture *picture, const void *bytes, size_t size,
                    struct failure *failure);
bool picture_decode_indexed(struct indexed_picture *indexed, const void *bytes, size_t size,
                            struct failure *failure);
bool picture_load(struct picture *picture, const char *path, struct failure *failure);

/* The caller frees the bytes. */
bool picture_encode_png(const struct picture *picture, enum picture_channels channels,
                        uint8_t **bytes, size_t *size, struct failure *failure);
bool picture_save_png(const struct picture *picture, enum picture_channels channels,
                      const char *path, struct failure *failure);

#endif
