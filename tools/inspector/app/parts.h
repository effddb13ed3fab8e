/* Pieces that several pages show. */
#ifndef INSPECTOR_APP_PARTS_H
#define INSPECTOR_APP_PARTS_H

#include "inspector/app/app.h"

#define LIST_WIDTH 264.0F
#define TEXTURE_ROW_HEIGHT 56.0F

/* Of the panel on the right, which grows a little with the window. */
float details_width(const struct app *app);

uint32_t severity_color(enum finding_severity severity);

/* From cold to hot; a step past the last is the last. */
#define HEAT_STEPS 9U
uint32_t heat_color(uint32_t step);

struct rect take_toolbar(struct ui *ui, struct rect *from);
bool button_at_right(struct ui *ui, struct rect *bar, struct action action);
void draw_nothing(struct app *app, struct rect rect, const char *title, const char *advice);
void draw_thumbnail(struct app *app, struct rect rect, const struct inspect_texture *texture);

/* "This frame", "Frame 12" or "Never". */
struct phrase describe_last_use(const struct app *app, const struct inspect_texture *texture);

/* A thumbnail with the name, size, format and cost. True when it is clicked. */
bool texture_row(struct app *app, struct rect row, const struct inspect_texture *texture,
                 bool selected);

/* A call site and its callers; the status bar gives the whole path and the function. */
void sheet_site(struct app *app, struct sheet *sheet, const char *name, uint32_t site);

/* The program's line that sent it, or "". */
struct phrase describe_origin(const struct app *app, const struct inspect_draw *draw);

/* Who wrote a byte, or PALETTE_OFFSET(entry), up to the frame shown. */
void sheet_writers(struct app *app, struct sheet *sheet, uint32_t offset);

/* The lines of source around a call site, if its file is there to read. */
void sheet_excerpt(struct app *app, struct sheet *sheet, uint32_t site);

/* Where and when a block was allocated and loaded. */
void sheet_owner(struct app *app, struct sheet *sheet, const struct inspect_owner *owner);

/* The findings about these bytes, each a link to its page. */
void sheet_findings(struct app *app, struct sheet *sheet, uint32_t address, uint32_t size);

void sheet_meter(struct sheet *sheet, const char *name, uint32_t used, uint32_t capacity);

/* Steps through the banks of a paletted texture. Returns the first entry of the one chosen. */
uint32_t bank_stepper(struct ui *ui, struct rect rect, const struct inspect_texture *texture);

/* Paints the pane's picture again if the texture or the look has changed. */
void pane_paint(struct app *app, struct pane *pane, const struct inspect_texture *texture,
                enum inspect_plane plane, const struct inspect_look *look);

#endif
