/* The host store: a slice's texels in main memory. */
#ifndef TEXTURE_HOST_TEXELS_H
#define TEXTURE_HOST_TEXELS_H

#include "texture/objects.h"

/* `texels` NULL gives zeros. With `may_pack`, it is run-length coded if that is smaller. */
bool dct_host_create(struct host_texels *host, const struct shape *shape, const void *texels,
                     bool bgr, bool may_pack);

void dct_host_free(struct host_texels *host);

/* A row in the upload format, or of ready-made data as R8 or RGBA8. It may be put in `spare`. */
const uint8_t *dct_host_row(const struct host_texels *host, const struct shape *shape, uint32_t y,
                            uint8_t *spare);

bool dct_host_unpack(struct host_texels *rows, const struct host_texels *packed,
                     const struct shape *shape);

#endif
