/* The debug device "fb": text on a 16-bit screen. */
#ifndef __DC_FB_CONSOLE_H
#define __DC_FB_CONSOLE_H

#include <arch/types.h>
#include <kos/dbgio.h>

PVRSIM_KOS_BEGIN

/* NULL is the frame buffer. The margins start as 32 pixels. */
void dbgio_fb_set_target(uint16_t *pixels, int width, int height, int margin_x, int margin_y);

PVRSIM_KOS_END

#endif
