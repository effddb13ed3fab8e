#include "pvr_sim/device.h"

struct sim_texture sim_texture_describe(const pvrsim_device *device, uint32_t tsp, uint32_t tcw)
{
    enum texel_format format = TCW_FORMAT(tcw);
    uint32_t text_control = SIM_REGISTER(device, TEXT_CONTROL);
    uint32_t stride = 32 * TEXT_CONTROL_STRIDE(text_control);
    bool linear = TCW_LINEAR(tcw) && !texel_is_paletted(format);
    bool mipmapped = TCW_MIP(tcw) && !linear;

    struct sim_texture texture = {
        .strided = linear && TCW_STRIDE_SEL(tcw),
        /* The trilinear modes sample points unless the Mip bit is set. */
        .bilinear = TSP_FILTER(tsp) == SIM_FILTER_BILINEAR ||
                    (TSP_FILTER(tsp) != SIM_FILTER_POINT && TCW_MIP(tcw)),
        .palette_first = format == TEXEL_PAL4   ? 16 * TCW_PAL_SELECT(tcw)
                         : format == TEXEL_PAL8 ? 256 * (TCW_PAL_SELECT(tcw) / 16)
                                                : 0,
    };
    texture.image = (struct texel_image){
        .layout = {
            .format = format,
            .log2_width = TSP_LOG2_WIDTH(tsp),
            .log2_height = mipmapped ? TSP_LOG2_WIDTH(tsp) : TSP_LOG2_HEIGHT(tsp),
            .linear = linear,
            .pitch = texture.strided ? stride : 1U << TSP_LOG2_WIDTH(tsp),
            .vq = TCW_VQ(tcw),
            .mipmapped = mipmapped,
        },
        .memory = device->vram,
        .memory_size = PVRSIM_VRAM_SIZE,
        .wraps = true,
        .base = TCW_ADDRESS(tcw) & SIM_VRAM_MASK,
        .palette = &SIM_REGISTER(device, PALETTE_RAM) + texture.palette_first,
        .palette_format = SIM_SETTING(device, PAL_RAM_CTRL, FORMAT),
        .zero_fill = texture.strided && texture.bilinear,
        .text_control = text_control & (TEXEL_BANK_MASK | TEXEL_SWAP_INDICES | TEXEL_SWAP_TEXELS),
    };
    return texture;
}

struct sim_byte_range sim_texture_range(const struct sim_texture *texture)
{
    const struct texel_image *image = &texture->image;
    /* The bank field moves VQ indices anywhere. */
    if (image->layout.vq && image->text_control & TEXEL_BANK_MASK)
        return (struct sim_byte_range){ 0, PVRSIM_VRAM_SIZE };
    return (struct sim_byte_range){ image->base, (texel_storage_bytes(&image->layout) + 7) & ~7U };
}
