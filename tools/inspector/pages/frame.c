/* The frame page: the picture with its overlays. */
#include "inspector/app/export.h"
#include "inspector/pages/pages.h"

#include <math.h>

struct phrase frame_scene_name(const struct app *app, uint32_t scene)
{
    const struct inspect_scene *found = inspect_frame_scene(app_frame(app), scene);
    if (!found || !inspect_scene_is_target(found))
        return phrase_format("Screen");
    uint32_t address = found->render.target.address % PVRSIM_VRAM_SIZE;
    const struct inspect_texture *texture = inspect_catalog_at(&app->subject.catalog, address);
    return texture ? inspect_texture_name(texture, app->subject.catalog.world)
                   : phrase_format("0x%06X", address);
}

const struct picture *frame_scene_picture(const struct inspect_frame *frame, uint32_t scene)
{
    const struct inspect_scene *found = inspect_frame_scene(frame, scene);
    return found && inspect_scene_is_target(found) ? &found->picture : &frame->screen;
}

static const struct inspect_study *ask(struct app *app)
{
    struct frame_page *page = &app->frame;
    struct selection *selection = &app->selection;
    const struct inspect_frame *frame = app_frame(app);
    struct inspect_question question = {
        .scene = selection->scene,
        .draw = selection->draw,
        .draw_limit = page->stop_at_draw && selection->draw != INSPECT_NONE ? selection->draw + 1
                                                                            : SIM_NO_DRAW,
        .all_shapes = page->wireframe,
        .tiles = page->tiles,
        .planes = page->show != SHOW_PICTURE,
        .pixel = selection->has_pixel,
        .x = selection->pixel.x,
        .y = selection->pixel.y,
    };
    struct failure failure;
    if (!inspect_run_ask(app->subject.run, &question, &failure)) {
        app_complain(app, &failure);
        page->wireframe = page->tiles = selection->has_pixel = false;
        page->show = SHOW_PICTURE;
        selection->draw = INSPECT_NONE;
    }
    return inspect_study_answers(&frame->study, &question) ? &frame->study : NULL;
}

/* The clear part of a sprite is drawn too, but is not what a click means. */
static bool shows(const struct sim_fragment *fragment)
{
    return fragment->list != SIM_LIST_TRANSLUCENT ||
           (fragment->sample.before ^ fragment->sample.after) & 0xFFFFFF;
}

/* While the picture stops at a draw, selecting another would change it. */
static void select_top_draw(struct app *app, const struct inspect_study *study)
{
    uint32_t top = INSPECT_NONE;
    for (size_t i = 0; i < study->fragments.count; i++)
        if (study->fragments.items[i].sim.verdict == SIM_VERDICT_DRAWN &&
            (top == INSPECT_NONE || shows(&study->fragments.items[i].sim)))
            top = study->fragments.items[i].sim.draw;
    app->frame.wants_top_draw = false;
    if (app->frame.stop_at_draw)
        return;
    app_select_draw(app, app->selection.scene, top);
    app->frame.tab = TAB_PIXEL;
    app->frame.reveal_draw = app->ui.again = true;
}

/* A little of the picture shows through, so that its shapes can be told apart. */
static const struct picture *paint_heat(struct app *app, const struct inspect_study *study)
{
    struct picture *heat = &app->frame.heat;
    const struct picture *under = &study->picture;
    struct failure failure;
    if (!under->argb)
        return under;
    if (!heat->argb || heat->width != under->width || heat->height != under->height) {
        picture_free(heat);
        if (!picture_create(heat, under->width, under->height, &failure))
            return under;
    }
    for (size_t i = 0; i < (size_t)heat->width * heat->height; i++) {
        uint32_t step = app->frame.show == SHOW_OVERDRAW   ? study->overdraw[i]
                        : study->levels[i] == SIM_NO_LEVEL ? 0
                                                           : study->levels[i] + 1U;
        heat->argb[i] =
            color_mix(heat_color(step), 0xFF000000 | (under->argb[i] >> 8 & 255) * 0x010101, 40);
    }
    return heat;
}

static void draw_heat_legend(struct app *app, struct rect bar)
{
    bool levels = app->frame.show == SHOW_LEVELS;
    ui_box(&app->ui, bar, RADIUS, COLOR_RAISED);
    bar = rect_inset(bar, 12, 0);
    cut_left(&bar,
             ui_text(&app->ui, bar, FONT_SMALL, COLOR_TEXT, "%s", levels ? "Mip level" : "Layers") +
                 12);
    for (uint32_t step = levels; step < HEAT_STEPS; step++)
        ui_legend(&app->ui, &bar, heat_color(step),
                  phrase_format("%u%s", step - levels, step + 1 == HEAT_STEPS ? "+" : "").text);
}

