/* Finding video memory, at the cost of the stores that were least recently used. */
#ifndef TEXTURE_EVICT_H
#define TEXTURE_EVICT_H

#include "texture/objects.h"

/* Creates a store, evicting others and stalling if it has to. */
dctex_result dct_make_room(dctex_context *ctx, uint32_t bytes, struct store **store);

#endif
