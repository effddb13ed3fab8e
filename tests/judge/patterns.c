#include "patterns.h"

#include "harness.h"
#include "texel/color.h"

#include <math.h>
#include <stdlib.h>

#define PATTERN(name)                                                                     \
    uint32_t name(uint32_t x __attribute__((unused)), uint32_t y __attribute__((unused)), \
                  uint32_t side __attribute__((unused)), uint32_t variant __attribute__((unused)))

static uint32_t chance(uint32_t a, uint32_t b, uint32_t c)
{
    uint64_t seed = ((uint64_t)a << 40 ^ (uint64_t)b << 20 ^ c) * 0x9E3779B97F4A7C15U + 1;
    random_next(&seed);
    return random_next(&seed);
}

static uint32_t grey(uint32_t level)
{
    return texel_argb(255, level, level, level);
}

/* From 0 to 1, changing over about `cell` texels. */
static float cloud(float x, float y, float cell, uint32_t seed)
{
    uint32_t column = (uint32_t)(x / cell), row = (uint32_t)(y / cell);
    float across = x / cell - column, down = y / cell - row, sum = 0;
    for (uint32_t i = 0; i < 4; i++)
        sum += (chance(column + i % 2, row + i / 2, seed) & 255) / 255.0F *
               (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
    return sum;
}

PATTERN(landscape)
{
    uint32_t argb = 255, land = cloud(x, y, side / 4.3F, 9 + variant) > 0.5F;
    for (uint32_t channel = 0; channel < 3; channel++)
        argb = argb << 8 |
               (uint32_t)(170 * cloud(x, y, side / 5.7F, 3 * land + channel) +
                          70 * cloud(x, y, side / 19.0F, 7) + chance(x, y, 0) % (1 + 2 * variant));
    return argb;
}

/* A shaded blob with a dark outline, in the middle of a transparent texture. */
PATTERN(sprite)
{
    float radius = 6.5F + 2 * variant, across = x - 0.47F * side, down = y - 0.52F * side;
    float edge = hypotf(across, 1.1F * down) / radius + 0.3F * cloud(x, y, radius / 2, variant);
    float light = 1 - hypotf(across + radius / 3, down + radius / 3) / (1.5F * radius);
    uint32_t shade = (uint32_t)(10.9F * fmaxf(light, 0));
    if (edge > 0.98F)
        return edge > 1.1F ? 0 : 0xFF000000;
    return texel_argb(255, 50 + 20 * shade, 25 + 19 * shade, 15 + 13 * shade);
}

PATTERN(white_noise)
{
    uint32_t bits = chance(x, y, variant);
    return variant < 2   ? bits
           : variant < 4 ? grey(bits & 255)
                         : grey(bits % (3 * variant) ? 0 : 255);
}

static PATTERN(noise_in_one_channel)
{
    uint32_t mask = 255U << 8 * (variant % 4);
    return (landscape(x, y, side, 0) & ~mask) | (chance(x, y, 1) & mask);
}

static PATTERN(streaks)
{
    float along = variant % 2 ? x : y, across = variant % 2 ? y : x;
    return grey((uint32_t)(255 * cloud(along / (8 << variant), across, 1, variant)));
}

static uint32_t bayer(uint32_t x, uint32_t y, uint32_t bits)
{
    uint32_t level = 0;
    for (uint32_t bit = 0; bit < bits; bit++)
        level = level << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return (2 * level + 1) * 128 >> 2 * bits;
}

static PATTERN(dither_matrix)
{
    return grey(bayer(x, y, 1 + variant % 4));
}

static PATTERN(dithered_picture)
{
    uint32_t from = variant < 3 ? landscape(x, y, side, 0) : grey(255 * x / side), argb = 255;
    for (uint32_t shift = 24; shift; shift -= 8)
        argb = argb << 8 | ((from >> (shift - 8) & 255) > bayer(x, y, 1 + variant % 3) ? 255 : 0);
    return argb;
}

/* Two or three bits for each channel, as older consoles have. */
static PATTERN(coarse_colors)
{
    uint32_t argb = (landscape(x, y, side, 2) >> 1 & 0x7F7F7F) + bayer(x, y, 2) / 8 * 0x010101;
    return 0xFF000000 | (argb << variant % 2 & (variant < 4 ? 0xE0E0E0 : 0xC0C0C0));
}

static PATTERN(star_field)
{
    uint32_t sky =
        (x ^ y) & 1 && cloud(x, y, side / 3.0F, variant) > 0.5F ? 0xFF102848 : 0xFF001838;
    return chance(x, y, variant) % (100U << variant) ? sky : 0xFFFFFFFF;
}

static PATTERN(checkerboard)
{
    return (x >> variant ^ y >> variant) & 1 ? 0xFFFF00FF : 0xFF000000;
}

static PATTERN(shaded_checkerboard)
{
    return (x >> variant ^ y >> variant) & 1 ? texel_argb(255, 255 * x / side, 255 * y / side, 90)
                                             : grey(20);
}

static PATTERN(scan_lines)
{
    uint32_t argb = landscape(x, y, side, 1), line = variant % 2 ? x : y;
    return line % (2 + variant / 2) ? argb : 0xFF000000 | (argb >> 1 & 0x7F7F7F);
}

static PATTERN(slanting_stripes)
{
    uint32_t across = x + (1 + variant / 2) * y;
    float phase = across / (2.0F + variant);
    return grey((uint32_t)(127 + 127 * sinf(phase)));
}

static PATTERN(bricks)
{
    uint32_t high = 4U << variant % 3, shifted = x + y / high % 2 * high;
    if (y % high == 0 || shifted % (2 * high) == 0)
        return grey(200);
    return texel_argb(255,
                      130 + chance(shifted / (2 * high), y / high, 0) % 60 +
                          chance(x, y, 0) % (1 + 6 * variant),
                      60, 40);
}

/* Cells of strokes, as a fixed-width font has. */
static PATTERN(font)
{
    uint32_t wide = 8U << variant % 3 / 2, high = 8U << (variant % 3 > 0);
    uint32_t column = x % wide * 8 / wide, row = y % high * 8 / high;
    uint32_t strokes = chance(x / wide, y / high, 2);
    bool ink = column > 0 && column < 6 && row < 7 &&
               ((row % 3 == 0 && strokes >> row & 1) ||
                (column % 2 && strokes >> (8 + column + row / 4) & 1));
    return ink ? 0xFFFFFFFF : variant < 3 ? 0 : 0x00FFFFFF;
}

static PATTERN(pixel_art)
{
    uint32_t scale = 1 + variant % 4, column = x / scale, row = y / scale;
    uint32_t index = (uint32_t)(12 * cloud(column, row, 3.5F, variant));
    return 0xFF000000 | chance(index, variant, 3);
}

static PATTERN(tile_set)
{
    uint32_t tile = 4U << variant % 3, base = chance(x / tile, y / tile, 4) & 0xBFBFBF;
    return 0xFF000000 | (base + (variant < 3 ? 0 : 0x010101 * (x % tile + y % tile)));
}

static PATTERN(sprite_frames)
{
    uint32_t frame = side >> (1 + variant % 3);
    return landscape(x % frame + x / frame * (variant / 3), y, side / 2, 1);
}

static PATTERN(normal_map)
{
    float cell = 2.5F + 3 * variant, here = cloud(x, y, cell, 5);
    float dx = cell * (cloud(x + 1.0F, y, cell, 5) - here);
    float dy = cell * (cloud(x, y + 1.0F, cell, 5) - here), length = sqrtf(dx * dx + dy * dy + 1);
    return texel_argb(255, (uint32_t)(128 + 127 * dx / length), (uint32_t)(128 + 127 * dy / length),
                      (uint32_t)(128 + 127 / length));
}

static PATTERN(color_cube)
{
    uint32_t cell = 4U << variant % 3, slice = y / cell * (side / cell) + x / cell;
    return texel_argb(255, x % cell * 255 / (cell - 1), y % cell * 255 / (cell - 1),
                      (variant < 3 ? slice * 255 / (side * side / cell / cell) : slice * 8) & 255);
}

static PATTERN(lookup_table)
{
    uint32_t u = 256 * x / side, v = 256 * y / side;
    const uint32_t values[] = { grey(u),     grey(v),           grey(u * v / 255),
                                grey(u ^ v), grey(x * y & 255), texel_argb(255, u, v, u ^ v) };
    return values[variant];
}

static PATTERN(saw_teeth)
{
    uint32_t step = 2 + 3 * variant;
    return texel_argb(255, x * step & 255, y * step & 255, (x + y) * step & 255);
}

/* In some other order, each row of these is the same. */
static PATTERN(repeated_tile)
{
    uint32_t tile = 8U << variant % 2;
    return landscape(x % tile + 9 * variant, y % tile, 24, variant);
}

static PATTERN(planks)
{
    uint32_t level = 90 + chance(y, variant, 6) % 50 + chance(x / 5, y, variant) % 24;
    return y % 4 == variant % 4 ? 0xFF402810 : texel_argb(255, level + 60, level, level / 2);
}

/* Sleepers at every fourth row, which another twiddle gathers into one block. */
static PATTERN(rails)
{
    uint32_t column = x % 16, grain = chance(x, y, variant) % 40;
    if (column % 8 == 3 + variant % 2 || column % 8 == 4 + variant % 2)
        return grey(130 + grain);
    return (y + variant / 2) % 4 < 2 && column > 0 && column < 15
               ? texel_argb(255, 90 + grain, 60 + grain, 30)
               : 0;
}

/* Only the corner is used, so a shift by whole cells costs nothing. */
static PATTERN(grass_in_a_corner)
{
    bool blade = x < 16 && y < 16 && y > chance(x, variant, 7) % 14 && chance(x, variant, 8) % 3;
    return blade ? texel_argb(255, 40, 120 + chance(x, y / 3, 9) % 100, 30) : 0;
}

/* The picture ends in a blank margin, so no seam shows where its rows end. */
static PATTERN(scan_lines_with_a_margin)
{
    return x < 2 || x + 2 >= side ? 0xFF000000 : scan_lines(x, y, side, 0) + 0x010101 * variant;
}

static PATTERN(glow)
{
    static const uint32_t full[] = { 0x00FF00, 0xFF0000, 0x0000FF, 0xFFFF00, 0x00FFFF, 0xFF00FF };
    float far = hypotf(x - side / 2.0F, y - side / 2.0F) / (side / 2.0F);
    return (uint32_t)(255 * fmaxf(1 - far, 0)) * 0x01010101 | full[variant];
}

/* Its colour thins out with its alpha. */
static PATTERN(splash)
{
    uint32_t depth = (uint32_t)(255 * cloud(x, y, side / 4.0F, variant));
    uint32_t shade = depth * (uint32_t)(100 + 155 * cloud(y, x, side / 8.0F, variant)) / 255;
    return depth << 24 | shade * (variant % 2 ? 0x010000 : 0x010001);
}

static PATTERN(thin_border)
{
    uint32_t grain = (uint32_t)(60 * cloud(x, y, 5, variant)) + chance(x, y, variant) % 12;
    uint32_t base = y == 0 || y == 3 ? 40 : 130 + 20 * y;
    return y < 4 ? texel_argb(255, base + grain, base * 3 / 4 + grain, base / 3 + grain)
                 : 0xFF1A1A1A;
}

PATTERN(noise_laid_twice)
{
    x %= side / 2;
    y %= side / 2;
    return grey(chance(x, y, variant) % 40 + (uint32_t)(10 * variant * cloud(x, y, 2, variant)));
}

static PATTERN(lattice)
{
    uint32_t across = x + (4 + variant) * y;
    return grey((uint32_t)(200 * cloud(across % 20, across / 20 % 3, 3, variant)) +
                chance(x, y, 0) % 16);
}

const struct pattern patterns[] = {
    { "landscape", landscape },
    { "white noise", white_noise },
    { "noise in one channel", noise_in_one_channel },
    { "streaks", streaks },
    { "dither matrix", dither_matrix },
    { "dithered picture", dithered_picture },
    { "checkerboard", checkerboard },
    { "shaded checkerboard", shaded_checkerboard },
    { "scan lines", scan_lines },
    { "slanting stripes", slanting_stripes },
    { "bricks", bricks },
    { "font", font },
    { "pixel art", pixel_art },
    { "tile set", tile_set },
    { "sprite frames", sprite_frames },
    { "normal map", normal_map },
    { "colour cube", color_cube },
    { "lookup table", lookup_table },
    { "saw teeth", saw_teeth },
    { "coarse colours", coarse_colors },
    { "star field", star_field },
    { "sprite", sprite },
    { "repeated tile", repeated_tile },
    { "planks", planks },
    { "rails", rails },
    { "grass in a corner", grass_in_a_corner },
    { "scan lines with a margin", scan_lines_with_a_margin },
    { "glow", glow },
    { "splash", splash },
    { "thin border", thin_border },
    { "noise laid twice", noise_laid_twice },
    { "lattice", lattice },
};

const size_t pattern_count = COUNT_OF(patterns);
