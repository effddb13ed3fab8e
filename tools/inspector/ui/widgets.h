/* Controls. Those that take a `bar` cut their room from its left and are centred in its height. */
#ifndef INSPECTOR_UI_WIDGETS_H
#define INSPECTOR_UI_WIDGETS_H

#include "inspector/ui/ui.h"

enum icon {
    ICON_PLAY,
    ICON_PAUSE,
    ICON_STEP_BACK,
    ICON_STEP_FORWARD,
    ICON_LEFT,
    ICON_RIGHT,
};

enum side {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_TOP,
    SIDE_BOTTOM,
};

/* What a control says, the key that works it, and the status bar's line about it. */
struct action {
    const char *label;
    uint32_t key;
    const char *hint;
};

struct scroll {
    float offset, content; /* the height of the content is that of the last pass */
};

/* Cuts a panel from one side of `from`, with a rule along its inner edge. */
struct rect ui_panel(struct ui *ui, struct rect *from, enum side side, float size, uint32_t color);

float ui_button_width(struct ui *ui, const char *label);
bool ui_button(struct ui *ui, struct rect *bar, struct action action);
bool ui_icon_button(struct ui *ui, struct rect *bar, enum icon icon, struct action action);

/* These return true when they change the value. */
bool ui_toggle(struct ui *ui, struct rect *bar, struct action action, bool *on);

/* The labels are separated by '|'. The key moves to the next. */
bool ui_choice(struct ui *ui, struct rect *bar, struct action action, uint32_t *chosen);

/* Arrows either side of `text`, which step the value from `low` to `high`. */
bool ui_stepper(struct ui *ui, struct rect rect, const char *name, const char *text,
                uint32_t *value, uint32_t low, uint32_t high);

/* Edits `text` in place. The label shows while it is empty. */
bool ui_field(struct ui *ui, struct rect rect, struct action action, char *text, size_t capacity);

/* The ground of a list's row. True when it is clicked. */
bool ui_row(struct ui *ui, struct rect rect, bool selected);

bool ui_link(struct ui *ui, struct rect rect, const char *text);

/* A tinted tag, cut from the right of `line`. */
void ui_badge(struct ui *ui, struct rect *line, uint32_t color, const char *text);

/* A coloured square and its meaning. */
void ui_legend(struct ui *ui, struct rect *bar, uint32_t color, const char *text);

void ui_empty_state(struct ui *ui, struct rect rect, const char *title, const char *advice);

/* Scrolls by wheel and by bar. Returns where the content begins; the caller clips to `view`. */
float ui_scroll(struct ui *ui, struct rect view, struct scroll *scroll);

/* Rows of one height, of which only those from `first` up to `end` are in view. */
struct list {
    size_t first, end;
    struct rect origin; /* of row 0 */
    struct area outer;
};

/* `reveal` is a row to bring into view, or SIZE_MAX. */
struct list ui_list_begin(struct ui *ui, struct rect view, struct scroll *scroll, size_t count,
                          float row_height, size_t reveal);
struct rect list_row(const struct list *list, size_t index);
void ui_list_end(struct ui *ui, const struct list *list);

/* Moves a selection with the up and down keys. SIZE_MAX is no selection. */
bool ui_list_keys(struct ui *ui, size_t *selected, size_t count);

#endif
