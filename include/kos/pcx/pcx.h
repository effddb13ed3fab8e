/* 256-colour PCX files as RGB565. As in KOS, padded rows or a moved origin garble one. */
#ifndef __PCX_PCX_H
#define __PCX_PCX_H

#include <kos/cdefs.h>
#include <kos/img.h>

PVRSIM_KOS_BEGIN

/* Returns 0, or logs the cause and returns less. Release the image with kos_img_free(). */
int pcx_to_img(const char *path, kos_img_t *image);

/* Into a new block. With `alpha`, it is white ARGB4444 whose alpha is the picture's blue. */
int pcx_load_texture(const char *path, int twiddle, int alpha, uint32_t *texture, int *width,
                     int *height);

PVRSIM_KOS_END

#endif
