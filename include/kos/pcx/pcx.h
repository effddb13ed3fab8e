/* 256-colour PCX files as RGB565. */
#ifndef __PCX_PCX_H
#define __PCX_PCX_H

#include <kos/cdefs.h>
#include <kos/img.h>

PVRSIM_KOS_BEGIN

/* Returns 0, or logs the cause and returns less. Release the image with kos_img_free(). */
int pcx_to_img(const char *path, kos_img_t *image);

PVRSIM_KOS_END

#endif
