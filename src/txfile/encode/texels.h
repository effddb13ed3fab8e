/* Turning colours into the texels of one format, and back. */
#ifndef TXFILE_ENCODE_TEXELS_H
#define TXFILE_ENCODE_TEXELS_H

#include "txfile/bump.h"
#include "txfile/encode/palette.h"

struct texel_coder {
    enum texel_format format;
    struct palette *palette;
    struct bump_angles angles;
    uint16_t fields[CHANNELS][256]; /* of the RGB formats, for each value of each channel */
};

void texel_coder_init(struct texel_coder *coder, enum texel_format format, struct palette *palette);

/*
 * `shown` gets what the texel looks like, a bump texel as a normal map would show it. YUV comes in
 * pairs (see color_pair_to_yuv), except for its 1x1 level, which this gives as RGB565.
 */
uint16_t texel_code(struct texel_coder *coder, const struct color *color, uint32_t *shown);

/* The same texel, sooner, for a colour that is whole numbers. */
uint16_t texel_code_argb(struct texel_coder *coder, uint32_t argb);

#endif
