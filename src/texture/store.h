/* Blocks of video memory: allocating them, and freeing them once it is safe. */
#ifndef TEXTURE_STORE_H
#define TEXTURE_STORE_H

#include "texture/objects.h"

/* What KOS's allocator adds to each block. */
#define BLOCK_OVERHEAD 32U

/* Takes only what is free, and does not record its failure as an error. */
dctex_result dct_store_create(dctex_context *ctx, uint32_t bytes, struct store **store);

/* From now on it can be evicted. */
void dct_store_adopt(struct store *store, struct slice *owner);
bool dct_store_is_bake(const struct store *store);
void dct_store_label(const struct store *store);

/* Makes it the most recently used, and the open scene's if there is one. */
void dct_store_use(dctex_context *ctx, struct store *store);

/* Frees it as soon as no render needs it. Accepts NULL. */
void dct_store_release(dctex_context *ctx, struct store *store);
void dct_free_retired(dctex_context *ctx);

#endif
