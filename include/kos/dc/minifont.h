/* ASCII text in 8x16 cells of RGB565, with pvrsim's own glyphs and no background. */
#ifndef __DC_MINIFONT_H
#define __DC_MINIFONT_H

#include <arch/types.h>
#include <kos/cdefs.h>

#include <stdint.h>

PVRSIM_KOS_BEGIN

/* `pitch` is the width of a row in pixels. These return the width drawn. */
int minifont_draw(uint16_t *buffer, uint32_t pitch, uint32_t character);
int minifont_draw_str(uint16_t *buffer, uint32_t pitch, const char *text);

void minifont_set_color(uint8_t red, uint8_t green, uint8_t blue);

PVRSIM_KOS_END

#endif
