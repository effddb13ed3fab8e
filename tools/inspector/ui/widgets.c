#include "inspector/ui/widgets.h"

#include <math.h>
#include <string.h>

#define SPACING 6.0F
#define BUTTON_PADDING 10.0F

static void arrowhead(struct ui *ui, struct point base, float length, float half, uint32_t color)
{
    float s = ui->scale;
    const struct point corners[3] = {
        { base.x * s, (base.y - half) * s },
        { base.x * s, (base.y + half) * s },
        { (base.x + length) * s, base.y * s },
    };
    canvas_triangle(&ui->canvas, corners, color);
}

static void ui_icon(struct ui *ui, struct rect rect, enum icon icon, uint32_t color)
{
    float x = floorf(rect.x + rect.w / 2), y = floorf(rect.y + rect.h / 2);
    float way = icon == ICON_STEP_BACK || icon == ICON_LEFT ? -1 : 1;
    switch (icon) {
    case ICON_PLAY:
        arrowhead(ui, (struct point){ x - 4, y }, 10, 6, color);
        break;
    case ICON_PAUSE:
        ui_fill(ui, (struct rect){ x - 4, y - 5, 3, 10 }, color);
        ui_fill(ui, (struct rect){ x + 1, y - 5, 3, 10 }, color);
        break;
    case ICON_STEP_BACK:
    case ICON_STEP_FORWARD:
        arrowhead(ui, (struct point){ x - 5 * way, y }, 8 * way, 5, color);
        ui_fill(ui, (struct rect){ x + 4 * way - 1, y - 5, 2, 10 }, color);
        break;
    case ICON_LEFT:
    case ICON_RIGHT:
        ui_line(ui, (struct point){ x - 2 * way, y - 4 }, (struct point){ x + 2 * way, y }, 1.4F,
                color);
        ui_line(ui, (struct point){ x - 2 * way, y + 4 }, (struct point){ x + 2 * way, y }, 1.4F,
                color);
        break;
    }
}

struct rect ui_panel(struct ui *ui, struct rect *from, enum side side, float size, uint32_t color)
{
    static struct rect (*const cut[])(struct rect *, float) = { cut_left, cut_right, cut_top,
                                                                cut_bottom };
    struct rect panel = cut[side](from, size - 1);
    ui_fill(ui, panel, color);
    ui_fill(ui, cut[side](from, 1), COLOR_BORDER);
    return panel;
}

static struct rect take_room(struct rect *bar, float width)
{
    struct rect room = cut_left(bar, width);
    cut_left(bar, SPACING);
    return rect_centered(room, room.w, CONTROL_HEIGHT);
}

static bool offer(struct ui *ui, struct rect rect, const char *hint)
{
    if (!ui_hovered(ui, rect))
        return false;
    ui->pointing = true;
    if (hint)
        ui_hint(ui, "%s", hint);
    return true;
}

static bool press(struct ui *ui, struct rect rect, struct action action, bool on)
{
    bool hovered = offer(ui, rect, action.hint);
    ui_box(ui, rect, RADIUS, on ? COLOR_SELECTED : hovered ? COLOR_HOVER : COLOR_RAISED);
    if (on)
        ui_outline(ui, rect, RADIUS, 1, color_alpha(COLOR_ACCENT, hovered ? 220 : 130));
    return ui_clicked(ui, rect) || ui_key(ui, action.key);
}

float ui_button_width(struct ui *ui, const char *label)
{
    return ui_text_width(ui, FONT_BODY, label) + 2 * BUTTON_PADDING;
}

static bool labeled_button(struct ui *ui, struct rect *bar, struct action action, bool on)
{
    struct rect rect = take_room(bar, ui_button_width(ui, action.label));
    bool pressed = press(ui, rect, action, on);
    ui_text_centered(ui, rect, FONT_BODY, on ? COLOR_ACCENT : COLOR_TEXT, "%s", action.label);
    return pressed;
}

