/* The desktop window that shows the canvas, or nothing at all when drawing off screen. */
#ifndef INSPECTOR_DISPLAY_H
#define INSPECTOR_DISPLAY_H

#include "inspector/ui/ui.h"
#include "inspector/window.h"

#include <SDL.h>

/* In units; below this the pages do not fit. */
#define DISPLAY_MIN_WIDTH 1024
#define DISPLAY_MIN_HEIGHT 600

struct display {
    SDL_Window *window; /* NULL off screen */
    SDL_Cursor *hand;
    bool pointing;
    uint32_t width, height; /* off screen */
    float scale;            /* asked for, or 0 */
    float density;          /* pixels to one of the desktop's points */
};

bool display_open(struct display *display, const struct window_options *options,
                  struct failure *failure);
void display_close(struct display *display);

/* Gives the canvas the window's size, and the fonts its density. */
bool display_fit(struct display *display, struct ui *ui, struct failure *failure);

void display_show(struct display *display, const struct ui *ui, const char *title);

#endif
