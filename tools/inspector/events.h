/* Turns SDL's events into the input of the next pass, or into the game's. */
#ifndef INSPECTOR_EVENTS_H
#define INSPECTOR_EVENTS_H

#include "inspector/app/app.h"

enum event_effect {
    EVENT_NOTHING,
    EVENT_REDRAW_SOON, /* more events may be taken first */
    EVENT_REDRAW_NOW,  /* a click or a key, which needs a pass of its own */
};

/* `unit` is how many of the interface's units one of SDL's points is. */
enum event_effect event_take(struct app *app, const SDL_Event *event, float unit);

#endif
