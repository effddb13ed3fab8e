#include "inspector/ui/sheet.h"

#include <ctype.h>
#include <stdarg.h>

#define FORMAT_INTO(text, format)                         \
    char text[2048];                                      \
    va_list arguments;                                    \
    va_start(arguments, format);                          \
    vsnprintf((text), sizeof(text), (format), arguments); \
    va_end(arguments)

struct sheet sheet_begin(struct ui *ui, struct rect view, struct scroll *scroll)
{
    float top = ui_scroll(ui, view, scroll);
    return (struct sheet){
        .ui = ui,
        .rest = { view.x + PAD, top + GAP, view.w - 2 * PAD, 1e7F },
        .name_width = 96,
        .scroll = scroll,
        .top = top,
        .outer = ui_clip(ui, view),
    };
}

void sheet_end(struct sheet *sheet)
{
    float content = sheet->rest.y - sheet->top + GAP;
    sheet->ui->again |= content != sheet->scroll->content;
    sheet->scroll->content = content;
    ui_unclip(sheet->ui, sheet->outer);
}

struct rect sheet_take(struct sheet *sheet, float height)
{
    return cut_top(&sheet->rest, height);
}

struct rect sheet_named(struct sheet *sheet, const char *name, float height)
{
    struct rect line = sheet_take(sheet, height);
    ui_text(sheet->ui, cut_left(&line, sheet->name_width), FONT_BODY, COLOR_MUTED, "%s", name);
    return line;
}

void sheet_title(struct sheet *sheet, const char *format, ...)
{
    FORMAT_INTO(text, format);
    sheet_take(sheet, 3);
    sheet_take(sheet, ui_paragraph(sheet->ui, sheet->rest, FONT_TITLE, COLOR_TEXT, text) + 5);
}

struct rect sheet_heading(struct sheet *sheet, const char *heading)
{
    char capitals[64] = "";
    for (size_t i = 0; heading[i] && i + 1 < sizeof capitals; i++)
        capitals[i] = (char)toupper((unsigned char)heading[i]);
    if (sheet->rest.y > sheet->top + GAP) {
        sheet_take(sheet, 9);
        ui_fill(sheet->ui, sheet_take(sheet, 1), COLOR_BORDER);
        sheet_take(sheet, 4);
    }
    struct rect line = sheet_take(sheet, CONTROL_HEIGHT);
    cut_left(&line, ui_text(sheet->ui, line, FONT_HEADING, COLOR_FAINT, "%s", capitals) + GAP);
    return line;
}

void sheet_text(struct sheet *sheet, uint32_t color, const char *format, ...)
{
    FORMAT_INTO(text, format);
    sheet_take(sheet, ui_paragraph(sheet->ui, sheet->rest, FONT_BODY, color, text));
}

static void wrapped_value(struct sheet *sheet, const char *name, enum font font, const char *text)
{
    struct rect room = sheet_named(sheet, name, LINE_HEIGHT);
    if (ui_text_width(sheet->ui, font, text) <= room.w)
        ui_text(sheet->ui, room, font, COLOR_TEXT, "%s", text);
    else
        sheet_take(sheet, ui_paragraph(sheet->ui, room, font, COLOR_TEXT, text) - LINE_HEIGHT);
}

void sheet_value(struct sheet *sheet, const char *name, const char *format, ...)
{
    FORMAT_INTO(text, format);
    wrapped_value(sheet, name, FONT_BODY, text);
}

void sheet_code(struct sheet *sheet, const char *name, const char *format, ...)
{
    FORMAT_INTO(text, format);
    wrapped_value(sheet, name, FONT_CODE, text);
}

bool sheet_link(struct sheet *sheet, const char *name, const char *format, ...)
{
    FORMAT_INTO(text, format);
    return ui_link(sheet->ui, sheet_named(sheet, name, LINE_HEIGHT), text);
}

void sheet_color(struct sheet *sheet, const char *name, uint32_t argb)
{
    struct rect room = sheet_named(sheet, name, LINE_HEIGHT);
    struct rect swatch = rect_centered(cut_left(&room, 14), 14, 14);
    ui_swatch(sheet->ui, swatch, argb);
    ui_outline(sheet->ui, swatch, 0, 1, color_alpha(COLOR_WHITE, 40));
    cut_left(&room, 6);
    ui_text(sheet->ui, room, FONT_CODE, COLOR_TEXT, "0x%08X", argb);
}

void sheet_callout(struct sheet *sheet, uint32_t color, const char *text)
{
    sheet_take(sheet, 4);
    float height = ui_paragraph(sheet->ui, rect_inset(sheet->rest, 10, 0), FONT_BODY, 0, text);
    struct rect box = sheet_take(sheet, height + 12);
    ui_box(sheet->ui, box, RADIUS, color_alpha(color, 28));
    ui_paragraph(sheet->ui, rect_inset(box, 10, 6), FONT_BODY, color_mix(color, COLOR_TEXT, 110),
                 text);
    sheet_take(sheet, 4);
}
