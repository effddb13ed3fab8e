/* The cost page: the frame's estimated time by draw, by texture and by tile, and over the run. */
#include "inspector/app/chart.h"
#include "inspector/pages/pages.h"

#include <math.h>

#define ROW_HEIGHT 46.0F
#define REFRESH_CLOCKS (COST_CLOCKS_PER_MS * 1000 / 60)
#define TILE_STEP_CLOCKS 1100U /* about what an empty tile takes */

static uint32_t render_clocks(const struct inspect_sample *sample)
{
    return sample->render_clocks;
}

static struct phrase describe_ms(uint32_t clocks)
{
    return phrase_format("%.0f ms", cost_render_ms(clocks).estimate);
}

static struct phrase describe_sample(const struct inspect_sample *sample)
{
    return sample->render_clocks ? cost_describe(sample->render_clocks)
                                 : phrase_format("nothing was rendered");
}

static const struct chart time_chart = {
    "ESTIMATE, AND 60 FPS", render_clocks,           describe_ms,
    describe_sample,        20 * COST_CLOCKS_PER_MS, REFRESH_CLOCKS
};

static void draw_spender(struct app *app, struct rect row, const struct inspect_spender *spender,
                         uint64_t total)
{
    struct ui *ui = &app->ui;
    const struct inspect_catalog *catalog = &app->subject.catalog;
    const struct inspect_draw *draw =
        inspect_frame_draw(app_frame(app), spender->scene, spender->draw);
    const struct inspect_texture *texture = inspect_catalog_find(catalog, spender->texture);
    row = rect_inset(row, 6, 5);
    struct rect thumbnail = cut_left(&row, row.h);
    if (texture)
        draw_thumbnail(app, thumbnail, texture);
    cut_left(&row, 9);
    ui_box(ui, (struct rect){ row.x, row.y + row.h + 1, row.w * spender->clocks / (total + 1), 2 },
           1, draw->rate.cliff ? COLOR_WARNING : COLOR_LINK);
    struct rect upper = cut_top(&row, row.h / 2);
    cut_right(&upper, ui_text_right(ui, upper, FONT_STRONG, COLOR_TEXT, "%.1f%%",
                                    100.0 * spender->clocks / (total ? total : 1)) +
                          GAP);
    if (!app->cost.by_texture)
        cut_left(&upper, ui_text(ui, upper, FONT_BODY, COLOR_FAINT, "%u", spender->draw) + 6);
    ui_text(ui, upper, FONT_BODY, COLOR_TEXT, "%s",
            texture ? inspect_texture_name(texture, catalog->world).text : "Untextured");
    cut_right(&row, ui_text_right(ui, row, FONT_SMALL, COLOR_FAINT, "%s",
                                  describe_count(spender->shaded, "pixel").text) +
                        GAP);
    if (draw->rate.cliff)
        ui_text(ui, row, FONT_SMALL, COLOR_WARNING, "Slow: %s", cost_cliff_name(draw->rate.cliff));
    else
        ui_text(ui, row, FONT_SMALL, COLOR_MUTED, "%s",
                app->cost.by_texture ? describe_count(spender->draws, "draw").text
                                     : describe_origin(app, draw).text);
}

static void draw_spenders(struct app *app, struct rect panel)
{
    struct ui *ui = &app->ui;
    struct cost_page *page = &app->cost;
    struct rect bar = rect_inset(cut_top(&panel, TOOLBAR_HEIGHT), GAP, 0);
    ui_choice(
        ui, &bar,
        (struct action){ "By draw|By texture", 'o', "Shares of the time that all draws take (O)" },
        &page->by_texture);
    uint64_t state = app->subject.revision << 1 | page->by_texture;
    if (state != page->listed_for &&
        inspect_list_spenders(app_frame(app), page->by_texture, &page->spenders))
        page->listed_for = state;
    uint64_t total = 0;
    for (size_t i = 0; i < page->spenders.count; i++)
        total += page->spenders.items[i].clocks;
    struct list list =
        ui_list_begin(ui, panel, &page->list, page->spenders.count, ROW_HEIGHT, SIZE_MAX);
    for (size_t i = list.first; i < list.end; i++) {
        const struct inspect_spender *spender = &page->spenders.items[i];
        if (ui_row(ui, list_row(&list, i), false)) {
            app_select_draw(app, spender->scene, spender->draw);
            app_go(app, page->by_texture && spender->texture ? PAGE_TEXTURES : PAGE_FRAME);
        }
        draw_spender(app, list_row(&list, i), spender, total);
    }
    ui_list_end(ui, &list);
}

static void draw_legend(struct ui *ui, struct rect bar)
{
    cut_left(&bar, ui_text(ui, bar, FONT_SMALL, COLOR_TEXT, "Times an empty tile") + 12);
    for (uint32_t step = 1; step < HEAT_STEPS && bar.w > 40; step++)
        ui_legend(ui, &bar, heat_color(step), phrase_format("%u", 1U << (step - 1)).text);
}

