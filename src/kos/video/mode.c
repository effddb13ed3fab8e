/* Video modes, and the registers that describe one. */
#include "kos/video/mode.h"

#include "kos/report.h"

#include <dc/pvr.h>
#include <kos/dbglog.h>

#define MAX_SIDE 2048U

#define SYNC_OUTPUT (1U << 8) /* the chip makes the sync pulses itself */

#define DOUBLED (VID_PIXELDOUBLE | VID_LINEDOUBLE)
#define PAL_INTERLACED (VID_PAL | VID_INTERLACE)

/* clang-format off */
#define MODE(w, h, flags, cable, lines, clocks, x0, y0, interrupt, left, top, bottom, right) \
    { DM_##w##x##h, w, h, flags, cable, 0, lines, clocks, x0, y0, interrupt, 260,          \
      left, right, top, bottom, 0, 1, 0 }

static const vid_mode_t modes[DM_MODE_COUNT] = {
    [DM_INVALID]         = { .cable_type = CT_NONE, .fb_count = 1 },
    [DM_320x240_VGA]     = MODE(320, 240, DOUBLED,                  CT_VGA, 262, 857, 172, 40, 21, 141, 24, 263, 843),
    [DM_320x240_NTSC]    = MODE(320, 240, DOUBLED,                  CT_ANY, 262, 857, 164, 24, 21, 141, 24, 263, 843),
    [DM_640x480_VGA]     = MODE(640, 480, 0,                        CT_VGA, 524, 857, 172, 40, 21, 126, 36, 516, 837),
    [DM_640x480_NTSC_IL] = MODE(640, 480, VID_INTERLACE,            CT_ANY, 524, 857, 164, 18, 21, 126, 36, 516, 837),
    [DM_640x480_PAL_IL]  = MODE(640, 480, PAL_INTERLACED,           CT_ANY, 624, 863, 174, 45, 21, 141, 44, 620, 843),
    [DM_256x256_PAL_IL]  = MODE(256, 256, PAL_INTERLACED | DOUBLED, CT_ANY, 624, 863, 226, 37, 21, 141, 44, 620, 843),
    [DM_768x480_NTSC_IL] = MODE(768, 480, VID_INTERLACE,            CT_ANY, 524, 857,  96, 18, 21,  46, 36, 516, 837),
    [DM_768x576_PAL_IL]  = MODE(768, 576, PAL_INTERLACED,           CT_ANY, 624, 863,  88, 16, 24,  54, 44, 620, 843),
    [DM_768x480_PAL_IL]  = MODE(768, 480, PAL_INTERLACED,           CT_ANY, 624, 863,  88, 16, 24,  54, 44, 620, 843),
    [DM_320x240_PAL]     = MODE(320, 240, VID_PAL | DOUBLED,        CT_ANY, 312, 863, 174, 45, 21, 141, 44, 620, 843),
    [DM_SENTINEL]        = { .cable_type = CT_NONE, .fb_count = 1 },
};
/* clang-format on */

static vid_mode_t current;

vid_mode_t vid_builtin[DM_MODE_COUNT];
vid_mode_t *vid_mode = &current;

void mode_reset(void)
{
    memcpy(vid_builtin, modes, sizeof modes);
    vid_set_mode(DEFAULT_VID_MODE, DEFAULT_PIXEL_MODE);
}

pvrsim_pack_mode mode_pack_mode(const vid_mode_t *mode)
{
    static const pvrsim_pack_mode pack_modes[] = {
        [PM_RGB555] = PVRSIM_PACK_KRGB0555,
        [PM_RGB565] = PVRSIM_PACK_RGB565,
        [PM_RGB888P] = PVRSIM_PACK_RGB888,
        [PM_RGB0888] = PVRSIM_PACK_KRGB0888,
    };
    return pack_modes[mode->pm & 3];
}

int8_t vid_check_cable(void)
{
    NATIVE_CALL();
    static const int8_t cables[] = {
        [CABLE_VGA] = CT_VGA,
        [CABLE_RGB] = CT_RGB,
        [CABLE_COMPOSITE] = CT_COMPOSITE,
    };
    return cables[native_options()->cable];
}

static bool suits_cable(const vid_mode_t *mode)
{
    return mode->cable_type == CT_ANY || mode->cable_type == vid_check_cable();
}

static const vid_mode_t *find_mode(int name)
{
    if (name > DM_INVALID && name < DM_SENTINEL)
        return &vid_builtin[name];
    for (int i = DM_INVALID + 1; i < DM_SENTINEL; i++)
        if (vid_builtin[i].generic == name && suits_cable(&vid_builtin[i]))
            return &vid_builtin[i];
    return NULL;
}

void vid_set_mode(int dm, vid_pixel_mode_t pm)
{
    NATIVE_CALL();
    const vid_mode_t *found = find_mode(dm & ~DM_MULTIBUFFER);
    if (!found) {
        dbglog(DBG_ERROR, "vid_set_mode: there is no mode 0x%x\n", dm);
        return;
    }
    vid_mode_t mode = *found;
    mode.pm = pm;
    mode.cable_type = vid_check_cable();
    mode.fb_size = ((size_t)mode_pitch(&mode) * mode.height + 3) / 4 * 4;
    if (dm & DM_MULTIBUFFER && mode.fb_size)
        mode.fb_count = PVR_RAM_SIZE / mode.fb_size;
    vid_set_mode_ex(&mode);
}

