/* A picture to zoom about the pointer and drag around, with crisp texels. */
#ifndef INSPECTOR_UI_VIEWPORT_H
#define INSPECTOR_UI_VIEWPORT_H

#include "inspector/ui/ui.h"

/* Zeroed, it fits its picture. */
struct viewport {
    bool placed;               /* by the user, so it stays put when the window changes */
    double zoom;               /* device pixels to a texel */
    double center_x, center_y; /* the point of the picture that is in the middle */
    float wheel;               /* part of a notch, from a touchpad */
    uint32_t width, height;

    /* What the last pass found. */
    struct rect rect;
    int32_t left, top; /* the picture's corner, in device pixels */
    bool hovered, clicked;
    uint32_t x, y; /* the texel under the pointer */
};

/* Handles the pointer and draws the picture. `name` is for the transcript. */
void viewport_show(struct ui *ui, struct viewport *view, struct rect rect,
                   const struct picture *picture, bool alpha, const char *name);

/* The zoom's readout, which fits the picture when clicked, and the keys + - 0. */
void viewport_controls(struct ui *ui, struct viewport *view, struct rect *bar);

/* From the picture's coordinates to the window's, for overlays. */
struct point viewport_point(const struct ui *ui, const struct viewport *view, float x, float y);
struct rect viewport_rect(const struct ui *ui, const struct viewport *view, float x, float y,
                          float width, float height);

/* And back. False outside the picture. */
bool viewport_texel(const struct ui *ui, const struct viewport *view, struct point point,
                    uint32_t *x, uint32_t *y);

/* The texels in view. */
struct area viewport_visible(const struct ui *ui, const struct viewport *view);

/* Lines every `step` texels. The caller clips to the viewport. */
void viewport_grid(struct ui *ui, const struct viewport *view, uint32_t step_x, uint32_t step_y,
                   uint32_t color);

#endif
