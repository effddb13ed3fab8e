#include "txfile/encode/texels.h"

/* Keeps the fractions of a normal's components. */
#define NORMAL_SCALE 256

void texel_coder_init(struct texel_coder *coder, enum texel_format format, struct palette *palette)
{
    coder->format = format;
    coder->palette = palette;
    if (format == TEXEL_BUMP)
        bump_angles_init(&coder->angles);
    for (uint32_t c = 0; c < CHANNELS && format <= TEXEL_ARGB4444; c++) {
        for (uint32_t value = 0; value < 256; value++) {
            struct color color = color_from_argb(value << 8 * c);
            uint32_t nearest = color_nearest(&color, (enum texel_palette_format)format);
            coder->fields[c][value] = texel_pack(format, nearest);
        }
    }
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
    if (texel_is_paletted(coder->format)) {
        uint32_t entry = palette_nearest(coder->palette, color_round(color));
        *shown = coder->palette->colors[entry];
        return (uint16_t)entry;
    }
    enum texel_format format = coder->format == TEXEL_YUV422 ? TEXEL_RGB565 : coder->format;
    *shown = color_nearest(color, (enum texel_palette_format)format);
    return texel_pack(format, *shown);
}

uint16_t texel_code_argb(struct texel_coder *coder, uint32_t argb)
{
    if (texel_is_paletted(coder->format))
        return (uint16_t)palette_nearest(coder->palette, argb);
    if (coder->format <= TEXEL_ARGB4444)
        return coder->fields[BLUE][channel_of(argb, BLUE)] |
               coder->fields[GREEN][channel_of(argb, GREEN)] |
               coder->fields[RED][channel_of(argb, RED)] |
               coder->fields[ALPHA][channel_of(argb, ALPHA)];
    struct color color = color_from_argb(argb);
    uint32_t shown;
    return texel_code(coder, &color, &shown);
}
