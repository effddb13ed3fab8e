/* Drawing for a VMU's screen. What falls outside it is left out. */
#ifndef __DC_VMU_FB_H
#define __DC_VMU_FB_H

#include <dc/maple/vmu.h>

#include <stdarg.h>
#include <stddef.h>

PVRSIM_KOS_BEGIN

/* A bit for each pixel, leftmost in a byte's top bit. */
typedef struct vmufb {
    uint32_t data[VMU_SCREEN_WIDTH];
} vmufb_t;

typedef struct vmufb_font {
    unsigned int id, w, h;
    size_t stride; /* bytes from one character to the next */
    const uint8_t *fontdata;
} vmufb_font_t;

void vmufb_clear(vmufb_t *buffer);
void vmufb_clear_area(vmufb_t *buffer, unsigned int x, unsigned int y, unsigned int width,
                      unsigned int height);

/* The rows of `bits` have no gaps between them. */
void vmufb_paint_area(vmufb_t *buffer, unsigned int x, unsigned int y, unsigned int width,
                      unsigned int height, const uint8_t *bits);

/* Wrapped to the area. A NULL font is the current one: at first pvrsim's own, of 4x6 pixels. */
void vmufb_print_string_into(vmufb_t *buffer, const vmufb_font_t *font, unsigned int x,
                             unsigned int y, unsigned int width, unsigned int height,
                             unsigned int line_spacing, const char *text);
void vmufb_print_string(vmufb_t *buffer, const vmufb_font_t *font, const char *text);

/* Returns the one that it replaces. */
const vmufb_font_t *vmu_set_font(const vmufb_font_t *font);
const vmufb_font_t *vmu_get_font(void);

/* Shows it upright. */
void vmufb_present(const vmufb_t *buffer, maple_device_t *device);

/* On every VMU, in place of what was there. */
void vmu_printf(const char *format, ...) __printflike(1, 2);

PVRSIM_KOS_END

#endif
