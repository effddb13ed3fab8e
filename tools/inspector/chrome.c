#include "inspector/chrome.h"

#include "capture/frame_dump.h"
#include "inspector/pages/pages.h"
#include "texel/twiddle.h"

#include <math.h>

#define MAX_PASSES 4U

/* Sixteen texels, lit in the twiddled order. */
static void draw_logo(struct ui *ui, struct rect rect)
{
    for (uint32_t i = 0; i < 16; i++) {
        uint32_t x = i % 4, y = i / 4;
        ui_fill(ui, (struct rect){ rect.x + 5 * x, rect.y + 5 * y, 4, 4 },
                color_mix(COLOR_ACCENT, COLOR_LINK, 17 * texel_twiddle(x, y, 2)));
    }
}

static uint32_t worst_color(const struct world *world)
{
    enum finding_severity worst = FINDING_NOTE;
    for (size_t i = 0; i < world->findings.count; i++)
        if (world->findings.items[i].severity > worst)
            worst = world->findings.items[i].severity;
    return severity_color(worst);
}

static void draw_tab(struct app *app, struct rect *bar, enum page page, float margin)
{
    static const char *const labels[] = { "Frame",    "Textures", "VRAM", "Palette",
                                          "Findings", "Cost",     "Audit" };
    struct ui *ui = &app->ui;
    const struct world *world = app_whole_world(app);
    size_t count = page == PAGE_TEXTURES   ? app->subject.catalog.textures.count
                   : page == PAGE_FINDINGS ? world->findings.count
                                           : 0;
    struct phrase badge = phrase_format("%zu", count);
    float width = ui_text_width(ui, FONT_STRONG, labels[page]) + 2 * margin;
    struct rect tab =
        cut_left(bar, width + (count ? ui_text_width(ui, FONT_SMALL, badge.text) + 18 : 0));
    bool current = page == app->page, hovered = ui_hovered(ui, tab);
    if (hovered) {
        ui->pointing = true;
        ui_hint(ui, "Press %u for this page", page + 1);
    }
    if (current)
        ui_box(ui, (struct rect){ tab.x + 8, tab.y + tab.h - 2, tab.w - 16, 3 }, 1, COLOR_ACCENT);
    struct rect line = rect_inset(tab, margin, 0);
    if (count)
        ui_badge(ui, &line, page == PAGE_FINDINGS ? worst_color(world) : COLOR_MUTED, badge.text);
    ui_text(ui, line, FONT_STRONG, current || hovered ? COLOR_TEXT : COLOR_MUTED, "%s",
            labels[page]);
    if (ui_clicked(ui, tab) || ui_key(ui, '1' + page))
        app_go(app, page);
}

static void draw_key_owner(struct app *app, struct rect *bar)
{
    struct ui *ui = &app->ui;
    bool game = app_game_has_keys(app);
    const char *label = game ? "Keys go to the game" : "Keys go to the inspector";
    uint32_t color = game ? COLOR_GOOD : COLOR_LINK;
    struct rect pill = cut_right(bar, ui_text_width(ui, FONT_BODY, label) + 72);
    pill = rect_centered(pill, pill.w, CONTROL_HEIGHT);
    ui_box(ui, pill, CONTROL_HEIGHT / 2, color_alpha(color, ui_hovered(ui, pill) ? 56 : 32));
    if (ui_hovered(ui, pill)) {
        ui->pointing = true;
        ui_hint(ui, "Tab switches. While the run is paused, the keys are the inspector's.");
    }
    if (ui_clicked(ui, pill) || ui_key(ui, KEY_TAB)) {
        app->keys_to_game = !game;
        app->playing |= !game;
    }
    struct rect line = rect_inset(pill, 12, 0);
    ui_box(ui, rect_centered(cut_left(&line, 8), 8, 8), 4, color);
    cut_left(&line, 7);
    ui_text_right(ui, line, FONT_SMALL, color_alpha(color, 255), "Tab");
    ui_text(ui, line, FONT_BODY, COLOR_TEXT, "%s", label);
}

static void draw_top(struct app *app, struct rect bar)
{
    struct ui *ui = &app->ui;
    bar = rect_inset(bar, PAD, 0);
    bool narrow = bar.w < 1150;
    struct rect name = cut_left(&bar, narrow ? 190 : LIST_WIDTH - PAD);
    draw_logo(ui, rect_centered(cut_left(&name, 19), 19, 19));
    cut_left(&name, 10);
    cut_left(&name, ui_text(ui, name, FONT_TITLE, COLOR_TEXT, "pvrsim") + 10);
    name.y += 1;
    ui_text(ui, name, FONT_BODY, COLOR_MUTED, "%s", app_title(app).text);
    for (enum page page = 0; page < PAGE_COUNT; page++)
        draw_tab(app, &bar, page, narrow ? 9 : 14);
    if (button_at_right(ui, &bar, (struct action){ "?", '?', "Shortcuts (?)" }))
        app->help = true;
    if (app_running(app))
        draw_key_owner(app, &bar);
}

static struct phrase describe_capture(const struct world *world, uint32_t *color)
{
    const char *program = world->begin.program ? world->begin.program : "nothing";
    if (frame_dump_made(world))
        return phrase_format("Frame dump");
    if (!world->ended || world->end.how < RECORD_ENDING_SIGNALED)
        return phrase_format("Capture of %s", program);
    *color = COLOR_ERROR;
    return phrase_format("Capture of %.64s, which %s at %.128s", program,
                         world->end.how == RECORD_ENDING_HUNG ? "hung" : "crashed",
                         describe_site(world, world->end.site).text);
}

