/* The sheet of textures that formats.c draws and test_formats.c expects. */
#ifndef TESTS_KOS_FORMATS_H
#define TESTS_KOS_FORMATS_H

#include <stdint.h>

/* A column each. The first three are also the 16-bit palette formats, and then comes ARGB8888. */
enum format {
    ARGB1555,
    RGB565,
    ARGB4444,
    PAL4,
    PAL8,
    FORMAT_COUNT
};

/* A row each. Paletted textures cannot be linear, and are twiddled in that row too. */
static const struct shape {
    int width, height;
    int linear;
} shapes[] = { { 64, 64, 0 }, { 64, 16, 0 }, { 8, 64, 0 }, { 32, 16, 1 } };

#define SHAPE_COUNT 4
#define CELL 64
#define PAL4_BANK 37
#define PAL8_BANK 3

/* The sheet is drawn opaque on the left, and from here on blended over the background. */
#define BLENDED_LEFT (FORMAT_COUNT * CELL)
#define BACKGROUND 0x00FF00FFU

static inline uint32_t scramble(uint32_t value)
{
    value = (value + 1) * 0x9E3779B1U;
    return (value ^ value >> 15) * 0x85EBCA6BU;
}

static inline uint32_t sheet_texel(int format, int x, int y)
{
    return scramble(format << 16 | y << 8 | x) >> (format == PAL4 ? 28 : format == PAL8 ? 24 : 16);
}

static inline uint32_t sheet_palette_entry(int palette_format, uint32_t index)
{
    return scramble(index) >> (palette_format <= ARGB4444 ? 16 : 0);
}

#endif
