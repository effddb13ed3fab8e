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

struct texel_layout {
    enum texel_format format;
    uint32_t log2_width, log2_height; /* equal when mipmapped */
    bool linear;                      /* row by row, in place of twiddled */
    uint32_t pitch;                   /* texels from row to row, when linear */
    bool vq;
    bool mipmapped; /* never with linear */
};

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
