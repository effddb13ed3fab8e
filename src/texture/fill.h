/* From a host store to video memory. */
#ifndef TEXTURE_FILL_H
#define TEXTURE_FILL_H

#include "texture/objects.h"

/* A bake has `colors`, and a shape other than its texture's. */
struct fill {
    const struct slice *slice;
    const struct shape *shape;
    const uint32_t *colors;
    struct store *store;
};

static inline struct fill dct_slice_fill(const struct slice *slice, struct store *store)
{
    return (struct fill){ .slice = slice, .shape = &slice->texture->shape, .store = store };
}

/* The first leaves out tiles that neither `area` nor the padding that repeats it touches. */
void dct_fill_area(const struct fill *fill, struct texel_rect area);
void dct_fill_all(const struct fill *fill);

/* Goes on from `done` bytes, by `budget` and at last any mip levels. Returns how many it wrote. */
uint32_t dct_fill_some(const struct fill *fill, uint32_t done, uint32_t budget);

/* Repeats the edge of a linear 16-bit store as far as filtering reaches. */
void dct_repeat_edges(struct store *store, const struct shape *shape);

#endif
