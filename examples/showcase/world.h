/* The landscape, which is drawn twice a frame: upside down into the lake, then on the screen. */
#ifndef SHOWCASE_WORLD_H
#define SHOWCASE_WORLD_H

#include "art.h"

/* The lake shows the reflection at twice its width. */
#define REFLECTION_WIDTH 320
#define REFLECTION_HEIGHT (SCREEN_HEIGHT - HORIZON)

struct world {
    dctex_context *ctx;
    dctex_texture *sky, *mountains, *window;
    dctex_texture *planet, *rings; /* or, in their place: */
    dctex_texture *image;
    float time; /* in seconds */
};

/* Each goes into its list, which must be open. */
void world_draw_opaque(const struct world *world, bool reflected);
void world_draw_lake(const struct world *world, dctex_texture *reflection); /* opaque too */
void world_draw_translucent(const struct world *world, bool reflected);

#endif
