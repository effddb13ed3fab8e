/* What the image loaders of KOS's ports share. */
#ifndef KOS_IMAGE_IMAGE_H
#define KOS_IMAGE_IMAGE_H

#include "support/failure.h"

#include <dc/pvr.h>
#include <kos/img.h>

struct image_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
};

/* Makes an image from a file's bytes. `option` is the loader's own argument. */
typedef bool image_decoder(struct image_file file, uint32_t option, kos_img_t *image,
                           struct failure *failure);

/* 0; or, having logged the cause under the name `loader`, -1 if it cannot be read and else -2. */
int image_load(const char *loader, image_decoder *decode, const char *path, uint32_t option,
               kos_img_t *image);

/* Zeroed, and padded for transfers of whole blocks. Release it with kos_img_free(). */
bool image_create(kos_img_t *image, uint32_t width, uint32_t height, uint32_t format, uint32_t size,
                  struct failure *failure);

/* Twiddled. Returns 0. */
int image_upload_and_free(kos_img_t *image, pvr_ptr_t texture);

#endif