bool ui_button(struct ui *ui, struct rect *bar, struct action action)
{
    return labeled_button(ui, bar, action, false);
}

bool ui_icon_button(struct ui *ui, struct rect *bar, enum icon icon, struct action action)
{
    struct rect rect = take_room(bar, 32);
    bool pressed = press(ui, rect, action, false);
    ui_icon(ui, rect, icon, COLOR_TEXT);
    ui_transcribe(ui, rect, "icon", action.label);
    return pressed;
}

bool ui_toggle(struct ui *ui, struct rect *bar, struct action action, bool *on)
{
    if (!labeled_button(ui, bar, action, *on))
        return false;
    *on = !*on;
    return true;
}

bool ui_choice(struct ui *ui, struct rect *bar, struct action action, uint32_t *chosen)
{
    char text[128], *labels[8], *rest = text;
    float widths[8], total = 4;
    uint32_t count = 0, before = *chosen;
    snprintf(text, sizeof text, "%s", action.label);
    do {
        labels[count] = strsep(&rest, "|");
        widths[count] = ui_text_width(ui, FONT_BODY, labels[count]) + 16;
        total += widths[count];
    } while (++count < 8 && rest);
    struct rect track = take_room(bar, total);
    ui_box(ui, track, RADIUS, COLOR_RAISED);
    track = rect_inset(track, 2, 2);
    for (uint32_t i = 0; i < count; i++) {
        struct rect rect = cut_left(&track, widths[i]);
        bool hovered = offer(ui, rect, action.hint);
        if (i == before)
            ui_box(ui, rect, RADIUS - 1, color_mix(COLOR_HOVER, COLOR_WHITE, 18));
        ui_text_centered(ui, rect, FONT_BODY, i == before || hovered ? COLOR_TEXT : COLOR_MUTED,
                         "%s", labels[i]);
        if (ui_clicked(ui, rect))
            *chosen = i;
    }
    if (ui_key(ui, action.key))
        *chosen = (*chosen + 1) % count;
    return *chosen != before;
}

static bool step_arrow(struct ui *ui, struct rect rect, enum icon icon, const char *name,
                       bool enabled)
{
    if (enabled && offer(ui, rect, NULL))
        ui_box(ui, rect, RADIUS, COLOR_HOVER);
    ui_icon(ui, rect, icon, enabled ? COLOR_TEXT : color_alpha(COLOR_FAINT, 110));
    ui_transcribe(ui, rect, icon == ICON_LEFT ? "less" : "more", name);
    return enabled && ui_clicked(ui, rect);
}

bool ui_stepper(struct ui *ui, struct rect rect, const char *name, const char *text,
                uint32_t *value, uint32_t low, uint32_t high)
{
    ui_box(ui, rect, RADIUS, COLOR_RAISED);
    bool less = step_arrow(ui, cut_left(&rect, 24), ICON_LEFT, name, *value > low);
    bool more = step_arrow(ui, cut_right(&rect, 24), ICON_RIGHT, name, *value < high);
    ui_text_centered(ui, rect, FONT_BODY, low < high ? COLOR_TEXT : COLOR_MUTED, "%s", text);
    *value = *value + more - less;
    return less || more;
}

