#include "txfile/encode/texels.h"

/* Keeps the fractions of a normal's components. */
#define NORMAL_SCALE 256

void texel_coder_init(struct texel_coder *coder, enum texel_format format, struct palette *palette)
{
    coder->format = format;
    coder->palette = palette;
    if (format == TEXEL_BUMP)
        bump_angles_init(&coder->angles);
}

static int32_t normal_component(const struct color *color, uint32_t channel)
{
    return (int32_t)((clamp_channel(color->channels[channel]) - 128) * NORMAL_SCALE);
}

uint16_t texel_code(struct texel_coder *coder, const struct color *color, uint32_t *shown)
{
    if (coder->format == TEXEL_BUMP) {
        uint16_t texel =
            bump_from_vector(&coder->angles, normal_component(color, RED),
                             normal_component(color, GREEN), normal_component(color, BLUE));
        *shown = bump_to_normal(&coder->angles, texel);
        return texel;
    }
    if (coder->format == TEXEL_PAL4 || coder->format == TEXEL_PAL8) {
        uint32_t entry = palette_nearest(coder->palette, color_round(color));
        *shown = coder->palette->colors[entry];
        return (uint16_t)entry;
    }
    enum texel_format format = coder->format == TEXEL_YUV422 ? TEXEL_RGB565 : coder->format;
    *shown = color_nearest(color, (enum texel_palette_format)format);
    return texel_pack(format, *shown);
}
