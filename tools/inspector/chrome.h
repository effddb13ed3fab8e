/* What surrounds every page. */
#ifndef INSPECTOR_CHROME_H
#define INSPECTOR_CHROME_H

#include "inspector/app/parts.h"

/* Reacts to `ui.input` and draws everything, more than once if the input changed something. */
void chrome_draw(struct app *app);

void timeline_draw(struct app *app, struct rect bar);
void help_draw(struct app *app, struct rect whole);

#endif
