#include "palettes.h"

#include <string.h>

#define TEXELS 65536U

void palette_as_ramp(const struct picture *picture, enum texel_format format, uint32_t count,
                     uint32_t *palette, uint8_t *indices)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t level = i * 255 / (count - 1);
        palette[i] = texel_pack(format, texel_argb(255, level, level, level / 2));
    }
    for (uint32_t i = 0; i < picture->width * picture->height; i++)
        indices[i] = (picture->argb[i] >> 8 & 255) * count / 256;
}

/* A run of different colours, and the channel in which they spread most. */
struct box {
    uint32_t *colors, count;
    uint32_t mean, shift, spread;
};

static struct box box_of(uint32_t *colors, uint32_t count)
{
    struct box box = { .colors = colors, .count = count };
    for (uint32_t shift = 0; count && shift < 32; shift += 8) {
        uint32_t low = 255, high = 0, sum = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t value = colors[i] >> shift & 255;
            low = value < low ? value : low;
            high = value > high ? value : high;
            sum += value;
        }
        box.mean |= sum / count << shift;
        if (high - low > box.spread) {
            box.spread = high - low;
            box.shift = shift;
        }
    }
    return box;
}

/* Keeps the colours up to the mean, and returns the rest. */
static struct box cut(struct box *box)
{
    uint32_t *colors = box->colors, kept = 0, mask = 255U << box->shift;
    for (uint32_t i = 0; i < box->count; i++) {
        uint32_t color = colors[i];
        if ((color & mask) <= (box->mean & mask)) {
            colors[i] = colors[kept];
            colors[kept++] = color;
        }
    }
    struct box rest = box_of(colors + kept, box->count - kept);
    *box = box_of(colors, kept);
    return rest;
}

void palette_by_cutting(const struct picture *picture, enum texel_format format, uint32_t count,
                        uint32_t *palette, uint8_t *indices)
{
    static uint32_t colors[TEXELS];
    static uint8_t seen[TEXELS], index_of[TEXELS];
    uint32_t pixels = picture->width * picture->height, color_count = 0, box_count = 1;
    memset(seen, 0, sizeof seen);
    for (uint32_t i = 0; i < pixels; i++) {
        uint16_t texel = texel_pack(format, picture->argb[i]);
        if (!seen[texel])
            colors[color_count++] = texel_unpack(format, texel);
        seen[texel] = true;
    }

    struct box boxes[256] = { box_of(colors, color_count) };
    for (; box_count < count && box_count < color_count; box_count++) {
        struct box *widest = boxes;
        for (uint32_t i = 1; i < box_count; i++)
            widest = boxes[i].spread > widest->spread ? &boxes[i] : widest;
        boxes[box_count] = cut(widest);
    }
    for (uint32_t i = 0; i < count; i++) {
        palette[i] = texel_pack(format, boxes[i].mean);
        for (uint32_t k = 0; k < boxes[i].count; k++)
            index_of[texel_pack(format, boxes[i].colors[k])] = i;
    }
    for (uint32_t i = 0; i < pixels; i++)
        indices[i] = index_of[texel_pack(format, picture->argb[i])];
}
