/*
 * Video modes and the frame buffer. A program starts at 640x480 in RGB565. Calling vid_waitvbl()
 * or vid_flip(), sleeping and exiting each show the frame buffer as a frame; after pvr_init(), only
 * if the program has drawn there since the last scene.
 */
#ifndef __DC_VIDEO_H
#define __DC_VIDEO_H

#include <arch/types.h>

#include <stdbool.h>

PVRSIM_KOS_BEGIN

#define CT_ANY (-1)
#define CT_VGA 0
#define CT_NONE 1
#define CT_RGB 2
#define CT_COMPOSITE 3

/* Older C++ passes plain integers for these types, so they are not the enums themselves. */
typedef int32_t vid_pixel_mode_t;
enum vid_pixel_mode {
    PM_RGB555,
    PM_RGB565,
    PM_RGB888P,
    PM_RGB0888,
    PM_RGB888 = PM_RGB0888
};

/* Bytes in a pixel of each mode. */
static const uint8_t vid_pmode_bpp[4] __unused = { 2, 2, 3, 4 };

/* Sizes, for which vid_set_mode() picks the first mode that suits the cable. */
typedef int32_t vid_display_mode_generic_t;
enum vid_display_mode_generic {
    DM_320x240 = 0x1000,
    DM_640x480,
    DM_256x256,
    DM_768x480,
    DM_768x576,
    DM_GENERIC_FIRST = DM_320x240,
    DM_GENERIC_LAST = DM_768x576
};

/* Places in vid_builtin. */
typedef int32_t vid_display_mode_t;
enum vid_display_mode {
    DM_INVALID,
    DM_320x240_VGA,
    DM_320x240_NTSC,
    DM_640x480_VGA,
    DM_640x480_NTSC_IL,
    DM_640x480_PAL_IL,
    DM_256x256_PAL_IL,
    DM_768x480_NTSC_IL,
    DM_768x576_PAL_IL,
    DM_768x480_PAL_IL,
    DM_320x240_PAL,
    DM_SENTINEL,
    DM_MODE_COUNT
};

/* Added to a mode, asks for as many frame buffers as VRAM holds. */
#define DM_MULTIBUFFER 0x2000

#define DEFAULT_VID_MODE DM_640x480
#define DEFAULT_PIXEL_MODE PM_RGB565

#define VID_INTERLACE 1
#define VID_LINEDOUBLE 2
#define VID_PIXELDOUBLE 4
#define VID_PAL 8

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is KOS's */
typedef struct vid_mode {
    uint16_t generic;
    uint16_t width, height;
    uint32_t flags;
    int8_t cable_type;
    vid_pixel_mode_t pm;

    /* The signal's timing, which reaches the registers and has no effect on pictures. */
    uint16_t scanlines, clocks;
    uint16_t bitmapx, bitmapy;
    uint16_t scanint1, scanint2;
    uint16_t borderx1, borderx2, bordery1, bordery2;

    uint16_t fb_curr, fb_count;
    size_t fb_size;
} vid_mode_t;

extern vid_mode_t vid_builtin[DM_MODE_COUNT];
extern vid_mode_t *vid_mode;

/* The frame buffer to draw into, in the 32-bit view of VRAM. */
extern uint16_t *vram_s;
extern uint32_t *vram_l;

int8_t vid_check_cable(void);

/* A mode that is unknown, or does not suit the cable, is logged and changes nothing. */
void vid_set_mode(int dm, vid_pixel_mode_t pm);
void vid_set_mode_ex(vid_mode_t *mode);

/* These set a mode and clear VRAM. */
void vid_init(int disp_mode, vid_pixel_mode_t pixel_mode);
void vid_shutdown(void);

/* `base` is an offset in the 32-bit view. Both move vram_s and vram_l; the second shows it too. */
void vid_set_vram(uint32_t base);
void vid_set_start(uint32_t base);

/* The offset of frame buffer `fb`, or of the one on show if there is no such buffer. */
uint32_t vid_get_start(int32_t fb);

/* Shows buffer `fb`, or the next for -1. vid_flip() then draws into the one after it. */
void vid_set_fb(int32_t fb);
void vid_flip(int32_t fb);

/* Advances virtual time to the next vertical blank. */
void vid_waitvbl(void);

/* Returns the colour that it replaces. */
uint32_t vid_border_color(uint8_t r, uint8_t g, uint8_t b);

/* vid_clear() fills the frame buffer; vid_empty() zeroes all of VRAM. */
void vid_clear(uint8_t r, uint8_t g, uint8_t b);
void vid_empty(void);

bool vid_get_enabled(void);
void vid_set_enabled(bool enabled);
void vid_set_dithering(bool enable);

/* Writes the buffer at vram_l as a PPM file. Returns 0, or -1 if it cannot. */
int vid_screen_shot(const char *path);

/* The same pixels as R, G, B bytes, which the caller frees. Returns their size, or 0. */
size_t vid_screen_shot_data(uint8_t **buffer);

PVRSIM_KOS_END

#endif
