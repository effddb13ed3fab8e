/* Reading texels out of memory, the same way for VRAM and for a file's bytes. */
#ifndef TEXEL_IMAGE_H
#define TEXEL_IMAGE_H

#include "texel/layout.h"

#include <stddef.h>

struct texel_image {
    struct texel_layout layout;

    /* Bytes outside `memory` read as 0, unless `wraps` is set and the size is a power of two. */
    const uint8_t *memory;
    uint32_t memory_size;
    bool wraps;
    uint32_t base; /* may be "negative", as it is for a short codebook at the start of memory */

    const uint32_t *palette; /* the bank's 16 or 256 raw entries; NULL shows indices as grey */
    enum texel_palette_format palette_format;

    bool zero_fill;        /* widen with zero bits, as the chip does when it filters a stride */
    uint32_t text_control; /* only the bank and the two swap bits count */
};

struct texel_location {
    uint32_t address;       /* of the texel's first byte; inside the codebook for VQ */
    uint32_t shift;         /* 4 for the high nibble of a 4-bit texel, otherwise 0 */
    uint32_t index_address; /* VQ only: of the index byte */
    uint8_t code;           /* VQ only: its value */
};

struct texel_location texel_locate(const struct texel_image *image, uint32_t number);

/* The 4, 8 or 16 bits as stored. */
uint16_t texel_read(const struct texel_image *image, uint32_t number);

/* ARGB8888. A bump texel comes back opaque, with its elevation in green and rotation in blue. */
uint32_t texel_decode(const struct texel_image *image, uint32_t number);

/* The colour that a paletted texture gives an index. */
uint32_t texel_decode_index(const struct texel_image *image, uint32_t index);

/* Decodes the top left width x height texels of a level, into rows `pitch` words apart. */
void texel_decode_level(const struct texel_image *image, uint32_t level, uint32_t width,
                        uint32_t height, uint32_t *argb, size_t pitch);

/* A whole level of a paletted texture, as a byte for each index, row after row. */
void texel_read_level_indices(const struct texel_image *image, uint32_t level, uint8_t *indices);

#endif
