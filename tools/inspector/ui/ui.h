/*
 * Immediate-mode drawing and input. A pass draws the whole window and reacts to at most one click
 * or key, so nothing here keeps a tree of widgets. Measures are units of `scale` device pixels.
 */
#ifndef INSPECTOR_UI_UI_H
#define INSPECTOR_UI_UI_H

#include "inspector/ui/text.h"
#include "inspector/ui/theme.h"

#include <stdio.h>

#define UI_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))

struct rect {
    float x, y, w, h;
};

/* Keys are their characters, in lower case, or these. */
enum key {
    KEY_NONE = 0,
    KEY_BACKSPACE = '\b',
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 27,
    KEY_LEFT = 0x110000,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_F2,
    KEY_CONTROL = 0x1000000, /* added to any of them */
};

struct ui_input {
    struct point pointer, pressed_at;
    bool held, dragged; /* a button is down; the pointer has strayed since it went down */

    /* These last for one pass. */
    struct point motion;
    bool pressed, released;
    float wheel;
    uint32_t key;
    char typed[64];
};

struct ui {
    struct canvas canvas;
    struct text_cache *text;
    float scale;
    struct ui_input input;
    bool blocked;        /* something modal lies over what is being drawn */
    const void *editing; /* the text field that has the keys */
    bool all_selected;   /* in that field, so that what is typed replaces it */
    char copied[2048];   /* for the window to take to the clipboard */

    /* Set during a pass. */
    bool again; /* something changed after it was drawn */
    bool pointing;
    bool editing_shown; /* the field that has the keys was drawn */
    char hint[512];     /* for the status bar: what is under the pointer */
    FILE *transcript;
};

/* Each takes a strip off one side of `from` and returns it. */
struct rect cut_left(struct rect *from, float width);
struct rect cut_right(struct rect *from, float width);
struct rect cut_top(struct rect *from, float height);
struct rect cut_bottom(struct rect *from, float height);

struct rect rect_inset(struct rect rect, float x, float y);
struct rect rect_centered(struct rect in, float width, float height);
bool rect_holds(struct rect rect, struct point point);

struct area ui_area(const struct ui *ui, struct rect rect);

/* Narrows the clip, for drawing and for the pointer. Returns what to hand to ui_unclip(). */
struct area ui_clip(struct ui *ui, struct rect rect);
void ui_unclip(struct ui *ui, struct area outer);
bool ui_visible(const struct ui *ui, struct rect rect);

bool ui_hovered(const struct ui *ui, struct rect rect);
bool ui_clicked(struct ui *ui, struct rect rect);

/* A button went down in `rect` and is still down, wherever the pointer is now. */
bool ui_held(const struct ui *ui, struct rect rect);

/* These take the event, so only the first to ask gets it. */
bool ui_key(struct ui *ui, uint32_t key);
float ui_wheel(struct ui *ui, struct rect rect);

void ui_hint(struct ui *ui, const char *format, ...) UI_PRINTF(2);

/* Adds a line to the transcript, if one is being kept: where something is, and what it says. */
void ui_transcribe(struct ui *ui, struct rect rect, const char *kind, const char *text);

void ui_fill(struct ui *ui, struct rect rect, uint32_t color);
void ui_box(struct ui *ui, struct rect rect, float radius, uint32_t color);
void ui_outline(struct ui *ui, struct rect rect, float radius, float thickness, uint32_t color);
void ui_line(struct ui *ui, struct point from, struct point to, float thickness, uint32_t color);

/* An outline that shows on any picture. */
void ui_marker(struct ui *ui, struct rect rect, uint32_t color);

/* A colour over a checkerboard. */
void ui_swatch(struct ui *ui, struct rect rect, uint32_t argb);

/* The whole picture, as large as fits. */
void ui_picture(struct ui *ui, struct rect rect, const struct picture *picture);

float ui_text_width(struct ui *ui, enum font font, const char *text);

/* One line, centred vertically and elided to fit. It returns the width it took. */
float ui_text_aligned(float align, struct ui *ui, struct rect rect, enum font font, uint32_t color,
                      const char *format, ...) UI_PRINTF(6);
#define ui_text(...) ui_text_aligned(0, __VA_ARGS__)
#define ui_text_centered(...) ui_text_aligned(0.5F, __VA_ARGS__)
#define ui_text_right(...) ui_text_aligned(1, __VA_ARGS__)

/* Wraps to the width of `rect` and returns the height. With a colour of 0 it only measures. */
float ui_paragraph(struct ui *ui, struct rect rect, enum font font, uint32_t color,
                   const char *text);

#endif
