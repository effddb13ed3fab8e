/* Turns SDL's events into the input of the next pass, or into the game's. */
#ifndef INSPECTOR_INPUT_H
#define INSPECTOR_INPUT_H

#include "inspector/app.h"
#include "inspector/pads.h"

enum input_effect {
    INPUT_NOTHING,
    INPUT_REDRAW_SOON, /* more events may be taken first */
    INPUT_REDRAW_NOW,  /* a click or a key, which needs a pass of its own */
};

/* `unit` is how many of the interface's units one of SDL's points is. */
enum input_effect input_take(struct app *app, struct pads *pads, const SDL_Event *event,
                             float unit);

#endif