static struct phrase describe_state(const struct app *app, uint32_t *color)
{
    const struct inspect_subject *subject = &app->subject;
    const struct inspect_run *run = subject->run;
    *color = COLOR_FAINT;
    if (!run)
        return phrase_format("%s", subject->dump          ? "VRAM dump"
                                   : subject->files.count ? "Files reload when they change"
                                                          : "Nothing is open");
    if (inspect_run_scanning(run))
        return phrase_format("Reading frame %u of %u", inspect_run_world(run)->frames,
                             inspect_run_last_frame(run));
    if (app_frame(app)->differs) {
        *color = COLOR_WARNING;
        return phrase_format("This picture differs from the one recorded");
    }
    if (!subject->live)
        return describe_capture(inspect_run_world(run), color);
    if (inspect_run_ended(run)) {
        *color = app->failed ? COLOR_ERROR : COLOR_FAINT;
        return app->outcome;
    }
    uint32_t controllers = live_input_controller_count(&app->live);
    bool behind = app_frame(app)->number < inspect_run_last_frame(run);
    *color = app->playing ? COLOR_GOOD : COLOR_WARNING;
    return phrase_format("%s%s%s",
                         !app->playing ? "Paused"
                         : behind      ? "Catching up"
                                       : "Running",
                         controllers ? " · " : "",
                         controllers ? describe_count(controllers, "controller").text : "");
}

static void draw_status(struct app *app, struct rect bar)
{
    struct ui *ui = &app->ui;
    uint32_t color;
    struct phrase state = describe_state(app, &color);
    bar = rect_inset(bar, PAD, 0);
    ui_box(ui, rect_centered(cut_left(&bar, 8), 8, 8), 4, color);
    cut_left(&bar, GAP);
    float width =
        ui_text(ui, bar, FONT_SMALL, color == COLOR_ERROR ? color : COLOR_MUTED, "%s", state.text);
    cut_left(&bar, fmaxf(width + 24, LIST_WIDTH - 16));
    struct phrase hint = phrase_format("%.255s", ui->hint);
    ui_text(ui, bar, FONT_SMALL, COLOR_TEXT, "%s", hint.text);
}

static void draw_notice(struct app *app, struct rect page)
{
    struct ui *ui = &app->ui;
    if (!app->notice.shown)
        return;
    const char *text = app->notice.text.message;
    struct rect room = { .w = fminf(620, ui_text_width(ui, FONT_BODY, text) + 16) };
    room.h = ui_paragraph(ui, room, FONT_BODY, 0, text);
    room.x = floorf(page.x + (page.w - room.w) / 2);
    room.y = page.y + page.h - room.h - 32;
    struct rect box = rect_inset(room, -PAD, -10);
    ui_box(ui, rect_inset(box, -3, -3), 10, color_alpha(COLOR_BLACK, 110));
    ui_box(ui, box, 7, COLOR_RAISED);
    ui_outline(ui, box, 7, 1, app->notice.error ? COLOR_ERROR : COLOR_GOOD);
    ui_paragraph(ui, room, FONT_BODY, COLOR_TEXT, text);
}

static void draw_pass(struct app *app)
{
    static page_drawer *const pages[] = {
        frame_page_draw,    textures_page_draw, vram_page_draw,  palette_page_draw,
        findings_page_draw, cost_page_draw,     audit_page_draw,
    };
    struct ui *ui = &app->ui;
    struct picture *picture = &ui->canvas.picture;
    struct rect whole = { 0, 0, picture->width / ui->scale, picture->height / ui->scale };
    struct rect rest = whole;
    ui->canvas.clip = (struct area){ 0, 0, picture->width, picture->height };
    ui->again = ui->pointing = ui->editing_shown = false;
    ui->hint[0] = '\0';
    ui->blocked = app->help;
    if (ui->input.pressed)
        ui->editing = NULL;

    struct rect top = ui_panel(ui, &rest, SIDE_TOP, 46, COLOR_BAR);
    struct rect status = ui_panel(ui, &rest, SIDE_BOTTOM, 27, COLOR_BAR);
    if (app->subject.run && !frame_dump_made(app->subject.catalog.world))
        timeline_draw(app, ui_panel(ui, &rest, SIDE_BOTTOM, TOOLBAR_HEIGHT, COLOR_BAR));
    enum page page = app->page;
    bool reveal = app->reveal;
    if (app->subject.run || app->subject.dump || app->subject.files.count)
        pages[page](app, rest);
    else
        draw_nothing(app, rest, "Drop a file here",
                     "A capture (.pvrcap), texture files, a palette or a raw 8 MB VRAM dump.");
    if (!ui->editing_shown)
        ui->editing = NULL;
    app->reveal &= !reveal || page != app->page;
    draw_top(app, top);
    draw_notice(app, rest);
    draw_status(app, status);
    ui->blocked = false;
    if (app->help)
        help_draw(app, whole);
}

void chrome_draw(struct app *app)
{
    struct ui *ui = &app->ui;
    uint32_t passes = 0;
    do {
        if (ui->transcript)
            rewind(ui->transcript);
        app_prepare(app);
        draw_pass(app);
        ui->input = (struct ui_input){
            .pointer = ui->input.pointer,
            .pressed_at = ui->input.pressed_at,
            .held = ui->input.held,
            .dragged = ui->input.dragged,
        };
    } while (ui->again && ++passes < MAX_PASSES);
}
