#include "pvr_sim/surface.h"

#include "pvr_sim/device.h"

#define MAX_SIDE 2048U

pvrsim_surface pvrsim_device_render_target(const pvrsim_device *device)
{
    if (!device)
        return (pvrsim_surface){ 0 };
    uint32_t pack_mode = SIM_SETTING(device, FB_W_CTRL, PACK_MODE);
    return (pvrsim_surface){
        .address = SIM_REGISTER(device, FB_W_SOF1) & (PVRSIM_VIEW_64 | (SIM_VRAM_MASK & ~3U)),
        .width = SIM_SETTING(device, FB_X_CLIP, MAX) + 1,
        .height = SIM_SETTING(device, FB_Y_CLIP, MAX) + 1,
        .pitch = 8 * SIM_SETTING(device, FB_W_LINESTRIDE, STRIDE),
        .pack_mode = pack_mode > PVRSIM_PACK_ARGB8888 ? PVRSIM_PACK_ARGB8888 : pack_mode,
    };
}

/* Reads whole words, and returns where the first byte asked for lies among them. */
static const uint8_t *read_row(const pvrsim_device *device, uint32_t view_bit, uint32_t address,
                               uint32_t size, uint32_t *words)
{
    for (uint32_t i = 0; 4 * i < address % 4 + size; i++)
        memcpy(&words[i], device->vram + sim_to_offset(view_bit, (address & ~3U) + 4 * i), 4);
    return (const uint8_t *)words + address % 4;
}

static void widen_row(pvrsim_pack_mode mode, const uint8_t *bytes, uint32_t width, uint32_t *argb)
{
    static const enum texel_format formats[] = { TEXEL_ARGB1555, TEXEL_RGB565, TEXEL_ARGB4444,
                                                 TEXEL_ARGB1555 };
    if (mode == PVRSIM_PACK_ARGB8888) {
        memcpy(argb, bytes, 4 * width);
    } else if (mode >= PVRSIM_PACK_RGB888) {
        for (uint32_t x = 0; x < width; x++, bytes += sim_pack_bytes(mode))
            argb[x] = texel_argb(255, bytes[2], bytes[1], bytes[0]);
    } else {
        texel_unpack_row(formats[mode], bytes, width, argb);
        for (uint32_t x = 0; mode == PVRSIM_PACK_KRGB0555 && x < width; x++)
            argb[x] |= 0xFF000000;
    }
}

pvrsim_result pvrsim_device_read_surface(const pvrsim_device *device, const pvrsim_surface *surface,
                                         uint32_t *argb)
{
    if (!device || !surface || !argb || surface->width > MAX_SIDE || surface->height > MAX_SIDE ||
        (uint32_t)surface->pack_mode > PVRSIM_PACK_ARGB8888)
        return PVRSIM_ERROR_ARGUMENT;
    uint32_t words[MAX_SIDE + 1] = { 0 };
    for (uint32_t y = 0; y < surface->height; y++) {
        const uint8_t *row = read_row(device, surface->address & PVRSIM_VIEW_64,
                                      surface->address + y * surface->pitch,
                                      surface->width * sim_pack_bytes(surface->pack_mode), words);
        widen_row(surface->pack_mode, row, surface->width, argb + y * surface->width);
    }
    return PVRSIM_OK;
}
