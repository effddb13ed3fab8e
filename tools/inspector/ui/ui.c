#include "inspector/ui/ui.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#define WRAPPED_LINE_HEIGHT 18.0F

struct rect cut_left(struct rect *from, float width)
{
    struct rect strip = { from->x, from->y, fminf(width, from->w), from->h };
    from->x += strip.w;
    from->w -= strip.w;
    return strip;
}

struct rect cut_right(struct rect *from, float width)
{
    width = fminf(width, from->w);
    from->w -= width;
    return (struct rect){ from->x + from->w, from->y, width, from->h };
}

struct rect cut_top(struct rect *from, float height)
{
    struct rect strip = { from->x, from->y, from->w, fminf(height, from->h) };
    from->y += strip.h;
    from->h -= strip.h;
    return strip;
}

struct rect cut_bottom(struct rect *from, float height)
{
    height = fminf(height, from->h);
    from->h -= height;
    return (struct rect){ from->x, from->y + from->h, from->w, height };
}

struct rect rect_inset(struct rect rect, float x, float y)
{
    return (struct rect){ rect.x + x, rect.y + y, fmaxf(0, rect.w - 2 * x),
                          fmaxf(0, rect.h - 2 * y) };
}

struct rect rect_centered(struct rect in, float width, float height)
{
    return (struct rect){ in.x + floorf((in.w - width) / 2), in.y + floorf((in.h - height) / 2),
                          width, height };
}

bool rect_holds(struct rect rect, struct point point)
{
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

static int32_t to_pixels(const struct ui *ui, float units)
{
    float pixels = units * ui->scale;
    return pixels > -1e8F && pixels < 1e8F ? (int32_t)floorf(pixels + 0.5F)
           : pixels > 0                    ? 100000000
                                           : -100000000;
}

struct area ui_area(const struct ui *ui, struct rect rect)
{
    return (struct area){ to_pixels(ui, rect.x), to_pixels(ui, rect.y),
                          to_pixels(ui, rect.x + rect.w), to_pixels(ui, rect.y + rect.h) };
}

struct area ui_clip(struct ui *ui, struct rect rect)
{
    struct area outer = ui->canvas.clip;
    ui->canvas.clip = area_intersect(outer, ui_area(ui, rect));
    return outer;
}

void ui_unclip(struct ui *ui, struct area outer)
{
    ui->canvas.clip = outer;
}

bool ui_visible(const struct ui *ui, struct rect rect)
{
    struct area area = area_intersect(ui->canvas.clip, ui_area(ui, rect));
    return area.left < area.right && area.top < area.bottom;
}

static bool reaches(const struct ui *ui, struct rect rect, struct point point)
{
    struct area clip = ui->canvas.clip;
    return !ui->blocked && rect_holds(rect, point) &&
           rect_holds(
               (struct rect){ clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top },
               (struct point){ point.x * ui->scale, point.y * ui->scale });
}

bool ui_hovered(const struct ui *ui, struct rect rect)
{
    return reaches(ui, rect, ui->input.pointer) && (!ui->input.held || ui_held(ui, rect));
}

bool ui_clicked(struct ui *ui, struct rect rect)
{
    if (!ui->input.released || !reaches(ui, rect, ui->input.pointer) ||
        !reaches(ui, rect, ui->input.pressed_at))
        return false;
    ui->input.released = false;
    ui->again = true;
    return true;
}

bool ui_held(const struct ui *ui, struct rect rect)
{
    return ui->input.held && reaches(ui, rect, ui->input.pressed_at);
}

bool ui_key(struct ui *ui, uint32_t key)
{
    if (ui->blocked || ui->editing || key == KEY_NONE || ui->input.key != key)
        return false;
    ui->input.key = KEY_NONE;
    ui->again = true;
    return true;
}

float ui_wheel(struct ui *ui, struct rect rect)
{
    float wheel = ui->input.wheel;
    if (wheel == 0 || !reaches(ui, rect, ui->input.pointer))
        return 0;
    ui->input.wheel = 0;
    ui->again = true;
    return wheel;
}

void ui_hint(struct ui *ui, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ui->hint, sizeof ui->hint, format, arguments);
    va_end(arguments);
}

void ui_transcribe(struct ui *ui, struct rect rect, const char *kind, const char *text)
{
    if (!ui->transcript || !ui_visible(ui, rect))
        return;
    struct area area = ui_area(ui, rect);
    if (strcmp(kind, "picture") != 0)
        area = area_intersect(area, ui->canvas.clip);
    fprintf(ui->transcript, "%d %d %d %d %s ", area.left, area.top, area.right - area.left,
            area.bottom - area.top, kind);
    for (; *text; text++)
        fputc(*text == '\n' ? ' ' : *text, ui->transcript);
    fputc('\n', ui->transcript);
}

void ui_fill(struct ui *ui, struct rect rect, uint32_t color)
{
    canvas_fill(&ui->canvas, ui_area(ui, rect), color);
}

void ui_box(struct ui *ui, struct rect rect, float radius, uint32_t color)
{
    canvas_box(&ui->canvas, ui_area(ui, rect), radius * ui->scale, 0, color);
}

void ui_outline(struct ui *ui, struct rect rect, float radius, float thickness, uint32_t color)
{
    canvas_box(&ui->canvas, ui_area(ui, rect), radius * ui->scale, thickness * ui->scale, color);
}

