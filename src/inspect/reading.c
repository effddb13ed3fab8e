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
            .format = SIM_FIELD(key, 3, 3),
            .log2_width = SIM_FIELD(key, 10, 4),
            .log2_height = SIM_FIELD(key, 6, 4),
            .linear = SIM_FIELD(key, 2, 1),
            .pitch = SIM_FIELD(key, 14, 13),
            .vq = SIM_FIELD(key, 1, 1),
            .mipmapped = SIM_FIELD(key, 0, 1),
        },
    };
}

struct inspect_reading inspect_words_reading(const pvrsim_device *device, uint32_t tsp,
                                             uint32_t tcw)
{
    struct sim_texture texture = sim_texture_describe(device, tsp, tcw);
    bool paletted = inspect_is_paletted(texture.image.layout.format);
    return (struct inspect_reading){ texture.image.base % PVRSIM_VRAM_SIZE, texture.image.layout,
                                     paletted ? texture.palette_first : 0 };
}

static uint32_t log2_holding(uint32_t size)
{
    return size <= 8 ? 3 : texel_log2(size - 1) + 1;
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
            .log2_width = log2_holding(surface->width),
            .log2_height = log2_holding(surface->height),
            .linear = true,
            .pitch = surface->pitch / 2,
        },
    };
    return true;
}

uint32_t inspect_reading_anchor(const struct inspect_reading *reading)
{
    uint32_t skipped = reading->layout.vq          ? TEXEL_CODEBOOK_BYTES
                       : reading->layout.mipmapped ? 32
                                                   : 0;
    return (reading->base + skipped) % PVRSIM_VRAM_SIZE;
}
