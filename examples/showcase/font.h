/* A lower-case typeface of lines and arcs, drawn into an atlas at any size. */
#ifndef SHOWCASE_FONT_H
#define SHOWCASE_FONT_H

#include <dctex/dctex.h>

struct font {
    dctex_texture *atlas;
    const char *letters;
    float scale; /* pixels in a unit; an "o" is 8 units */
    uint32_t cell_width, cell_height;
};

/* `letters` are the ones to include, and must outlive the font. `stroke` is in pixels. */
bool font_create(struct font *font, dctex_context *ctx, const char *label, const char *letters,
                 float scale, float stroke);

float font_width(const struct font *font, const char *text);

/* Into the open translucent list. `y` is the baseline. */
void font_draw(const struct font *font, dctex_context *ctx, float x, float y, uint32_t argb,
               const char *text);

#endif
