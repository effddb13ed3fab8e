/* JPEG files as RGB565. Each call returns 0, or logs the cause and returns less. */
#ifndef __JPEG_JPEG_H
#define __JPEG_JPEG_H

#include <dc/pvr.h>
#include <kos/img.h>

PVRSIM_KOS_BEGIN

/*
 * A `scale` of 2, 4 or 8 shrinks the picture into the top left of an image that keeps its size.
 * Release the image with kos_img_free().
 */
int jpeg_to_img(const char *path, int scale, kos_img_t *image);

/* Into the top left of a twiddled square of `side` texels. */
int jpeg_to_texture(const char *path, pvr_ptr_t texture, int side, int scale);

PVRSIM_KOS_END

#endif
