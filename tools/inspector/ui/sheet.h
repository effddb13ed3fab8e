/* A scrolling column of headings and named values. Long values wrap; nothing is cut short. */
#ifndef INSPECTOR_UI_SHEET_H
#define INSPECTOR_UI_SHEET_H

#include "inspector/ui/widgets.h"

struct sheet {
    struct ui *ui;
    struct rect rest; /* from the next free line down */
    float name_width;

    struct scroll *scroll;
    float top;
    struct area outer;
};

struct sheet sheet_begin(struct ui *ui, struct rect view, struct scroll *scroll);
void sheet_end(struct sheet *sheet);

struct rect sheet_take(struct sheet *sheet, float height);

/* Writes the name and returns the room for its value. */
struct rect sheet_named(struct sheet *sheet, const char *name, float height);

void sheet_title(struct sheet *sheet, const char *format, ...) UI_PRINTF(2);

/* Returns what is left of the heading's line. */
struct rect sheet_heading(struct sheet *sheet, const char *heading);

void sheet_text(struct sheet *sheet, uint32_t color, const char *format, ...) UI_PRINTF(3);
void sheet_value(struct sheet *sheet, const char *name, const char *format, ...) UI_PRINTF(3);
void sheet_code(struct sheet *sheet, const char *name, const char *format, ...) UI_PRINTF(3);
bool sheet_link(struct sheet *sheet, const char *name, const char *format, ...) UI_PRINTF(3);
void sheet_color(struct sheet *sheet, const char *name, uint32_t argb);

/* A paragraph in a tinted box. */
void sheet_callout(struct sheet *sheet, uint32_t color, const char *text);

#endif
