#include "inspector/ui/viewport.h"

#include "inspector/ui/widgets.h"
#include "support/array.h"

#include <math.h>

#define MARGIN 12.0F
#define TEXEL_GRID_FROM 12.0 /* units to a texel */

/* Whole numbers from 1 up, so that every texel is the same size. */
static const double zooms[] = {
    0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128
};

static void fit(const struct ui *ui, struct viewport *view)
{
    struct rect room = rect_inset(view->rect, MARGIN, MARGIN);
    double zoom = fminf(room.w / view->width, room.h / view->height) * ui->scale;
    view->zoom = fmax(floor(zoom) >= 0.8 * zoom ? floor(zoom) : zoom, 0.01);
    view->center_x = view->width / 2.0;
    view->center_y = view->height / 2.0;
}

/* `about` stays over the same point of the picture. */
static void step_zoom(const struct ui *ui, struct viewport *view, bool closer, struct point about)
{
    double zoom = view->zoom;
    for (size_t i = 0; i < COUNT_OF(zooms) && zoom == view->zoom; i++) {
        double step = zooms[closer ? i : COUNT_OF(zooms) - 1 - i];
        if (closer ? step > view->zoom * 1.1 : step < view->zoom / 1.1)
            zoom = step;
    }
    double shift = ui->scale * (1 / view->zoom - 1 / zoom);
    view->center_x += (about.x - view->rect.x - view->rect.w / 2) * shift;
    view->center_y += (about.y - view->rect.y - view->rect.h / 2) * shift;
    view->zoom = zoom;
    view->placed = true;
}

static void follow_pointer(struct ui *ui, struct viewport *view)
{
    view->wheel += ui_wheel(ui, view->rect);
    while (fabsf(view->wheel) >= 1) {
        step_zoom(ui, view, view->wheel > 0, ui->input.pointer);
        view->wheel -= copysignf(1, view->wheel);
    }
    if (ui_held(ui, view->rect) && ui->input.dragged) {
        view->center_x -= ui->input.motion.x * ui->scale / view->zoom;
        view->center_y -= ui->input.motion.y * ui->scale / view->zoom;
        view->placed = true;
    }

    /* Some of the picture always stays in view. */
    double slack_x = 0.45 * view->rect.w * ui->scale / view->zoom;
    double slack_y = 0.45 * view->rect.h * ui->scale / view->zoom;
    view->center_x = fmax(-slack_x, fmin(view->center_x, view->width + slack_x));
    view->center_y = fmax(-slack_y, fmin(view->center_y, view->height + slack_y));
}

void viewport_show(struct ui *ui, struct viewport *view, struct rect rect,
                   const struct picture *picture, bool alpha, const char *name)
{
    ui_fill(ui, rect, COLOR_WELL);
    view->hovered = view->clicked = false;
    if (!picture->argb)
        return;
    view->placed &= view->width == picture->width && view->height == picture->height;
    view->width = picture->width;
    view->height = picture->height;
    view->rect = rect;
    if (!view->placed)
        fit(ui, view);
    follow_pointer(ui, view);
    view->left = (int32_t)lround((rect.x + rect.w / 2) * ui->scale - view->center_x * view->zoom);
    view->top = (int32_t)lround((rect.y + rect.h / 2) * ui->scale - view->center_y * view->zoom);

    struct area outer = ui_clip(ui, rect);
    struct rect whole = viewport_rect(ui, view, 0, 0, view->width, view->height);
    ui_outline(ui, rect_inset(whole, -1, -1), 0, 1, COLOR_BORDER);
    canvas_picture(&ui->canvas, picture, view->left, view->top, view->zoom,
                   alpha ? (int32_t)(8 * ui->scale) : 0);
    if (view->zoom >= TEXEL_GRID_FROM * ui->scale)
        viewport_grid(ui, view, 1, 1, color_alpha(COLOR_BLACK, 50));
    ui_transcribe(ui, whole, "picture", name);

    view->hovered =
        ui_hovered(ui, rect) && viewport_texel(ui, view, ui->input.pointer, &view->x, &view->y);
    view->clicked = view->hovered && !ui->input.dragged && ui_clicked(ui, rect);
    ui_unclip(ui, outer);
}

void viewport_controls(struct ui *ui, struct viewport *view, struct rect *bar)
{
    if (view->zoom <= 0)
        return;
    struct point about = view->hovered ? ui->input.pointer
                                       : (struct point){ view->rect.x + view->rect.w / 2,
                                                         view->rect.y + view->rect.h / 2 };
    if (ui_key(ui, '+') || ui_key(ui, '='))
        step_zoom(ui, view, true, about);
    if (ui_key(ui, '-'))
        step_zoom(ui, view, false, about);
    char label[16];
    snprintf(label, sizeof label, "%.0f%%", 100 * view->zoom);
    struct rect room = cut_right(bar, ui_button_width(ui, label));
    cut_right(bar, 6);
    if (ui_button(ui, &room, (struct action){ label, '0', "Fit the picture (0)" }))
        view->placed = false;
}

struct point viewport_point(const struct ui *ui, const struct viewport *view, float x, float y)
{
    return (struct point){ (float)(view->left + x * view->zoom) / ui->scale,
                           (float)(view->top + y * view->zoom) / ui->scale };
}

struct rect viewport_rect(const struct ui *ui, const struct viewport *view, float x, float y,
                          float width, float height)
{
    struct point corner = viewport_point(ui, view, x, y);
    float unit = (float)view->zoom / ui->scale;
    return (struct rect){ corner.x, corner.y, width * unit, height * unit };
}

bool viewport_texel(const struct ui *ui, const struct viewport *view, struct point point,
                    uint32_t *x, uint32_t *y)
{
    double across = floor((point.x * ui->scale - view->left) / view->zoom);
    double down = floor((point.y * ui->scale - view->top) / view->zoom);
    if (!(across >= 0 && down >= 0 && across < view->width && down < view->height))
        return false;
    *x = (uint32_t)across;
    *y = (uint32_t)down;
    return true;
}

struct area viewport_visible(const struct ui *ui, const struct viewport *view)
{
    struct area area = ui_area(ui, view->rect);
    area = (struct area){
        (int32_t)((area.left - view->left) / view->zoom),
        (int32_t)((area.top - view->top) / view->zoom),
        (int32_t)((area.right - view->left) / view->zoom) + 1,
        (int32_t)((area.bottom - view->top) / view->zoom) + 1,
    };
    return area_intersect(area, (struct area){ 0, 0, view->width, view->height });
}

void viewport_grid(struct ui *ui, const struct viewport *view, uint32_t step_x, uint32_t step_y,
                   uint32_t color)
{
    struct area seen = viewport_visible(ui, view);
    struct area whole = ui_area(ui, viewport_rect(ui, view, 0, 0, view->width, view->height));
    for (int32_t x = (seen.left / step_x + 1) * step_x; x < seen.right; x += (int32_t)step_x) {
        int32_t at = view->left + (int32_t)(x * view->zoom);
        canvas_fill(&ui->canvas, (struct area){ at, whole.top, at + 1, whole.bottom }, color);
    }
    for (int32_t y = (seen.top / step_y + 1) * step_y; y < seen.bottom; y += (int32_t)step_y) {
        int32_t at = view->top + (int32_t)(y * view->zoom);
        canvas_fill(&ui->canvas, (struct area){ whole.left, at, whole.right, at + 1 }, color);
    }
}
