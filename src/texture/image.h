/* Uploads of rows, and access to the host store. */
#ifndef TEXTURE_IMAGE_H
#define TEXTURE_IMAGE_H

#include "texture/objects.h"

/*
 * Gives a texture new slices, of which only the host stores are filled in. They are the texture's,
 * or freed, afterwards. With `upload` they get VRAM stores too.
 */
dctex_result dct_replace_slices(dctex_texture *texture, const struct shape *shape,
                                struct slice *slices, bool upload);
dctex_result dct_check_replaceable(const dctex_texture *texture, const struct shape *shape);

#endif