static bool edit(struct ui *ui, char *text, size_t capacity)
{
    uint32_t key = ui->input.key;
    if (key == (KEY_CONTROL | 'c'))
        snprintf(ui->copied, sizeof ui->copied, "%s", text);
    if (ui->all_selected && (key == KEY_BACKSPACE || *ui->input.typed))
        text[0] = '\0';
    if (*ui->input.typed || (key != KEY_NONE && key != (KEY_CONTROL | 'c')))
        ui->all_selected = key == (KEY_CONTROL | 'a');
    size_t length = strlen(text), typed = strlen(ui->input.typed);
    if (key == KEY_ENTER || key == KEY_ESCAPE)
        ui->editing = NULL;
    if (key == KEY_BACKSPACE && length > 0) {
        while (--length > 0 && (text[length] & 0xC0) == 0x80)
            continue;
        text[length] = '\0';
    } else if (key == (KEY_CONTROL | KEY_BACKSPACE) || key == (KEY_CONTROL | 'u')) {
        text[0] = '\0';
    } else if (typed > 0 && length + typed < capacity) {
        memcpy(text + length, ui->input.typed, typed + 1);
    }
    ui->input.key = KEY_NONE;
    ui->again |= key != KEY_NONE || typed > 0;
    return key != KEY_NONE || typed > 0;
}

bool ui_field(struct ui *ui, struct rect rect, struct action action, char *text, size_t capacity)
{
    bool changed = ui->editing == text && edit(ui, text, capacity);
    offer(ui, rect, action.hint);
    if (ui_clicked(ui, rect) || ui_key(ui, action.key)) {
        ui->editing = text;
        ui->all_selected = false;
    }
    bool editing = ui->editing == text;
    ui->editing_shown |= editing;
    ui_box(ui, rect, RADIUS, COLOR_WELL);
    ui_outline(ui, rect, RADIUS, 1, editing ? COLOR_ACCENT : COLOR_BORDER);
    ui_transcribe(ui, rect, "field", action.label);
    rect = rect_inset(rect, GAP, 0);
    if (!*text && !editing)
        ui_text(ui, rect, FONT_BODY, COLOR_FAINT, "%s", action.label);
    if (editing && ui->all_selected)
        ui_fill(ui,
                (struct rect){ rect.x, rect.y + 4,
                               fminf(rect.w, ui_text_width(ui, FONT_BODY, text)), rect.h - 8 },
                color_alpha(COLOR_ACCENT, 90));
    float width = ui_text(ui, rect, FONT_BODY, COLOR_TEXT, "%s", text);
    if (editing)
        ui_fill(ui, (struct rect){ rect.x + width + 1, rect.y + 6, 1, rect.h - 12 }, COLOR_ACCENT);
    return changed;
}

bool ui_row(struct ui *ui, struct rect rect, bool selected)
{
    if (selected) {
        ui_box(ui, rect, RADIUS, COLOR_SELECTED);
        ui_outline(ui, rect, RADIUS, 1, color_alpha(COLOR_ACCENT, 110));
    } else if (offer(ui, rect, NULL)) {
        ui_box(ui, rect, RADIUS, COLOR_RAISED);
    }
    return ui_clicked(ui, rect);
}

bool ui_link(struct ui *ui, struct rect rect, const char *text)
{
    rect.w = ui_text(ui, rect, FONT_BODY, COLOR_LINK, "%s", text);
    if (offer(ui, rect, NULL))
        ui_fill(ui, (struct rect){ rect.x, rect.y + rect.h / 2 + 7, rect.w, 1 }, COLOR_LINK);
    return ui_clicked(ui, rect);
}

void ui_badge(struct ui *ui, struct rect *line, uint32_t color, const char *text)
{
    struct rect rect = cut_right(line, ui_text_width(ui, FONT_SMALL, text) + 12);
    cut_right(line, SPACING);
    rect = rect_centered(rect, rect.w, 18);
    ui_box(ui, rect, 4, color_alpha(color, 40));
    ui_text_centered(ui, rect, FONT_SMALL, color, "%s", text);
}

void ui_legend(struct ui *ui, struct rect *bar, uint32_t color, const char *text)
{
    ui_box(ui, rect_centered(cut_left(bar, 10), 10, 10), 2, color);
    cut_left(bar, 5);
    cut_left(bar, ui_text(ui, *bar, FONT_SMALL, COLOR_MUTED, "%s", text) + 12);
}

