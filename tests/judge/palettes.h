/* Two ways to store a picture as `count` entries of an RGB format, and an index for each pixel. */
#ifndef TESTS_JUDGE_PALETTES_H
#define TESTS_JUDGE_PALETTES_H

#include "support/picture.h"
#include "texel/color.h"

/* The picture's green picks from a ramp of colours. */
void palette_as_ramp(const struct picture *picture, enum texel_format format, uint32_t count,
                     uint32_t *palette, uint8_t *indices);

/* As a quantiser does: the widest box of colours is cut in two until there are enough. */
void palette_by_cutting(const struct picture *picture, enum texel_format format, uint32_t count,
                        uint32_t *palette, uint8_t *indices);

#endif
