/* The frame page's left panel: its scenes, and their draws. */
#include "inspector/pages/pages.h"
#include "support/hash.h"

#include <math.h>

#define SCENE_ROW_HEIGHT 54.0F
#define DRAW_ROW_HEIGHT 44.0F
#define SHORTEST_FOLD 3U

static const struct {
    const char *tag;
    uint32_t color;
} lists[SIM_LIST_COUNT] = {
    [SIM_LIST_OPAQUE] = { "OP", COLOR_LINK },
    [SIM_LIST_OPAQUE_MODIFIER] = { "OP MOD", COLOR_WARNING },
    [SIM_LIST_TRANSLUCENT] = { "TR", 0xFFC79BFF },
    [SIM_LIST_TRANSLUCENT_MODIFIER] = { "TR MOD", COLOR_WARNING },
    [SIM_LIST_PUNCH_THROUGH] = { "PT", COLOR_GOOD },
};

static struct rect list_heading(struct ui *ui, struct rect *panel, const char *heading)
{
    struct rect line = rect_inset(cut_top(panel, 32), PAD, 0);
    ui_text(ui, line, FONT_HEADING, COLOR_FAINT, "%s", heading);
    return line;
}

/* The screen comes first, then the frame's other scenes in order. */
static uint32_t scene_of_row(const struct inspect_frame *frame, size_t row)
{
    const struct inspect_scene *screen = inspect_frame_scene(frame, INSPECT_SCREEN);
    return row == 0 ? INSPECT_SCREEN
                    : row - 1 + (screen && row > (size_t)(screen - frame->scenes.items));
}

static void draw_scenes(struct app *app, struct rect *panel)
{
    struct ui *ui = &app->ui;
    const struct inspect_frame *frame = app_frame(app);
    size_t count = frame->scenes.count + !inspect_frame_scene(frame, INSPECT_SCREEN);
    list_heading(ui, panel, "SCENES");
    struct rect view = cut_top(panel, fminf(count, 3.5F) * SCENE_ROW_HEIGHT + GAP);
    ui_fill(ui, cut_top(panel, 1), COLOR_BORDER);
    struct list list =
        ui_list_begin(ui, view, &app->frame.scenes, count, SCENE_ROW_HEIGHT, SIZE_MAX);
    for (size_t i = list.first; i < list.end; i++) {
        uint32_t index = scene_of_row(frame, i);
        const struct inspect_scene *scene = inspect_frame_scene(frame, index);
        const struct picture *picture = frame_scene_picture(frame, index);
        struct rect row = list_row(&list, i);
        if (ui_row(ui, row, index == app->selection.scene))
            app_select_draw(app, index, INSPECT_NONE);
        row = rect_inset(row, 6, 6);
        struct rect thumbnail = cut_left(&row, 53);
        ui_box(ui, thumbnail, 2, COLOR_WELL);
        ui_picture(ui, thumbnail, picture);
        cut_left(&row, 9);
        ui_text(ui, cut_top(&row, row.h / 2), FONT_STRONG, COLOR_TEXT, "%s",
                frame_scene_name(app, index).text);
        ui_text(ui, row, FONT_SMALL, COLOR_MUTED, "%u×%u · %s", picture->width, picture->height,
                describe_count(scene ? scene->draw_count : 0, "draw").text);
    }
    ui_list_end(ui, &list);
}

static struct phrase name_of(const struct app *app, const struct inspect_draw *draw)
{
    const struct inspect_texture *texture =
        inspect_catalog_find(&app->subject.catalog, draw->texture);
    if (texture)
        return inspect_texture_name(texture, app->subject.catalog.world);
    return phrase_format("%s",
                         draw->sim.kind == SIM_DRAW_VOLUME ? "Modifier volume" : "Untextured");
}

static void draw_draw_row(struct app *app, struct rect row, struct draw_row which,
                          const struct inspect_draw *draw)
{
    struct ui *ui = &app->ui;
    const struct inspect_catalog *catalog = &app->subject.catalog;
    const struct inspect_texture *listed = inspect_catalog_find(catalog, draw->texture);
    bool left_out = app->frame.stop_at_draw && which.draw > app->selection.draw;
    row = rect_inset(row, 6, 5);
    struct rect thumbnail = cut_left(&row, row.h);
    if (listed) {
        struct inspect_texture texture = *listed;
        inspect_texture_set_bank(&texture, draw->palette_first);
        draw_thumbnail(app, thumbnail, &texture);
    } else {
        ui_box(ui, thumbnail, 3, COLOR_WELL);
        struct rect box = rect_inset(thumbnail, 8, 9);
        const struct point corners[] = { { box.x, box.y + box.h },
                                         { box.x + box.w / 2, box.y },
                                         { box.x + box.w, box.y + box.h } };
        for (uint32_t i = 0; i < 3; i++)
            ui_line(ui, corners[i], corners[(i + 1) % 3], 1, COLOR_FAINT);
    }
    cut_left(&row, 9);
    struct rect upper = cut_top(&row, row.h / 2);
    cut_right(&upper, ui_text_right(ui, upper, FONT_HEADING, lists[draw->sim.list].color, "%s",
                                    lists[draw->sim.list].tag) +
                          6);
    cut_left(&upper, ui_text(ui, upper, FONT_BODY, COLOR_FAINT, "%u", which.draw) + 6);
    ui_text(ui, upper, FONT_BODY, left_out ? COLOR_FAINT : COLOR_TEXT, "%s",
            name_of(app, draw).text);
    struct phrase amount = which.count > 1
                               ? describe_count(which.count, "draw")
                               : describe_count(draw->sim.primitive_count,
                                                draw->sim.kind == SIM_DRAW_SPRITE ? "quad" : "tri");
    cut_right(&row, ui_text_right(ui, row, FONT_SMALL, which.count > 1 ? COLOR_LINK : COLOR_FAINT,
                                  "%s", amount.text) +
                        6);
    ui_text(ui, row, FONT_SMALL, left_out ? COLOR_FAINT : COLOR_MUTED, "%s",
            describe_origin(app, draw).text);
}