static void draw_tiles(struct app *app, struct rect rect)
{
    struct ui *ui = &app->ui;
    const struct inspect_scene *scene = inspect_frame_scene(app_frame(app), INSPECT_SCREEN);
    const struct picture *picture = &app_frame(app)->screen;
    ui_fill(ui, rect, COLOR_WELL);
    if (!scene || !picture->argb)
        return;
    draw_legend(ui, rect_inset(cut_bottom(&rect, 32), PAD, 0));
    rect = rect_inset(rect, PAD, PAD);
    float scale = fminf(rect.w / picture->width, rect.h / picture->height);
    rect = rect_centered(rect, floorf(scale * picture->width), floorf(scale * picture->height));
    ui_picture(ui, rect, picture);
    ui_transcribe(ui, rect, "picture", "tiles");
    struct area outer = ui_clip(ui, rect);
    float width = 32 * scale / scene->grid.scale_x, height = 32 * scale / scene->grid.scale_y;
    for (uint32_t y = 0; y < SIM_GRID_HEIGHT; y++)
        for (uint32_t x = 0; x < SIM_GRID_WIDTH && scene->tile_clocks[y][x]; x++) {
            struct rect tile = { rect.x + x * width, rect.y + y * height, width, height };
            uint32_t clocks = scene->tile_clocks[y][x];
            float step = 1.5F + log2f((float)clocks / TILE_STEP_CLOCKS);
            ui_fill(ui, tile, color_alpha(heat_color((uint32_t)fmaxf(1, step)), 170));
            if (ui_hovered(ui, tile))
                ui_hint(ui, "Tile %u, %u · about %s · 60 frames a second allow %u for each of 300",
                        x, y, describe_count(clocks, "clock").text, REFRESH_CLOCKS / 300);
        }
    ui_unclip(ui, outer);
}

static void draw_estimate(struct sheet *sheet, const struct cost *cost)
{
    struct cost_range ms = cost_render_ms(cost->clocks);
    double refresh = cost_render_ms(REFRESH_CLOCKS).estimate;
    sheet_title(sheet, "Rendering takes %s", cost_describe(cost->clocks).text);
    if (ms.low > refresh)
        sheet_callout(sheet, COLOR_ERROR, "Too slow for 60 frames a second.");
    else if (ms.high > refresh)
        sheet_callout(sheet, COLOR_WARNING,
                      "Near the limit for 60 frames a second: measure it on a console.");
    else
        sheet_callout(sheet, COLOR_GOOD, "The chip probably keeps up with 60 frames a second.");
    sheet_text(sheet, COLOR_MUTED, COST_CAVEAT);
}

static void draw_counts(struct app *app, struct rect rect)
{
    const struct inspect_frame *frame = app_frame(app);
    const struct cost *cost = &frame->cost;
    struct sheet sheet = sheet_begin(&app->ui, rect, &app->cost.details);
    sheet.name_width = 140;
    draw_estimate(&sheet, cost);
    for (enum sim_list list = 0; list < SIM_LIST_COUNT; list++) {
        if (!cost->primitives[list] && !cost->shaded[list])
            continue;
        sheet_heading(&sheet, sim_list_name(list));
        sheet_value(&sheet, "Sent", "%s", describe_count(cost->primitives[list], "polygon").text);
        if (!sim_is_modifier_list(list))
            sheet_value(&sheet, "Shaded", "%s", describe_count(cost->shaded[list], "pixel").text);
        if (list == SIM_LIST_TRANSLUCENT && cost->deepest_sort)
            sheet_value(&sheet, "Sorted", "up to %s",
                        describe_count(cost->deepest_sort, "layer").text);
    }
    struct rect heading = sheet_heading(&sheet, "Uploaded");
    ui_text_right(&app->ui, heading, FONT_SMALL, COLOR_FAINT, "%s",
                  text_size(inspect_frame_uploaded(frame)).text);
    for (size_t route = 0; route < COUNT_OF(frame->uploaded); route++)
        if (frame->uploaded[route])
            sheet_value(&sheet, describe_transfer(route), "%s",
                        text_size(frame->uploaded[route]).text);
    if (frame->stored)
        sheet_value(&sheet, describe_transfer(TRANSFER_STORES), "%s",
                    text_size(frame->stored).text);
    ui_text_right(&app->ui, sheet_heading(&sheet, "Stalls"), FONT_SMALL, COLOR_FAINT, "%u",
                  frame->stalls);
    if (frame->stalls)
        sheet_site(app, &sheet, "First waits at", frame->first_stall_site);
    sheet_end(&sheet);
}

/* Frame dumps, runs without checks and release 0.1.0's captures have none. */
static bool has_times(const struct inspect_summary *summary)
{
    for (uint32_t i = 0; i < summary->sample_count; i++)
        if (summary->samples[i].render_clocks)
            return true;
    return false;
}

void cost_page_draw(struct app *app, struct rect rect)
{
    struct ui *ui = &app->ui;
    if (!app->subject.run || !app_frame(app)->scenes.count) {
        draw_nothing(app, rect, "Nothing was rendered",
                     app->subject.run ? "Choose another frame."
                                      : "Run a program with pvrsim, or drop a capture here.");
        return;
    }
    draw_spenders(app, ui_panel(ui, &rect, SIDE_LEFT, LIST_WIDTH + 56, COLOR_PANEL));
    draw_counts(app, ui_panel(ui, &rect, SIDE_RIGHT, details_width(app), COLOR_PANEL));
    if (has_times(inspect_run_summary(app->subject.run)))
        chart_draw(app, ui_panel(ui, &rect, SIDE_BOTTOM, floorf(rect.h / 4), COLOR_PANEL),
                   &time_chart);
    draw_tiles(app, rect);
}
