/* The findings page: each mistake, its source, and the way to its draw, texture or block. */
#include "capture/frame_dump.h"
#include "inspector/pages/pages.h"

#include <math.h>

#define ROW_HEIGHT 50.0F
#define READING_WIDTH 860.0F

/* Errors first. The filter's choices are All, then each severity from the worst. */
static size_t update_list(struct app *app)
{
    struct findings_page *page = &app->findings;
    const struct world *world = app_whole_world(app);
    size_t selected = SIZE_MAX;
    page->listed.count = 0;
    for (uint32_t rank = 1; rank <= 3; rank++)
        for (size_t i = 0; i < world->findings.count && (!page->filter || page->filter == rank);
             i++) {
            const struct finding *finding = &world->findings.items[i];
            if (finding->severity == 3 - rank && ARRAY_PUSH(&page->listed, finding) &&
                finding->id == app->selection.finding)
                selected = page->listed.count - 1;
        }
    return selected == SIZE_MAX && page->listed.count ? 0 : selected;
}

static void draw_row(struct app *app, struct rect row, const struct finding *finding)
{
    struct ui *ui = &app->ui;
    row = rect_inset(row, 10, 6);
    struct rect dot = cut_left(&row, 18), upper = cut_top(&row, row.h / 2);
    ui_box(ui, (struct rect){ dot.x, upper.y + 5, 8, 8 }, 4, severity_color(finding->severity));
    cut_left(&upper, ui_text(ui, upper, FONT_STRONG, COLOR_TEXT, "%s", finding->rule) + GAP);
    if (finding->count > 1)
        cut_left(&upper, ui_text(ui, upper, FONT_SMALL, COLOR_FAINT, "×%u", finding->count) + GAP);
    ui_text_right(ui, upper, FONT_SMALL, COLOR_MUTED, "%s",
                  describe_site(app_whole_world(app), finding->site).text);
    ui_text(ui, row, FONT_SMALL, COLOR_MUTED, "%s", finding->message);
}

static const struct finding *draw_list(struct app *app, struct rect panel)
{
    struct ui *ui = &app->ui;
    struct findings_page *page = &app->findings;
    const struct world *world = app_whole_world(app);
    struct rect bar = rect_inset(cut_top(&panel, TOOLBAR_HEIGHT), GAP, 0);
    struct phrase choices = phrase_format(
        "All|%s|%s|%s", describe_count(world_count_findings(world, FINDING_ERROR), "error").text,
        describe_count(world_count_findings(world, FINDING_WARNING), "warning").text,
        describe_count(world_count_findings(world, FINDING_NOTE), "note").text);
    ui_choice(ui, &bar, (struct action){ choices.text, KEY_NONE, NULL }, &page->filter);
    size_t selected = update_list(app);
    bool moved = ui_list_keys(ui, &selected, page->listed.count);
    struct list list = ui_list_begin(ui, panel, &page->list, page->listed.count, ROW_HEIGHT,
                                     moved || app->reveal ? selected : SIZE_MAX);
    for (size_t i = list.first; i < list.end; i++) {
        if (ui_row(ui, list_row(&list, i), i == selected))
            selected = i;
        draw_row(app, list_row(&list, i), page->listed.items[i]);
    }
    ui_list_end(ui, &list);
    if (selected == SIZE_MAX)
        return NULL;
    app->selection.finding = page->listed.items[selected]->id;
    return page->listed.items[selected];
}

/* The block is looked for now if its frame has left the history; a draw cannot be. */
static void follow(struct app *app, const struct finding *finding, enum page page)
{
    if (!app_seek(app, finding->frame ? finding->frame : 1) && page == PAGE_FRAME)
        return;
    app->wanted_finding = finding->id;
    app_go(app, page);
}

static void draw_ways(struct app *app, struct rect line, const struct finding *finding)
{
    struct ui *ui = &app->ui;
    bool has_draw = finding->draw != FINDING_NONE, has_address = finding->address != FINDING_NONE;
    struct action frame = { has_draw ? "Show the draw" : "Show the frame",
                            has_draw || !has_address ? KEY_ENTER : KEY_NONE,
                            "Go to where it first happened" };
    if (ui_button(ui, &line, frame))
        follow(app, finding, PAGE_FRAME);
    if (has_address && ui_button(ui, &line, (struct action){ "Show the texture", KEY_ENTER, NULL }))
        follow(app, finding, PAGE_TEXTURES);
    if (has_address && ui_button(ui, &line, (struct action){ "Show the block", KEY_NONE, NULL }))
        follow(app, finding, PAGE_VRAM);
    if (strstr(finding->rule, "palette") &&
        ui_button(ui, &line, (struct action){ "Show the palette", KEY_NONE, NULL }))
        follow(app, finding, PAGE_PALETTE);
}

