/* Reading texels out of a store. */
#ifndef TEXTURE_READBACK_H
#define TEXTURE_READBACK_H

#include "texture/objects.h"

/* Stored texels, in video or main memory. Zero the last two members. */
struct texel_reader {
    const volatile uint32_t *words;
    const struct shape *shape;
    uint32_t cached_end, cached_word;
};

/*
 * Tight rows of RGBA8 or RGB8, with `colors` for indices; or for any other `format`, of the stored
 * texels as they are.
 */
void dct_read_rect(struct texel_reader reader, uint32_t level, struct texel_rect rect,
                   dctex_format format, const uint32_t *colors, uint8_t *out);

/* Waits for what the store queues are still writing. */
struct texel_reader dct_store_reader(const struct store *store, const struct shape *shape);

#endif
