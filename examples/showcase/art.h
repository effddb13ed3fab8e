/* The showcase's pictures, all computed. Each function returns NULL if dctex or malloc fails. */
#ifndef SHOWCASE_ART_H
#define SHOWCASE_ART_H

#include <dctex/dctex.h>

#define SCREEN_WIDTH 640
#define SCREEN_HEIGHT 480
#define HORIZON 276

#define WINDOW_PALETTES 4 /* rows 0 to 3 of the palette texture; the mountains' is the next */
#define MOUNTAIN_PALETTE (256 * WINDOW_PALETTES)

dctex_texture *art_sky(dctex_context *ctx);       /* RGB8, stored as RGB565 */
dctex_texture *art_planet(dctex_context *ctx);    /* the same */
dctex_texture *art_rings(dctex_context *ctx);     /* RGBA8 */
dctex_texture *art_mountains(dctex_context *ctx); /* RG8: shade and coverage */
dctex_texture *art_window(dctex_context *ctx);    /* R8: a rose window */
dctex_texture *art_palettes(dctex_context *ctx);

/* The user's PNG. Says why on stderr if it fails. */
dctex_texture *art_load(dctex_context *ctx, const char *path);

dctex_result art_cycle_palettes(dctex_texture *palettes, uint32_t frame);

/* 0xRRGGBB of the light that a window gives off. */
uint32_t art_window_light(uint32_t palette);

/* From 0 to 1, and the same for the same arguments. */
float art_random(int x, int y);

#endif
