/* Copies of index textures with a palette's colours applied. */
#ifndef TEXTURE_BAKE_H
#define TEXTURE_BAKE_H

#include "texture/objects.h"

struct store *dct_find_bake(struct slice *slice, const struct palette_row *row);

/* Finds or makes it, and marks it as used. */
dctex_result dct_use_bake(struct slice *slice, const struct palette_row *row, struct store **store);

#endif