static void write_pair(uint32_t offset, uint32_t high, uint32_t low)
{
    chip_write(offset, high << 16 | low);
}

static void write_flag(uint32_t offset, uint32_t flag, bool set)
{
    chip_write(offset, (chip_read(offset) & ~flag) | (set ? flag : 0));
}

static void write_timing(const vid_mode_t *mode, bool vga)
{
    bool pal = mode->flags & VID_PAL;
    uint32_t fields = mode->flags & VID_INTERLACE
                          ? SIM_MASK(SPG_CONTROL_INTERLACE) |
                                (pal ? SIM_MASK(SPG_CONTROL_PAL) : SIM_MASK(SPG_CONTROL_NTSC))
                          : 0;
    chip_write(PVR_IL_CFG, SYNC_OUTPUT | fields);
    write_pair(PVR_SCAN_CLK, mode->scanlines, mode->clocks);
    write_pair(PVR_VPOS_IRQ, mode->scanint1, mode->scanint2 << vga);
    write_pair(PVR_BORDER_X, mode->borderx1, mode->borderx2);
    write_pair(PVR_BORDER_Y, mode->bordery1, mode->bordery2);
    write_pair(PVR_BITMAP_X, 0, mode->bitmapx);
    write_pair(PVR_BITMAP_Y, mode->bitmapy + pal, mode->bitmapy);
    write_flag(PVR_VIDEO_CFG, SIM_MASK(VO_CONTROL_PIXEL_DOUBLE), mode->flags & VID_PIXELDOUBLE);
}

static void write_frame_buffer_format(const vid_mode_t *mode, bool vga)
{
    uint32_t doubling = mode->flags & VID_LINEDOUBLE ? SIM_MASK(FB_R_CTRL_LINE_DOUBLE) : 0;
    chip_write(PVRSIM_REG_FB_R_CTRL, SIM_PUT(FB_R_CTRL_DEPTH, mode->pm) |
                                         (vga ? SIM_MASK(FB_R_CTRL_VCLK_DIV) | doubling : 0));

    /* A field has half the rows, and skips one after each. */
    bool interlaced = mode->flags & VID_INTERLACE;
    uint32_t words = mode_pitch(mode) / 4, rows = mode->height >> interlaced;
    chip_write(PVRSIM_REG_FB_R_SIZE, SIM_PUT(FB_R_SIZE_MODULUS, 1 + words * interlaced) |
                                         SIM_PUT(FB_R_SIZE_Y, rows - 1) |
                                         SIM_PUT(FB_R_SIZE_X, words - 1));
    chip_write(PVRSIM_REG_FB_W_LINESTRIDE, words / 2);
    vid_set_dithering(mode->pm <= PM_RGB565);
}

void vid_set_mode_ex(vid_mode_t *mode)
{
    NATIVE_CALL();
    if (!suits_cable(mode)) {
        dbglog(DBG_ERROR, "vid_set_mode: the mode is for cable %d, and this is cable %d\n",
               mode->cable_type, vid_check_cable());
        return;
    }
    if ((uint32_t)mode->pm > PM_RGB0888 || mode->width - 1U >= MAX_SIDE ||
        mode->height - 1U >= MAX_SIDE) {
        report_bad_call("no video mode is %dx%d with pixel mode %d", mode->width, mode->height,
                        mode->pm);
        return;
    }
    bool vga = vid_check_cable() == CT_VGA;
    if (vga) {
        mode->flags &= ~VID_INTERLACE;
        mode->scanlines <<= !!(mode->flags & VID_LINEDOUBLE);
    }
    current = *mode;
    current.fb_curr = 0;
    vid_mode = &current;

    write_timing(&current, vga);
    write_frame_buffer_format(&current, vga);
    vid_border_color(0, 0, 0);
    vid_set_start(0);
    vid_set_vram(vid_get_start(mode_next_buffer(&current)));
    vid_set_enabled(true);
}

void vid_init(int disp_mode, vid_pixel_mode_t pixel_mode)
{
    NATIVE_CALL();
    vid_set_mode(disp_mode, pixel_mode);
    vid_empty();
}

void vid_shutdown(void)
{
    NATIVE_CALL();
    vid_init(DEFAULT_VID_MODE, DEFAULT_PIXEL_MODE);
}

uint32_t vid_border_color(uint8_t r, uint8_t g, uint8_t b)
{
    NATIVE_CALL();
    uint32_t replaced = chip_read(PVR_BORDER_COLOR);
    chip_write(PVRSIM_REG_VO_BORDER_COL, texel_argb(0, r, g, b));
    return replaced;
}

bool vid_get_enabled(void)
{
    NATIVE_CALL();
    return chip_read(PVR_FB_CFG_1) & SIM_MASK(FB_R_CTRL_ENABLE);
}

void vid_set_enabled(bool enabled)
{
    NATIVE_CALL();
    write_flag(PVR_VIDEO_CFG, SIM_MASK(VO_CONTROL_BLANK_VIDEO), !enabled);
    write_flag(PVR_FB_CFG_1, SIM_MASK(FB_R_CTRL_ENABLE), enabled);
}

void vid_set_dithering(bool enable)
{
    NATIVE_CALL();
    chip_write(PVRSIM_REG_FB_W_CTRL,
               mode_pack_mode(vid_mode) | (enable ? SIM_MASK(FB_W_CTRL_DITHER) : 0));
}
