/* PNG files as 16-bit textures. Each call returns 0, or logs the cause and returns less. */
#ifndef __PNG_KOSPNG_H
#define __PNG_KOSPNG_H

#include <dc/pvr.h>
#include <kos/img.h>

PVRSIM_KOS_BEGIN

#define PNG_NO_ALPHA 0   /* RGB565 */
#define PNG_MASK_ALPHA 1 /* ARGB1555 */
#define PNG_FULL_ALPHA 2 /* ARGB4444 */

/* Release the image with kos_img_free(). */
int png_to_img(const char *path, uint32_t alpha, kos_img_t *image);

/* Twiddled, into memory that the caller has allocated, or that the caller must free. */
int png_to_texture(const char *path, pvr_ptr_t texture, uint32_t alpha);
int png_load_texture(const char *path, pvr_ptr_t *texture, uint32_t alpha, uint32_t *width,
                     uint32_t *height);

/* From three bytes a pixel: red, green, blue. */
int png_write_file(const char *path, uint8_t *rgb, uint32_t width, uint32_t height);
#define png_write_data png_write_file

PVRSIM_KOS_END

#endif
