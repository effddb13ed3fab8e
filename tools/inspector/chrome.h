/* What surrounds every page. */
#ifndef INSPECTOR_CHROME_H
#define INSPECTOR_CHROME_H

#include "inspector/parts.h"

/* The name of the program, or of what is open. */
struct phrase chrome_title(const struct app *app);

void chrome_draw_top(struct app *app, struct rect bar);
void chrome_draw_status(struct app *app, struct rect bar);
void chrome_draw_notice(struct app *app, struct rect page);
void timeline_draw(struct app *app, struct rect bar);
void help_draw(struct app *app, struct rect whole);

#endif