static void draw_shape(struct app *app, const struct inspect_study *study,
                       const struct sim_shape *shape, float thickness, uint32_t color)
{
    struct point corners[4];
    for (uint32_t i = 0; i < shape->corner_count; i++)
        corners[i] =
            viewport_point(&app->ui, &app->frame.view, shape->corners[i].x / study->grid.scale_x,
                           shape->corners[i].y / study->grid.scale_y);

    /* Slivers get fainter lines, or a dense mesh would be one flat colour. */
    float perimeter = 0, area = 0;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        struct point a = corners[i], b = corners[(i + 1) % shape->corner_count];
        perimeter += fabsf(b.x - a.x) + fabsf(b.y - a.y);
        area += a.x * b.y - b.x * a.y;
    }
    color = color_alpha(
        color, (uint32_t)((color >> 24) * fminf(1, fmaxf(0.22F, fabsf(area) / perimeter / 7))));
    for (uint32_t i = 0; i < shape->corner_count; i++)
        ui_line(&app->ui, corners[i], corners[(i + 1) % shape->corner_count], thickness, color);
}

static void draw_shapes(struct app *app, const struct inspect_study *study)
{
    const struct sim_shape *shapes = study->shapes.items;
    for (size_t i = 0; i < study->shapes.count; i++)
        if (shapes[i].draw != app->selection.draw && shapes[i].draw < study->question.draw_limit)
            draw_shape(app, study, &shapes[i], 0.8F, color_alpha(0xFF9CFFD0, 200));
    for (size_t i = 0; i < study->shapes.count; i++)
        if (shapes[i].draw == app->selection.draw)
            draw_shape(app, study, &shapes[i], 1.3F, COLOR_ACCENT);
}

static void draw_tiles(struct app *app, const struct inspect_study *study)
{
    struct ui *ui = &app->ui;
    const struct viewport *view = &app->frame.view;
    float width = 32 / study->grid.scale_x, height = 32 / study->grid.scale_y;
    for (uint32_t y = 0; y < SIM_GRID_HEIGHT && y * height < view->height; y++)
        for (uint32_t x = 0; x < SIM_GRID_WIDTH && x * width < view->width; x++) {
            struct rect tile = viewport_rect(ui, view, x * width, y * height, width, height);
            uint32_t entries = study->tile_entries[y][x];
            ui_fill(ui, (struct rect){ tile.x, tile.y, tile.w, 1 }, color_alpha(COLOR_WHITE, 70));
            ui_fill(ui, (struct rect){ tile.x, tile.y + 1, 1, tile.h - 1 },
                    color_alpha(COLOR_WHITE, 70));
            if (!entries || tile.w < 24 || !ui_visible(ui, tile))
                continue;
            struct phrase count = phrase_format("%u", entries);
            struct rect tag = { tile.x + 1, tile.y + 1,
                                ui_text_width(ui, FONT_SMALL, count.text) + 4, 13 };
            ui_fill(ui, tag, color_alpha(COLOR_BLACK, 140));
            ui_text_centered(ui, tag, FONT_SMALL, COLOR_TEXT, "%s", count.text);
        }
}

static void hint_pixel(struct app *app, const struct picture *picture,
                       const struct inspect_study *study)
{
    const struct frame_page *page = &app->frame;
    uint32_t x = page->view.x, y = page->view.y;
    size_t index = (size_t)y * picture->width + x;
    struct phrase more = phrase_format("click for its history");
    if (study && page->show == SHOW_OVERDRAW) {
        more = describe_count(study->overdraw[index], "layer");
    } else if (study && page->show == SHOW_LEVELS) {
        more = study->levels[index] == SIM_NO_LEVEL
                   ? phrase_format("untextured")
                   : phrase_format("mip level %u", study->levels[index]);
    } else if (study && page->tiles) {
        uint32_t tile_x = inspect_grid_x(&study->grid, x) / 32,
                 tile_y = inspect_grid_y(&study->grid, y) / 32 % SIM_GRID_HEIGHT;
        more = phrase_format("tile %u, %u has %s", tile_x, tile_y,
                             describe_count(study->tile_entries[tile_y][tile_x], "list word").text);
    }
    ui_hint(&app->ui, "Pixel %u, %u · #%06X · %s", x, y, picture->argb[index] & 0xFFFFFF,
            more.text);
}

