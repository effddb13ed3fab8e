/*
 * Drawing into memory, in device pixels. The window and a screenshot share it, so they show the
 * same bytes, and no graphics driver gets a say in where a texel's edge falls.
 */
#ifndef INSPECTOR_UI_CANVAS_H
#define INSPECTOR_UI_CANVAS_H

#include "support/picture.h"

#define CANVAS_MAX_SIDE 8192

/* The far edges are outside it. */
struct area {
    int32_t left, top, right, bottom;
};

struct point {
    float x, y;
};

struct canvas {
    struct picture picture;
    struct area clip; /* inside the picture */
};

struct mask {
    int32_t width, height;
    uint8_t *coverage;
};

struct area area_intersect(struct area a, struct area b);

void canvas_fill(struct canvas *canvas, struct area area, uint32_t color);

/* A rectangle with round corners: an outline of `thickness`, or filled if that is 0. */
void canvas_box(struct canvas *canvas, struct area area, float radius, float thickness,
                uint32_t color);

/* The ends may be anywhere; if one is not finite, nothing is drawn. */
void canvas_line(struct canvas *canvas, struct point from, struct point to, float thickness,
                 uint32_t color);

void canvas_triangle(struct canvas *canvas, const struct point corners[3], uint32_t color);

void canvas_mask(struct canvas *canvas, const struct mask *mask, int32_t x, int32_t y,
                 uint32_t color);

/*
 * Magnifies with hard edges: only a pixel that straddles two texels mixes them. Transparency shows
 * a checkerboard with squares of `checker` pixels; 0 ignores alpha.
 */
void canvas_picture(struct canvas *canvas, const struct picture *picture, int32_t x, int32_t y,
                    double zoom, int32_t checker);

#endif
