#include "txfile/encode/color.h"

static uint32_t widen(uint32_t field, uint32_t bits)
{
    return bits == 1 ? 255 * field : field << (8 - bits) | field >> (2 * bits - 8);
}

static uint32_t nearest_level(float value, uint32_t bits)
{
    if (bits == 0)
        return 255;
    uint32_t top = (1U << bits) - 1;
    uint32_t field = (uint32_t)(clamp_channel(value) * ((float)top / 255));
    uint32_t below = widen(field, bits);
    uint32_t above = widen(field < top ? field + 1 : top, bits);
    return 2 * value > (float)(below + above) ? above : below;
}

uint32_t color_nearest(const struct color *color, enum texel_palette_format format)
{
    static const uint8_t bits[][CHANNELS] = {
        [TEXEL_PALETTE_ARGB1555] = { 5, 5, 5, 1 },
        [TEXEL_PALETTE_RGB565] = { 5, 6, 5, 0 },
        [TEXEL_PALETTE_ARGB4444] = { 4, 4, 4, 4 },
        [TEXEL_PALETTE_ARGB8888] = { 8, 8, 8, 8 },
    };
    uint32_t argb = 0;
    for (uint32_t i = 0; i < CHANNELS; i++)
        argb |= nearest_level(color->channels[i], bits[format][i]) << 8 * i;
    return argb;
}

uint32_t color_from_yuv(const uint16_t texels[2], uint32_t which)
{
    return texel_yuv_to_argb(texels[which] >> 8, texels[0] & 255, texels[1] & 255);
}

static float squared_error(const struct color *color, uint32_t argb)
{
    float sum = 0;
    for (uint32_t i = 0; i < ALPHA; i++) {
        float difference = color->channels[i] - (float)channel_of(argb, i);
        sum += difference * difference;
    }
    return sum;
}

/* Chooses both lumas for this chroma, and returns the error. */
static float try_chroma(const struct color pair[2], uint32_t u, uint32_t v, uint16_t texels[2])
{
    /* The mean of what chroma adds to red, green and blue, with the shifts' rounding down. */
    float tint = (1.375F * ((float)u - 128) + 0.6875F * ((float)v - 128)) / 3 - 0.2F;
    float error = 0;
    for (uint32_t i = 0; i < 2; i++) {
        const float *channels = pair[i].channels;
        uint32_t y = round_channel((channels[RED] + channels[GREEN] + channels[BLUE]) / 3 - tint);
        texels[i] = (uint16_t)(y << 8 | (i ? v : u));
        error += squared_error(&pair[i], texel_yuv_to_argb((uint8_t)y, (uint8_t)u, (uint8_t)v));
    }
    return error;
}

void color_pair_to_yuv(const struct color pair[2], uint16_t texels[2])
{
    /* The inverse of the chip's matrix: R = Y + 11v/8, G = Y - 11u/32 - 11v/16, B = Y + 55u/32. */
    float red = (pair[0].channels[RED] + pair[1].channels[RED]) / 2;
    float green = (pair[0].channels[GREEN] + pair[1].channels[GREEN]) / 2;
    float blue = (pair[0].channels[BLUE] + pair[1].channels[BLUE]) / 2;
    float luma = (5 * red + 10 * green + 2 * blue) / 17;
    float u = 128 + (blue - luma) * 32 / 55;
    float v = 128 + (red - luma) * 8 / 11;

    float best = try_chroma(pair, round_channel(u), round_channel(v), texels);
    for (uint32_t corner = 0; corner < 4 && best > 0; corner++) {
        uint16_t trial[2];
        float error = try_chroma(pair, (uint32_t)clamp_channel(u + (float)(corner & 1) + 0.4F),
                                 (uint32_t)clamp_channel(v + (float)(corner >> 1) + 0.4F), trial);
        if (error < best) {
            best = error;
            texels[0] = trial[0];
            texels[1] = trial[1];
        }
    }
}

struct color color_from_point(const float *point, uint32_t channels)
{
    float alpha = channels > ALPHA ? point[ALPHA] / POINT_SCALE : 255;
    float scale = (255 + POINT_ALPHA_FLOOR) / (POINT_SCALE * (alpha + POINT_ALPHA_FLOOR));
    return (
        struct color){ { point[BLUE] * scale, point[GREEN] * scale, point[RED] * scale, alpha } };
}