static void draw_picture(struct app *app, struct rect rect, const struct picture *picture,
                         const struct inspect_study *study)
{
    struct ui *ui = &app->ui;
    struct frame_page *page = &app->frame;
    struct selection *selection = &app->selection;
    bool heat = study && page->show != SHOW_PICTURE;

    viewport_show(ui, &page->view, rect, heat ? paint_heat(app, study) : picture, false, "frame");
    if (!picture->argb) {
        bool ended = inspect_run_ended(app->subject.run);
        ui_empty_state(ui, rect, ended ? "No picture" : "Waiting for the first frame",
                       ended ? "The program ended before it finished this frame."
                             : "The other pages show what the program has loaded so far.");
        return;
    }
    struct area outer = ui_clip(ui, rect);
    if (study) {
        struct area within = ui_clip(
            ui, rect_inset(viewport_rect(ui, &page->view, 0, 0, picture->width, picture->height),
                           -1, -1));
        if (page->wireframe && !heat)
            ui_fill(ui, rect, color_alpha(COLOR_BLACK, 110));
        draw_shapes(app, study);
        if (page->tiles)
            draw_tiles(app, study);
        ui_unclip(ui, within);
    }
    if (selection->has_pixel)
        ui_marker(ui, viewport_rect(ui, &page->view, selection->pixel.x, selection->pixel.y, 1, 1),
                  COLOR_WHITE);
    if (heat)
        draw_heat_legend(app, rect_centered(cut_bottom(&rect, 40), 392, CONTROL_HEIGHT));
    ui_unclip(ui, outer);
    if (page->view.hovered)
        hint_pixel(app, picture, study);
    if (page->view.clicked)
        app_select_pixel(app, (struct inspect_point){ page->view.x, page->view.y });
}

static void draw_toolbar(struct app *app, struct rect *bar)
{
    struct ui *ui = &app->ui;
    struct frame_page *page = &app->frame;
    ui_choice(ui, bar,
              (struct action){ "Picture|Overdraw|Mip level", 'o', "What each pixel shows (O)" },
              &page->show);
    cut_left(bar, GAP);
    ui_toggle(ui, bar, (struct action){ "Wireframe", 'w', "The outline of every polygon (W)" },
              &page->wireframe);
    ui_toggle(
        ui, bar,
        (struct action){ "Tiles", 't', "The 32×32 tiles, with the object list words of each (T)" },
        &page->tiles);
    struct action stop = {
        "Stop at draw", 'd',
        "Leave out the draws after the selected one (D); [ and ] step through them"
    };
    if (ui_toggle(ui, bar, stop, &page->stop_at_draw) && page->stop_at_draw &&
        app->selection.draw == INSPECT_NONE)
        app_select_draw(app, app->selection.scene, 0);
    if (ui_key(ui, KEY_ESCAPE)) {
        app_select_draw(app, app->selection.scene, INSPECT_NONE);
        app->selection.has_pixel = page->stop_at_draw = false;
    }
}

void frame_page_draw(struct app *app, struct rect rect)
{
    struct ui *ui = &app->ui;
    if (!app->subject.run) {
        draw_nothing(app, rect, "No frames here",
                     "Run a program with pvrsim, or drop a capture here.");
        return;
    }
    const struct inspect_frame *frame = app_frame(app);
    if (!inspect_frame_scene(frame, app->selection.scene) && app->selection.scene != INSPECT_SCREEN)
        app_select_draw(app, INSPECT_SCREEN, INSPECT_NONE);
    frame_list_draw(app, ui_panel(ui, &rect, SIDE_LEFT, LIST_WIDTH, COLOR_PANEL));
    struct rect bar = take_toolbar(ui, &rect);
    struct rect right = ui_panel(ui, &rect, SIDE_RIGHT, details_width(app), COLOR_PANEL);
    draw_toolbar(app, &bar);

    const struct inspect_study *study = ask(app);
    if (study && app->frame.wants_top_draw)
        select_top_draw(app, study);
    const struct picture *picture = frame_scene_picture(frame, app->selection.scene);
    if (study && study->picture.argb &&
        (study->question.draw_limit != SIM_NO_DRAW || study->question.planes))
        picture = &study->picture;
    draw_picture(app, rect, picture, study);
    if (button_at_right(
            ui, &bar,
            (struct action){ "Export PNG", KEY_CONTROL | 'e', "Save this picture (Ctrl+E)" }) &&
        picture->argb)
        export_picture(app, study && study->question.planes ? &app->frame.heat : picture,
                       PICTURE_RGB,
                       phrase_format("%.64s-%06u", frame_scene_name(app, app->selection.scene).text,
                                     frame->number)
                           .text);
    viewport_controls(ui, &app->frame.view, &bar);
    frame_details_draw(app, right, picture, study);
}
