/* Colours between whole numbers, the texels nearest to them, and the space they are compared in. */
#ifndef TXFILE_ENCODE_COLOR_H
#define TXFILE_ENCODE_COLOR_H

#include "texel/color.h"

#include <string.h>

enum {
    BLUE,
    GREEN,
    RED,
    ALPHA,
    CHANNELS
};

/* 0 to 255, but it may stray outside. */
struct color {
    float channels[CHANNELS];
};

static inline uint32_t channel_of(uint32_t argb, uint32_t channel)
{
    return argb >> 8 * channel & 255;
}

static inline struct color color_from_argb(uint32_t argb)
{
    return (struct color){ { (float)channel_of(argb, BLUE), (float)channel_of(argb, GREEN),
                             (float)channel_of(argb, RED), (float)channel_of(argb, ALPHA) } };
}

static inline float clamp_channel(float value)
{
    return value < 0 ? 0 : value > 255 ? 255 : value;
}

/* Halves go to the even side, so that repeated averaging does not drift upwards. */
static inline uint32_t round_channel(float value)
{
    const float no_fraction = 0x1p23F;
    float rounded = clamp_channel(value) + no_fraction;
    return (uint32_t)(rounded - no_fraction);
}

static inline uint32_t color_round(const struct color *color)
{
    return texel_argb(round_channel(color->channels[ALPHA]), round_channel(color->channels[RED]),
                      round_channel(color->channels[GREEN]), round_channel(color->channels[BLUE]));
}

/* The nearest colour that the format holds, widened to ARGB8888 as the chip widens it. */
uint32_t color_nearest(const struct color *color, enum texel_palette_format format);

/* The YUV422 texels, left then right, that the chip turns into the nearest pair of colours. */
void color_pair_to_yuv(const struct color pair[2], uint16_t texels[2]);
uint32_t color_from_yuv(const uint16_t texels[2], uint32_t which);

/*
 * Clustering sees a colour scaled by its alpha, as a viewer does. A transparent one still counts a
 * quarter, because the chip's filter mixes it into its visible neighbours. A point has three
 * channels if everything is opaque, and otherwise four.
 */
#define POINT_SCALE 4
#define POINT_ALPHA_FLOOR 85

static inline void color_to_point(uint32_t argb, uint32_t channels, int16_t *point)
{
    const uint32_t whole = 255 + POINT_ALPHA_FLOOR;
    uint32_t alpha = channel_of(argb, ALPHA);
    uint32_t scale = POINT_SCALE * (alpha + POINT_ALPHA_FLOOR);
    /* One wide store, since the search reads pairs and would stall on four narrow ones. */
    int16_t __attribute__((vector_size(8)))
    values = { (int16_t)(POINT_SCALE * channel_of(argb, BLUE)),
               (int16_t)(POINT_SCALE * channel_of(argb, GREEN)),
               (int16_t)(POINT_SCALE * channel_of(argb, RED)), (int16_t)(POINT_SCALE * alpha) };
    for (uint32_t i = 0; alpha != 255 && i < ALPHA; i++)
        values[i] = (int16_t)((channel_of(argb, i) * scale + whole / 2) / whole);
    memcpy(point, &values, channels * sizeof *point);
}

struct color color_from_point(const float *point, uint32_t channels);

#endif