void ui_line(struct ui *ui, struct point from, struct point to, float thickness, uint32_t color)
{
    float scale = ui->scale;
    canvas_line(&ui->canvas, (struct point){ from.x * scale, from.y * scale },
                (struct point){ to.x * scale, to.y * scale }, thickness * scale, color);
}

void ui_marker(struct ui *ui, struct rect rect, uint32_t color)
{
    rect = rect_inset(rect, fminf(0, rect.w / 2 - 3), fminf(0, rect.h / 2 - 3));
    ui_outline(ui, rect_inset(rect, -4, -4), 4, 4, color_alpha(COLOR_BLACK, 200));
    ui_outline(ui, rect_inset(rect, -3, -3), 3, 2, color);
}

void ui_swatch(struct ui *ui, struct rect rect, uint32_t argb)
{
    ui_fill(ui, rect, color_over(COLOR_CHECKER_DARK, argb));
    if (argb >> 24 == 255)
        return;
    uint32_t light = color_over(COLOR_CHECKER_LIGHT, argb);
    float w = rect.w / 2, h = rect.h / 2;
    ui_fill(ui, (struct rect){ rect.x, rect.y, w, h }, light);
    ui_fill(ui, (struct rect){ rect.x + w, rect.y + h, w, h }, light);
}

void ui_picture(struct ui *ui, struct rect rect, const struct picture *picture)
{
    struct area area = ui_area(ui, rect);
    double width = area.right - area.left, height = area.bottom - area.top;
    if (!picture->argb || width <= 0 || height <= 0)
        return;
    double zoom = fmin(width / picture->width, height / picture->height);
    canvas_picture(&ui->canvas, picture, area.left + (int32_t)(width - picture->width * zoom) / 2,
                   area.top + (int32_t)(height - picture->height * zoom) / 2, zoom,
                   to_pixels(ui, 4));
}

float ui_text_width(struct ui *ui, enum font font, const char *text)
{
    return ceilf(text_set(ui->text, font, text, INT32_MAX)->mask.width / ui->scale);
}

static void draw_run(struct ui *ui, const struct text_run *run, struct rect rect, uint32_t color)
{
    canvas_mask(&ui->canvas, &run->mask, to_pixels(ui, rect.x),
                to_pixels(ui, rect.y + rect.h / 2 - 0.25F) - run->middle, color);
}

static void offer_copy(struct ui *ui, struct rect rect, const char *text)
{
    if (ui_hovered(ui, rect) && ui_key(ui, KEY_CONTROL | 'c'))
        snprintf(ui->copied, sizeof ui->copied, "%s", text);
}

float ui_text_aligned(float align, struct ui *ui, struct rect rect, enum font font, uint32_t color,
                      const char *format, ...)
{
    if (!ui_visible(ui, rect))
        return 0;
    char text[sizeof ui->hint];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const struct text_run *run = text_set(ui->text, font, text, to_pixels(ui, rect.w) + 1);
    float width = run->mask.width / ui->scale;
    rect.x += (rect.w - width) * align;
    rect.w = width;
    draw_run(ui, run, rect, color);
    ui_transcribe(ui, rect, run->elided ? "elided" : "text", text);
    offer_copy(ui, rect, text);
    if (run->elided && ui_hovered(ui, rect))
        ui_hint(ui, "%s", text);
    return ceilf(width);
}

/* Copies the next word. One wider than a line, such as a path, breaks at a slash if it can. */
static size_t take_word(struct ui *ui, enum font font, const char *text, float width,
                        char word[128])
{
    size_t length = strcspn(text, " \n");
    for (length = length < 127 ? length : 127;;) {
        memcpy(word, text, length);
        word[length] = '\0';
        if (length <= 4 || ui_text_width(ui, font, word) <= width)
            return length;
        const char *slash = memrchr(word + 1, '/', length - 2);
        length = slash ? (size_t)(slash - word) + 1 : length * 7 / 8;
        while (length > 1 && (text[length] & 0xC0) == 0x80)
            length--;
    }
}

/* Copies as many words as fit, and returns where the next line begins. */
static const char *take_line(struct ui *ui, enum font font, const char *text, float width,
                             char line[384])
{
    float space = ui_text_width(ui, font, "i i") - ui_text_width(ui, font, "ii"), used = -space;
    const char *next = text, *end = text;
    while (*next && *next != '\n' && next - text < 250) {
        char word[128];
        size_t length = take_word(ui, font, next, width, word);
        used += space + text_set(ui->text, font, word, INT32_MAX)->mask.width / ui->scale;
        if (end > text && used > width)
            break;
        end = next + length;
        next = end + (*end == ' ');
    }
    snprintf(line, 384, "%.*s", (int)(end - text), text);
    return next + (*next == '\n');
}

float ui_paragraph(struct ui *ui, struct rect rect, enum font font, uint32_t color,
                   const char *text)
{
    float y = 0, widest = 0;
    for (const char *next = text; *next; y += *next ? WRAPPED_LINE_HEIGHT : 0) {
        char line[384];
        struct rect room = { rect.x, rect.y + y, rect.w, LINE_HEIGHT };
        next = take_line(ui, font, next, rect.w, line);
        if (!color || !ui_visible(ui, room))
            continue;
        const struct text_run *run = text_set(ui->text, font, line, INT32_MAX);
        draw_run(ui, run, room, color);
        widest = fmaxf(widest, run->mask.width / ui->scale);
    }
    struct rect taken = { rect.x, rect.y, widest, y + LINE_HEIGHT };
    if (color) {
        ui_transcribe(ui, taken, "text", text);
        offer_copy(ui, taken, text);
    }
    return taken.h;
}
