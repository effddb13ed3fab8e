/*
 * Where each texel of a texture lies. A texel's "number" counts texels from the start of the data,
 * mip padding included, so that its place in memory is the number times the texel size.
 */
#ifndef TEXEL_LAYOUT_H
#define TEXEL_LAYOUT_H

#include "texel/color.h"

#include <stdbool.h>
#include <stdint.h>

#define TEXEL_CODEBOOK_BYTES 2048U
#define TEXEL_MAX_LEVELS 11U
#define TEXEL_MIN_SIDE 8U
#define TEXEL_MAX_SIDE 1024U

struct texel_layout {
    enum texel_format format;
    uint32_t log2_width, log2_height; /* equal when mipmapped */
    bool linear;                      /* row by row, in place of twiddled */
    uint32_t pitch;                   /* texels from row to row, when linear */
    bool vq;
    bool mipmapped; /* never with linear */
};

/* One that a polygon header can name. */
static inline bool texel_is_legal_side(uint32_t side)
{
    return side >= TEXEL_MIN_SIDE && side <= TEXEL_MAX_SIDE && !(side & (side - 1));
}

/* Of the smallest power of two, from TEXEL_MIN_SIDE, that holds `side` texels. */
static inline uint32_t texel_padded_log2(uint32_t side)
{
    return 32 - (uint32_t)__builtin_clz((side > TEXEL_MIN_SIDE ? side : TEXEL_MIN_SIDE) - 1);
}

/*
 * An address that lies in the texture's own block, to find that block by. `base` need not: programs
 * point it before the block to leave out the start of a codebook, or a mip chain's padding.
 */
static inline uint32_t texel_anchor(uint32_t base, bool vq, bool mipmapped)
{
    return base + (vq ? TEXEL_CODEBOOK_BYTES : mipmapped ? 32 : 0);
}

/* Level 0 is the largest. */
static inline uint32_t texel_level_count(const struct texel_layout *layout)
{
    return layout->mipmapped ? layout->log2_width + 1 : 1;
}

static inline uint32_t texel_level_width(const struct texel_layout *layout, uint32_t level)
{
    return 1U << layout->log2_width >> level;
}

static inline uint32_t texel_level_height(const struct texel_layout *layout, uint32_t level)
{
    return 1U << layout->log2_height >> level;
}

/* How many texels of a level show something of a picture's side. */
static inline uint32_t texel_level_side(uint32_t side, uint32_t level)
{
    return (side + (1U << level) - 1) >> level;
}

/* How many texels one codebook entry holds. */
static inline uint32_t texel_per_code(enum texel_format format)
{
    return 64 / texel_format_bits(format);
}

/* The number of the first texel of a mip level whose side is 2^log2_side. */
static inline uint32_t texel_level_first(uint32_t log2_side)
{
    return 3 + ((1U << 2 * log2_side) - 1) / 3;
}

uint32_t texel_number(const struct texel_layout *layout, uint32_t level, uint32_t x, uint32_t y);

/* The inverse. False for mip padding and for numbers that no texel has. */
bool texel_position(const struct texel_layout *layout, uint32_t number, uint32_t *level,
                    uint32_t *x, uint32_t *y);

/* One more than the highest texel number. */
uint32_t texel_count(const struct texel_layout *layout);

/* Bytes from the base address to the end of the data, with a full codebook. */
uint32_t texel_storage_bytes(const struct texel_layout *layout);

#endif