static bool alike(const struct inspect_draw *a, const struct inspect_draw *b)
{
    return a->texture == b->texture && a->sim.origin == b->sim.origin && a->sim.list == b->sim.list;
}

static bool matches(const struct app *app, const struct inspect_draw *draw)
{
    const struct inspect_catalog *catalog = &app->subject.catalog;
    const char *filter = app->frame.filter;
    if (!*filter || strcasestr(sim_list_name(draw->sim.list), filter) ||
        strcasestr(name_of(app, draw).text, filter))
        return true;
    for (uint32_t site = draw->sim.origin; site; site = world_site(catalog->world, site).caller)
        if (strcasestr(describe_site(catalog->world, site).text, filter) ||
            strcasestr(world_site(catalog->world, site).function, filter))
            return true;
    return false;
}

/* Like draws in a row fold into one row, unless the selected draw is among them. */
static void update_rows(struct app *app, const struct inspect_draw *draws, uint32_t count)
{
    struct frame_page *page = &app->frame;
    const uint64_t facts[] = { app->subject.revision, app->selection.scene, app->selection.draw };
    uint64_t state = hash_text(hash_bytes(0, facts, sizeof facts), page->filter);
    if (state == page->rows_for)
        return;
    page->rows_for = state;
    page->rows.count = 0;
    if (!ARRAY_RESERVE(&page->rows, count))
        return;
    for (uint32_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && alike(&draws[first], &draws[end]);)
            end++;
        if (!matches(app, &draws[first]))
            continue;
        bool folded = end - first >= SHORTEST_FOLD && app->selection.draw - first >= end - first;
        for (uint32_t i = first; i < (folded ? first + 1 : end); i++)
            page->rows.items[page->rows.count++] = (struct draw_row){ i, folded ? end - first : 1 };
    }
}

static size_t selected_row(const struct app *app)
{
    for (size_t i = 0; i < app->frame.rows.count; i++)
        if (app->frame.rows.items[i].draw == app->selection.draw)
            return i;
    return SIZE_MAX;
}

/* True if a key moved the selection. The brackets take every draw, whatever the filter. */
static bool follow_keys(struct app *app, uint32_t count)
{
    struct ui *ui = &app->ui;
    size_t row = selected_row(app);
    uint32_t draw = app->selection.draw;
    int32_t step = !count ? 0 : ui_key(ui, ']') ? 1 : ui_key(ui, '[') ? -1 : 0;
    if (step) {
        uint32_t next = draw < count ? draw + step : step > 0 ? 0 : count - 1;
        draw = next < count ? next : draw;
        app->frame.stop_at_draw = true;
        app->playing = false;
    } else if (ui_list_keys(ui, &row, app->frame.rows.count)) {
        draw = app->frame.rows.items[row].draw;
    } else {
        return false;
    }
    app_select_draw(app, app->selection.scene, draw);
    return true;
}

static void draw_draws(struct app *app, struct rect panel)
{
    struct ui *ui = &app->ui;
    struct frame_page *page = &app->frame;
    const struct inspect_scene *scene = inspect_frame_scene(app_frame(app), app->selection.scene);
    const struct inspect_draw *draws = inspect_frame_draw(app_frame(app), app->selection.scene, 0);
    uint32_t count = draws ? scene->draw_count : 0;
    struct phrase hint = phrase_format("Filter %.32s", describe_count(count, "draw").text);
    struct action filter = { hint.text, '/',
                             "Show only the draws with this texture, list, file or function (/)" };
    ui_field(ui, rect_inset(cut_top(&panel, TOOLBAR_HEIGHT), GAP, GAP), filter, page->filter,
             sizeof page->filter);
    update_rows(app, draws, count);
    bool reveal = follow_keys(app, count) || app->reveal || page->reveal_draw;
    page->reveal_draw = false;
    update_rows(app, draws, count);
    size_t selected = selected_row(app);
    struct list list = ui_list_begin(ui, panel, &page->draws, page->rows.count, DRAW_ROW_HEIGHT,
                                     reveal ? selected : SIZE_MAX);
    for (size_t i = list.first; draws && i < list.end; i++) {
        struct draw_row row = page->rows.items[i];
        if (ui_row(ui, list_row(&list, i), i == selected)) {
            app_select_draw(app, app->selection.scene, row.draw);
            page->reveal_draw = true;
        }
        draw_draw_row(app, list_row(&list, i), row, &draws[row.draw]);
    }
    ui_list_end(ui, &list);
    if (!page->rows.count && *page->filter)
        ui_text_centered(ui, cut_top(&panel, 40), FONT_BODY, COLOR_FAINT, "No draw matches");
}

void frame_list_draw(struct app *app, struct rect panel)
{
    draw_scenes(app, &panel);
    draw_draws(app, panel);
}
