#include "inspect/reading.h"

#include "pvr_sim/texture.h"
#include "texel/twiddle.h"

uint64_t inspect_reading_key(const struct inspect_reading *reading)
{
    const struct texel_layout *layout = &reading->layout;
    uint32_t shape = 1U << 31 | (layout->linear ? layout->pitch & 0x1FFF : 0) << 14 |
                     layout->log2_width << 10 | layout->log2_height << 6 | layout->format << 3 |
                     layout->linear << 2 | layout->vq << 1 | layout->mipmapped;
    return (uint64_t)(reading->base % PVRSIM_VRAM_SIZE) << 32 | shape;
}

struct inspect_reading inspect_key_reading(uint64_t key)
{
    return (struct inspect_reading){
        .base = key >> 32,
        .layout = {
            .format = key >> 3 & 7,
            .log2_width = key >> 10 & 15,
            .log2_height = key >> 6 & 15,
            .linear = key >> 2 & 1,
            .pitch = key >> 14 & 0x1FFF,
            .vq = key >> 1 & 1,
            .mipmapped = key & 1,
        },
    };
}

struct inspect_reading inspect_words_reading(const pvrsim_device *device, uint32_t tsp,
                                             uint32_t tcw)
{
    struct sim_texture texture = sim_texture_describe(device, tsp, tcw);
    bool paletted = texel_is_paletted(texture.image.layout.format);
    return (struct inspect_reading){ texture.image.base % PVRSIM_VRAM_SIZE, texture.image.layout,
                                     .palette_first = paletted ? texture.palette_first : 0 };
}

bool inspect_surface_reading(const pvrsim_surface *surface, struct inspect_reading *reading)
{
    static const enum texel_format formats[] = { TEXEL_ARGB1555, TEXEL_RGB565, TEXEL_ARGB4444,
                                                 TEXEL_ARGB1555 };
    if (!(surface->address & PVRSIM_VIEW_64) || surface->pack_mode > PVRSIM_PACK_ARGB1555)
        return false;
    *reading = (struct inspect_reading){
        .base = surface->address % PVRSIM_VRAM_SIZE,
        .layout = {
            .format = formats[surface->pack_mode],
            .log2_width = texel_padded_log2(surface->width),
            .log2_height = texel_padded_log2(surface->height),
            .linear = true,
            .pitch = surface->pitch / 2,
        },
    };
    return true;
}

uint32_t inspect_reading_anchor(const struct inspect_reading *reading)
{
    const struct texel_layout *layout = &reading->layout;
    return texel_anchor(reading->base, layout->vq, layout->mipmapped) % PVRSIM_VRAM_SIZE;
}

struct texel_layout inspect_plain_layout(enum texel_format format, uint32_t bytes)
{
    uint32_t log2_count = texel_log2(bytes * 8 / texel_format_bits(format));
    log2_count = log2_count < 6 ? 6 : log2_count > 20 ? 20 : log2_count;
    return (struct texel_layout){ .format = format,
                                  .log2_width = (log2_count + 1) / 2,
                                  .log2_height = log2_count / 2 };
}