/* The whole stack, with the source of its first few lines. */
static void draw_place(struct app *app, struct sheet *sheet, uint32_t site, uint32_t excerpts)
{
    for (uint32_t depth = 0; site != SITE_UNKNOWN; depth++) {
        struct site place = world_site(app_whole_world(app), site);
        if (*place.file)
            sheet_text(sheet, COLOR_MUTED, "%s%s:%u%s%s", depth ? "called from " : "", place.file,
                       place.line, *place.function ? ", in " : "", place.function);
        if (depth < excerpts)
            sheet_excerpt(app, sheet, site);
        site = place.caller;
    }
}

/* As it is in the frame shown, if its block has lived since the finding. */
static void draw_texture(struct app *app, struct sheet *sheet, const struct finding *finding)
{
    const struct inspect_texture *texture =
        finding->address == FINDING_NONE
            ? NULL
            : inspect_catalog_at(&app->subject.catalog, finding->address);
    if (!texture || (texture->owner.block && texture->owner.block->frame > finding->frame))
        return;
    sheet_heading(sheet, "Texture");
    struct rect row = rect_inset(sheet_take(sheet, TEXTURE_ROW_HEIGHT), -6, 1);
    if (texture_row(app, cut_left(&row, 320), texture, false))
        follow(app, finding, PAGE_TEXTURES);
}

static void draw_finding(struct app *app, struct rect rect, const struct finding *finding)
{
    struct ui *ui = &app->ui;
    ui_fill(ui, rect, COLOR_PANEL);
    struct sheet sheet = sheet_begin(ui, rect, &app->findings.details);
    sheet.rest = rect_inset(sheet.rest, 10, 6);
    sheet.rest.w = fminf(sheet.rest.w, READING_WIDTH);
    struct rect line = sheet_take(&sheet, 30);
    cut_left(&line, ui_text(ui, line, FONT_TITLE, COLOR_TEXT, "%s", finding->rule) + 10);
    struct rect badge = cut_left(
        &line, ui_text_width(ui, FONT_SMALL, finding_severity_name(finding->severity)) + 12);
    ui_badge(ui, &badge, severity_color(finding->severity),
             finding_severity_name(finding->severity));
    ui_text_right(
        ui, line, FONT_BODY, COLOR_MUTED, "%s in frame %u",
        finding->count == 1
            ? "Once,"
            : phrase_format("%.32s, first", describe_count(finding->count, "time").text).text,
        finding->frame);
    sheet_take(&sheet, 4);
    sheet_text(&sheet, COLOR_TEXT, "%s", finding->message);
    if (*finding->help)
        sheet_callout(&sheet, COLOR_GOOD, finding->help);
    draw_ways(app, sheet_take(&sheet, CONTROL_HEIGHT + 12), finding);
    if (*world_site(app_whole_world(app), finding->site).file) {
        sheet_heading(&sheet, "Where");
        draw_place(app, &sheet, finding->site, 3);
    }
    draw_texture(app, &sheet, finding);
    for (uint32_t i = 0; i < finding->related_count; i++) {
        if (i == 0)
            sheet_heading(&sheet, "Related");
        sheet_text(&sheet, COLOR_TEXT, "%s", finding->related[i].message);
        draw_place(app, &sheet, finding->related[i].site, 1);
        sheet_take(&sheet, GAP);
    }
    sheet_take(&sheet, GAP);
    sheet_text(&sheet, COLOR_FAINT, "For more, run: pvrsim explain %s", finding->rule);
    sheet_end(&sheet);
}

void findings_page_draw(struct app *app, struct rect rect)
{
    const struct world *world = app_whole_world(app);
    if (!world->findings.count) {
        bool scanning = app->subject.run && inspect_run_scanning(app->subject.run);
        draw_nothing(
            app, rect, scanning ? "None so far" : "No findings",
            !app->subject.run || frame_dump_made(world) ? "Findings come from running a program."
            : world->begin.checked || !world->begin.program ? "The checks have found nothing wrong."
                                                            : "The program ran with --no-check.");
        return;
    }
    const struct finding *finding = draw_list(
        app, ui_panel(&app->ui, &rect, SIDE_LEFT, floorf(fminf(560, 0.38F * rect.w)), COLOR_PANEL));
    if (finding)
        draw_finding(app, rect, finding);
    else
        draw_nothing(app, rect, "None of this severity", "Choose All to see the others.");
}
