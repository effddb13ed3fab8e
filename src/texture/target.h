/* Textures that are written where they lie: render targets and streaming maps. */
#ifndef TEXTURE_TARGET_H
#define TEXTURE_TARGET_H

#include "texture/objects.h"

dctex_result dct_check_target_shape(const dctex_texture *texture, const struct shape *shape);

#endif
