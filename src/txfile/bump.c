#include "txfile/bump.h"

#include "texel/color.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

/* Sine of a fraction of a right angle, by its series: libm's last bit differs between machines. */
static int32_t quarter_sine(uint32_t step, uint32_t steps)
{
    double angle = M_PI_2 * step / steps;
    double term = angle;
    double sum = 0;
    for (int32_t n = 2; n < 24; n += 2) {
        sum += term;
        term *= -angle * angle / (n * (n + 1));
    }
    /* NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative */
    return (int32_t)(sum * BUMP_ONE + 0.5);
}

void bump_angles_init(struct bump_angles *angles)
{
    for (uint32_t i = 0; i < 256; i++) {
        angles->elevation_sin[i] = angles->elevation_cos[255 - i] = quarter_sine(i, 255);
        int32_t sine = quarter_sine(i & 64 ? 64 - i % 64 : i % 64, 64);
        angles->rotation_sin[i] = angles->rotation_cos[(i + 192) % 256] = i & 128 ? -sine : sine;
    }
}

static uint32_t channel(int32_t first, int32_t second)
{
    const int64_t one = (int64_t)BUMP_ONE * BUMP_ONE;
    return (uint32_t)((128 * one + one / 2 + 127 * (int64_t)first * second) / one);
}

uint32_t bump_to_normal(const struct bump_angles *angles, uint16_t texel)
{
    int32_t across = angles->elevation_cos[texel >> 8];
    return texel_argb(255, channel(across, angles->rotation_cos[texel & 255]),
                      channel(across, angles->rotation_sin[texel & 255]),
                      channel(angles->elevation_sin[texel >> 8], BUMP_ONE));
}

/* Which of the angles 0 to `last`, which span a right angle, points nearest to (x, y). */
static uint32_t nearest_angle(const int32_t *sines, const int32_t *cosines, uint32_t last,
                              int64_t x, int64_t y)
{
    uint32_t low = 0;
    uint32_t high = last;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        bool past_halfway =
            y * (cosines[middle] + cosines[middle + 1]) > x * (sines[middle] + sines[middle + 1]);
        if (past_halfway)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint16_t bump_from_vector(const struct bump_angles *angles, int32_t x, int32_t y, int32_t z)
{
    uint32_t rotation =
        nearest_angle(angles->rotation_sin, angles->rotation_cos, 64, abs(x), abs(y));
    if (x < 0)
        rotation = 128 - rotation;
    if (y < 0)
        rotation = (256 - rotation) % 256;
    if (x == 0 && y == 0)
        return 255 << 8;
    int64_t across =
        (int64_t)x * angles->rotation_cos[rotation] + (int64_t)y * angles->rotation_sin[rotation];
    uint32_t elevation = nearest_angle(angles->elevation_sin, angles->elevation_cos, 255, across,
                                       (int64_t)z * BUMP_ONE);
    return (uint16_t)(elevation << 8 | rotation);
}