void ui_empty_state(struct ui *ui, struct rect rect, const char *title, const char *advice)
{
    float width = fminf(560, rect.w - 2 * PAD);
    width = fminf(width, ui_text_width(ui, FONT_BODY, advice) + 24);
    float height = ui_paragraph(ui, (struct rect){ .w = width }, FONT_BODY, 0, advice);
    struct rect block = rect_centered(rect, rect.w, height + 30);
    struct rect heading = cut_top(&block, 30);
    block = rect_centered(block, width, height);
    if (height > LINE_HEIGHT) {
        heading = (struct rect){ block.x, heading.y, width, heading.h };
        ui_text(ui, heading, FONT_TITLE, COLOR_TEXT, "%s", title);
        ui_paragraph(ui, block, FONT_BODY, COLOR_MUTED, advice);
    } else {
        ui_text_centered(ui, heading, FONT_TITLE, COLOR_TEXT, "%s", title);
        ui_text_centered(ui, block, FONT_BODY, COLOR_MUTED, "%s", advice);
    }
}

float ui_scroll(struct ui *ui, struct rect view, struct scroll *scroll)
{
    float range = fmaxf(0, scroll->content - view.h);
    struct rect track = rect_inset((struct rect){ view.x + view.w - 8, view.y, 8, view.h }, 0, 3);
    float length = range > 0 ? fmaxf(24, track.h * view.h / scroll->content) : track.h;
    if (range > 0) {
        scroll->offset -= 60 * ui_wheel(ui, view);
        if (ui_held(ui, track) && track.h > length)
            scroll->offset =
                (ui->input.pointer.y - track.y - length / 2) / (track.h - length) * range;
    }
    scroll->offset = roundf(fmaxf(0, fminf(scroll->offset, range)));
    if (range > 0) {
        float top = track.y + (track.h - length) * scroll->offset / range;
        ui_box(ui, (struct rect){ track.x + 2, top, 4, length }, 2,
               ui_hovered(ui, track) ? COLOR_MUTED : color_alpha(COLOR_FAINT, 140));
    }
    return view.y - scroll->offset;
}

/* Scrolls just far enough to show a stretch of the content. */
static void scroll_reveal(struct scroll *scroll, float view_height, float top, float height)
{
    scroll->offset = fminf(top, fmaxf(scroll->offset, top + height - view_height));
}

struct list ui_list_begin(struct ui *ui, struct rect view, struct scroll *scroll, size_t count,
                          float row_height, size_t reveal)
{
    scroll->content = count * row_height + GAP;
    if (reveal < count)
        scroll_reveal(scroll, view.h, reveal * row_height, row_height + GAP);
    float top = ui_scroll(ui, view, scroll);
    size_t end = (size_t)((scroll->offset + view.h) / row_height) + 1;
    return (struct list){
        .first = (size_t)(scroll->offset / row_height),
        .end = end < count ? end : count,
        .origin = { view.x + GAP, top, view.w - 2 * GAP, row_height },
        .outer = ui_clip(ui, view),
    };
}

struct rect list_row(const struct list *list, size_t index)
{
    struct rect row = list->origin;
    row.y += index * row.h;
    return rect_inset(row, 0, 1);
}

void ui_list_end(struct ui *ui, const struct list *list)
{
    ui_unclip(ui, list->outer);
}

bool ui_list_keys(struct ui *ui, size_t *selected, size_t count)
{
    static const struct {
        uint32_t key;
        int64_t step;
    } moves[] = { { KEY_UP, -1 }, { KEY_DOWN, 1 }, { KEY_PAGE_UP, -10 }, { KEY_PAGE_DOWN, 10 } };
    for (size_t i = 0; i < 4 && count > 0; i++)
        if (ui_key(ui, moves[i].key)) {
            int64_t to = *selected < count ? (int64_t)*selected + moves[i].step : 0;
            *selected = to < 0 ? 0 : (size_t)to < count ? (size_t)to : count - 1;
            return true;
        }
    return false;
}
