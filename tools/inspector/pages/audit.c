/* The audit page: where the run wastes video memory, the largest saving first. */
#include "inspector/pages/pages.h"

#include <math.h>

#define ROW_HEIGHT 50.0F
#define READING_WIDTH 760.0F

static void draw_row(struct ui *ui, struct rect row, const struct advice *advice)
{
    row = rect_inset(row, 10, 6);
    struct rect upper = cut_top(&row, row.h / 2);
    cut_right(&upper, ui_text_right(ui, upper, FONT_STRONG, COLOR_GOOD, "%s",
                                    text_size(advice->saves_bytes).text) +
                          GAP);
    ui_badge(ui, &upper, COLOR_LINK, advice_kind_name(advice->kind));
    ui_text(ui, upper, FONT_STRONG, COLOR_TEXT, "%s", advice->texture.text);
    if (*advice->command.text)
        cut_right(&row, ui_text_right(ui, row, FONT_SMALL, COLOR_FAINT, "%s",
                                      advice_quality(advice).text) +
                            GAP);
    ui_text(ui, row, FONT_SMALL, COLOR_MUTED, "%s", advice->text.text);
}

static void draw_list(struct app *app, struct rect panel)
{
    struct ui *ui = &app->ui;
    struct audit_page *page = &app->audit;
    size_t count = page->audit.advice.count;
    cut_top(&panel, GAP);
    page->selected = page->selected < count ? page->selected : 0;
    bool moved = ui_list_keys(ui, &page->selected, count);
    struct list list =
        ui_list_begin(ui, panel, &page->list, count, ROW_HEIGHT, moved ? page->selected : SIZE_MAX);
    for (size_t i = list.first; i < list.end; i++) {
        if (ui_row(ui, list_row(&list, i), i == page->selected))
            page->selected = i;
        draw_row(ui, list_row(&list, i), &page->audit.advice.items[i]);
    }
    ui_list_end(ui, &list);
}

static void draw_ways(struct app *app, struct rect line, const struct advice *advice)
{
    struct ui *ui = &app->ui;
    bool texture = ui_button(ui, &line, (struct action){ "Show the texture", KEY_ENTER, NULL });
    bool block = ui_button(ui, &line, (struct action){ "Show the block", KEY_NONE, NULL });
    if (*advice->command.text &&
        ui_button(ui, &line, (struct action){ "Copy the command", KEY_NONE, NULL }))
        snprintf(ui->copied, sizeof ui->copied, "%s", advice->command.text);
    if ((texture || block) && app_seek(app, advice->frame)) {
        app->wanted_address = advice->address;
        app_go(app, texture ? PAGE_TEXTURES : PAGE_VRAM);
    }
}

static void draw_advice(struct app *app, struct rect rect, const struct advice *advice)
{
    const struct inspect_catalog *catalog = &app->subject.catalog;
    const struct inspect_texture *texture = inspect_catalog_at(catalog, advice->address);
    ui_fill(&app->ui, rect, COLOR_PANEL);
    struct sheet sheet = sheet_begin(&app->ui, rect, &app->audit.details);
    sheet.rest = rect_inset(sheet.rest, 10, 6);
    sheet.rest.w = fminf(sheet.rest.w, READING_WIDTH);
    sheet_title(&sheet, "%s", advice->texture.text);
    sheet_text(&sheet, COLOR_TEXT, "%s", advice->text.text);
    sheet_take(&sheet, GAP);
    sheet_value(&sheet, "Saves", "%s", describe_count(advice->saves_bytes, "byte").text);
    sheet_code(&sheet, "Address", "0x%06X", advice->address);
    if (*advice->command.text) {
        sheet_value(&sheet, "PSNR", "%s", advice_quality(advice).text);
        sheet_callout(&sheet, COLOR_GOOD, advice->command.text);
    }
    draw_ways(app, sheet_take(&sheet, CONTROL_HEIGHT + 12), advice);

    /* The frame shown may have something else at that address. */
    if (texture &&
        !strcmp(inspect_texture_name(texture, catalog->world).text, advice->texture.text)) {
        struct rect room = sheet_take(&sheet, 256);
        draw_thumbnail(app, cut_left(&room, 256), texture);
    }
    sheet_end(&sheet);
}

static void draw_progress(struct app *app, struct rect rect)
{
    const struct inspect_audit *audit = &app->audit.audit;
    struct phrase step =
        audit->tried.count
            ? phrase_format("Encoding texture %zu of %zu.", audit->tried.count,
                            audit->survey.textures.count)
            : phrase_format("Rendering frame %u of %u.", audit->first_frame + audit->frames_read,
                            audit->last_frame);
    if (app->audit.failed)
        draw_nothing(app, rect, "The audit stopped", "It could not read the whole run.");
    else if (app->playing)
        draw_nothing(app, rect, "Pause to audit", "The audit looks at all the frames held so far.");
    else
        draw_nothing(app, rect, "Auditing", step.text);
}

void audit_page_draw(struct app *app, struct rect rect)
{
    struct ui *ui = &app->ui;
    struct audit_page *page = &app->audit;
    if (!app->subject.run) {
        draw_nothing(app, rect, "Nothing to audit",
                     "Run a program with pvrsim, or drop a capture here.");
        return;
    }
    if (!page->audit.done && !page->failed) {
        draw_progress(app, rect);
        return;
    }
    struct rect bar = take_toolbar(ui, &rect);
    bool stale = page->failed || page->audit.last_frame < inspect_run_last_frame(app->subject.run);
    if (stale &&
        button_at_right(ui, &bar,
                        (struct action){ "Audit again", 'r', "With the frames since (R)" })) {
        app_forget_run(app);
        app->playing = false;
    }
    if (!page->audit.done) {
        draw_progress(app, rect);
        return;
    }
    ui_text(ui, bar, FONT_BODY, COLOR_TEXT, "%s", inspect_audit_summary(&page->audit).text);
    if (!page->audit.advice.count) {
        draw_nothing(app, rect, "No advice", "No texture or block wastes memory in these frames.");
        return;
    }
    draw_list(app, ui_panel(ui, &rect, SIDE_LEFT, floorf(fminf(560, 0.42F * rect.w)), COLOR_PANEL));
    draw_advice(app, rect, &page->audit.advice.items[page->selected]);
}
