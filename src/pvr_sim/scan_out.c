/*
 * The console reads the frame buffer line by line while the beam moves. The model reads it whole at
 * one instant, so nothing tears, and weaves the two fields of an interlaced mode together.
 */
#include "pvr_sim/scan_out.h"

#include "pvr_sim/device.h"
#include "pvr_sim/surface.h"

#define PAL_CLOCKS_IN_LINE 864U /* NTSC and VGA have 858 */
#define MAX_DOUBLED_ROWS 288U   /* half of the 576 that PAL shows */
#define SYNC_LINES 3U

static bool is_interlaced(const pvrsim_device *device)
{
    return SPG_CONTROL_INTERLACE(SIM_REGISTER(device, SPG_CONTROL));
}

static uint32_t clocks_in_line(const pvrsim_device *device)
{
    return SPG_LOAD_HCOUNT(SIM_REGISTER(device, SPG_LOAD)) + 1;
}

uint32_t sim_scan_lines(const pvrsim_device *device)
{
    uint32_t last = SPG_LOAD_VCOUNT(SIM_REGISTER(device, SPG_LOAD));
    return last ? last + 1 : 525;
}

uint32_t sim_scan_rate(const pvrsim_device *device)
{
    return clocks_in_line(device) == PAL_CLOCKS_IN_LINE ||
                   SPG_CONTROL_PAL(SIM_REGISTER(device, SPG_CONTROL))
               ? 50
               : 60;
}

uint32_t sim_scan_status(const pvrsim_device *device, uint64_t refresh, uint32_t line)
{
    uint32_t blank = SIM_REGISTER(device, SPG_VBLANK);
    return SIM_PUT(SPG_STATUS_SCANLINE, line) |
           SIM_PUT(SPG_STATUS_FIELD, is_interlaced(device) && refresh % 2) |
           SIM_PUT(SPG_STATUS_BLANK,
                   line < SPG_VBLANK_END(blank) || line >= SPG_VBLANK_START(blank)) |
           SIM_PUT(SPG_STATUS_VSYNC, line < SYNC_LINES);
}

static pvrsim_surface frame_buffer(const pvrsim_device *device)
{
    static const pvrsim_pack_mode depths[] = { PVRSIM_PACK_KRGB0555, PVRSIM_PACK_RGB565,
                                               PVRSIM_PACK_RGB888, PVRSIM_PACK_KRGB0888 };
    uint32_t size = SIM_REGISTER(device, FB_R_SIZE), words = FB_R_SIZE_X(size) + 1;
    pvrsim_surface surface = {
        .address = SIM_REGISTER(device, FB_R_SOF1) & SIM_VRAM_MASK & ~3U,
        .height = FB_R_SIZE_Y(size) + 1,
        .pitch = 4 * (words + FB_R_SIZE_MODULUS(size) - 1),
        .pack_mode = depths[FB_R_CTRL_DEPTH(SIM_REGISTER(device, FB_R_CTRL))],
    };
    surface.width = 4 * words / sim_pack_bytes(surface.pack_mode);

    /* Unless the second field's rows lie between the first's, the first is the picture. */
    uint32_t apart = (SIM_REGISTER(device, FB_R_SOF2) & SIM_VRAM_MASK & ~3U) - surface.address;
    if (is_interlaced(device) && 2 * apart == surface.pitch) {
        surface.height *= 2;
        surface.pitch = apart;
    }
    return surface;
}

struct sim_scan sim_scan_out(const pvrsim_device *device)
{
    uint32_t read = SIM_REGISTER(device, FB_R_CTRL), output = SIM_REGISTER(device, VO_CONTROL);
    struct sim_scan scan = { .surface = frame_buffer(device) };
    if (!FB_R_CTRL_ENABLE(read) || VO_CONTROL_BLANK_VIDEO(output))
        scan.effects = SIM_SCAN_BLANK | VO_BORDER_COL_RGB(SIM_REGISTER(device, VO_BORDER_COL));

    /* A small mode is doubled to fill the display, and keeps one pixel for each of its own. */
    if (VO_CONTROL_PIXEL_DOUBLE(output) && 2 * scan.surface.width > clocks_in_line(device))
        scan.effects |= SIM_SCAN_DOUBLE_X;
    if (FB_R_CTRL_LINE_DOUBLE(read) && scan.surface.height > MAX_DOUBLED_ROWS)
        scan.effects |= SIM_SCAN_DOUBLE_Y;
    return scan;
}

pvrsim_result sim_scan_read(const pvrsim_device *device, const pvrsim_surface *surface,
                            uint32_t effects, uint32_t *argb)
{
    pvrsim_result result = pvrsim_device_read_surface(device, surface, argb);
    if (result != PVRSIM_OK || !effects)
        return result;
    bool double_x = effects & SIM_SCAN_DOUBLE_X, double_y = effects & SIM_SCAN_DOUBLE_Y;
    /* Backwards, so that no pixel is replaced before it is used. */
    for (uint32_t y = surface->height; y--;)
        for (uint32_t x = surface->width; x--;)
            argb[y * surface->width + x] =
                effects & SIM_SCAN_BLANK ? 0xFF000000 | (effects & SIM_SCAN_BORDER_RGB)
                                         : argb[(y >> double_y) * surface->width + (x >> double_x)];
    return PVRSIM_OK;
}
