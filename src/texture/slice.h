/* A slice gaining and losing its store, its bakes and its place in the queue. Nothing waits. */
#ifndef TEXTURE_SLICE_H
#define TEXTURE_SLICE_H

#include "texture/objects.h"

uint32_t dct_next_version(void);

/* Fails unless the texture has texels, and such a slice. */
dctex_result dct_find_slice(const dctex_texture *texture, uint32_t index, struct slice **slice);

/* False for RG8 and for the palette texture. */
bool dct_wants_store(const dctex_texture *texture, const struct shape *shape);

/* Whether it should have one before it is drawn. */
static inline bool dct_uploads_early(const dctex_texture *texture, const struct shape *shape)
{
    return dct_wants_store(texture, shape) && !texture->palette_only;
}

void dct_free_slices(struct slice *slices, uint32_t count);

/* Starts the slice's upload again if it is queued already. */
void dct_enqueue(struct slice *slice);

/* The store has the slice's latest texels. */
void dct_install(struct slice *slice, struct store *store);

/* The slice's store, made ready to be sampled and marked as used. */
struct store *dct_use_store(struct slice *slice);

/* The first takes the slice out of the queue too; the second lets a queued upload go on. */
void dct_drop_store(struct slice *slice);
void dct_evict_store(struct store *store);

void dct_drop_bake(dctex_context *ctx, struct bake **link);
void dct_drop_bakes(struct slice *slice, const struct store *only); /* NULL for all */
void dct_drop_all_stores(dctex_texture *texture);

#endif
