#include "inspector/app.h"

#include "inspector/chrome.h"

#include <stdarg.h>

#define MAX_PASSES 4U
#define FIRST_READING_BYTES (256U * 256 * 2)

const char *page_name(enum page page)
{
    static const char *const names[] = { "frame", "textures", "vram", "palette", "findings" };
    return names[page];
}

static void clear_selection(struct app *app)
{
    app->selection = (struct selection){
        .scene = INSPECT_SCREEN,
        .draw = INSPECT_NONE,
        .palette_first = INSPECT_NONE,
        .address = INSPECT_NONE,
        .entry = INSPECT_NONE,
        .finding = INSPECT_NONE,
    };
}

void app_init(struct app *app)
{
    clear_selection(app);
    app->wanted_finding = INSPECT_NONE;
    app->keys_to_game = true;
    app->textures.padding = true;
}

void app_free(struct app *app)
{
    inspect_subject_clear(&app->subject);
    thumbnails_free(&app->thumbnails);
    picture_free(&app->frame.heat);
    picture_free(&app->textures.sampled.picture);
    picture_free(&app->textures.stored.picture);
    picture_free(&app->palette.preview.picture);
    free(app->textures.listed.items);
    free(app->findings.listed.items);
}

void app_notify(struct app *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->notice.text.message, sizeof app->notice.text.message, format, arguments);
    va_end(arguments);
    app->notice.error = false;
    app->notice.shown = true;
    app->notice.serial++;
}

void app_complain(struct app *app, const struct failure *failure)
{
    app_notify(app, "%s", failure->message);
    app->notice.error = true;
}

bool app_running(const struct app *app)
{
    return app->subject.live && !inspect_run_ended(app->subject.run);
}

bool app_game_has_keys(const struct app *app)
{
    return app_running(app) && app->playing && app->keys_to_game && !app->help && !app->ui.editing;
}

const struct inspect_frame *app_frame(const struct app *app)
{
    static const struct inspect_frame none;
    return app->subject.run ? inspect_run_frame(app->subject.run) : &none;
}

const struct world *app_whole_world(const struct app *app)
{
    static const struct world none;
    return app->subject.run ? inspect_run_world(app->subject.run) : &none;
}

bool app_seek(struct app *app, uint32_t frame)
{
    const struct inspect_run *run = app->subject.run;
    if (frame < inspect_run_first_frame(run)) {
        app_notify(app, "Frame %u is not held: the earliest is %u.", frame,
                   inspect_run_first_frame(run));
        return false;
    }
    uint32_t last = inspect_run_last_frame(run) + inspect_run_ended(run);
    app->wanted_frame = frame < last ? frame : last;
    app->playing = false;
    app->ui.again = true;
    return true;
}

void app_go(struct app *app, enum page page)
{
    app->page = page;
    app->page_chosen = app->reveal = app->ui.again = true;
    app->ui.editing = NULL;
}

void app_select_texture(struct app *app, uint64_t key, uint32_t palette_first)
{
    struct selection *selection = &app->selection;
    if (selection->texture != key || selection->rereading) {
        selection->level = 0;
        selection->has_texel = false;
    }
    selection->texture = key;
    selection->palette_first = palette_first;
    selection->rereading = false;
    const struct inspect_texture *texture = inspect_catalog_find(&app->subject.catalog, key);
    if (texture && !texture->file)
        selection->address = texture->address;
}

void app_select_draw(struct app *app, uint32_t scene, uint32_t draw)
{
    const struct inspect_frame *frame = app_frame(app);
    if (inspect_frame_scene(frame, scene) == inspect_frame_scene(frame, INSPECT_SCREEN))
        scene = INSPECT_SCREEN;
    app->selection.has_pixel &= scene == app->selection.scene;
    app->selection.scene = scene;
    app->selection.draw = draw;
    app->frame.tab = draw == INSPECT_NONE ? TAB_SCENE : TAB_DRAW;
    const struct inspect_draw *found = inspect_frame_draw(frame, scene, draw);
    if (found && found->texture != INSPECT_NO_KEY)
        app_select_texture(app, found->texture, found->palette_first);
}

void app_select_address(struct app *app, uint32_t address)
{
    const struct inspect_texture *texture = inspect_catalog_at(&app->subject.catalog, address);
    if (texture)
        app_select_texture(app, texture->key, INSPECT_NONE);
    app->selection.address = address;
}

void app_select_reading(struct app *app, const struct inspect_reading *reading)
{
    app->selection.reading = *reading;
    app->selection.rereading = true;
    app->selection.has_texel = false;
    app->selection.level = 0;
    app->ui.again = true;
}

void app_read_address(struct app *app, uint32_t address)
{
    const struct inspect_region *region = inspect_map_at(&app->subject.map, address);
    uint32_t bytes = region ? region->offset + region->size - address : 0;
    struct texel_layout layout = inspect_plain_layout(
        TEXEL_RGB565, bytes < FIRST_READING_BYTES ? bytes : FIRST_READING_BYTES);
    app_select_reading(app, &(struct inspect_reading){ address & ~7U, layout, 0 });
    app->selection.texture = INSPECT_NO_KEY;
}

const struct inspect_texture *app_listed_texture(const struct app *app)
{
    const struct inspect_catalog *catalog = &app->subject.catalog;
    uint64_t key = app->selection.texture;
    const struct inspect_texture *texture = inspect_catalog_find(catalog, key);

    /* A block's key changes when a draw first says how to read it. */
    return texture || key == INSPECT_NO_KEY || key >= inspect_file_key(0, 0)
               ? texture
               : inspect_catalog_at(catalog, inspect_key_reading(key).base);
}

bool app_texture(const struct app *app, struct inspect_texture *texture)
{
    const struct selection *selection = &app->selection;
    const struct inspect_texture *listed = app_listed_texture(app);
    if (selection->rereading && listed && listed->file) {
        *texture = inspect_texture_reread(listed, &selection->reading);
    } else if (selection->rereading && app->subject.catalog.vram) {
        *texture = inspect_catalog_read(&app->subject.catalog, &selection->reading);
    } else if (listed) {
        *texture = *listed;
        if (selection->palette_first != INSPECT_NONE)
            inspect_texture_set_bank(texture, selection->palette_first);
    } else {
        return false;
    }
    return true;
}

static void select_finding_subject(struct app *app, const struct finding *finding)
{
    const struct inspect_frame *frame = app_frame(app);
    if (finding->address != FINDING_NONE)
        app_select_address(app, finding->address % PVRSIM_VRAM_SIZE);
    for (uint32_t i = 0; i < frame->scenes.count; i++)
        if (frame->scenes.items[i].render.scene == finding->scene)
            app_select_draw(app, i, finding->draw);
    if (finding->address == FINDING_NONE)
        return;
    uint32_t address = app->selection.address = finding->address % PVRSIM_VRAM_SIZE;
    const struct inspect_draw *draw =
        inspect_frame_draw(frame, app->selection.scene, app->selection.draw);
    bool drawn = finding->draw != FINDING_NONE && draw && draw->texture != INSPECT_NO_KEY;
    if (app->page == PAGE_TEXTURES && !drawn && !inspect_catalog_at(&app->subject.catalog, address))
        app_read_address(app, address);
}

static void select_some_texture(struct app *app)
{
    const struct inspect_catalog *catalog = &app->subject.catalog;
    const struct inspect_texture *best = NULL;
    for (size_t i = 0; i < catalog->textures.count; i++)
        if (!best || (!best->use_count && catalog->textures.items[i].use_count))
            best = &catalog->textures.items[i];
    if (best)
        app->selection.texture = best->key;
}

/* Winds to the wanted frame and brings the subject up to date. */
static void app_prepare(struct app *app)
{
    struct inspect_subject *subject = &app->subject;
    struct failure failure;
    if (app->swap_view && subject->dump && !inspect_subject_swap_view(subject, &failure))
        app_complain(app, &failure);
    if (subject->run) {
        bool observe = app->page == PAGE_TEXTURES && app->textures.mark == INSPECT_MARK_UNFETCHED;
        if ((app->page != PAGE_FRAME &&
             !inspect_run_ask(subject->run, &INSPECT_NO_QUESTION, &failure)) ||
            (app->wanted_frame && !inspect_run_show(subject->run, app->wanted_frame, &failure)) ||
            !inspect_run_observe(subject->run, observe, &failure)) {
            app_complain(app, &failure);
            app->playing = false;
            app->textures.mark = INSPECT_MARK_NOTHING;
        }
    }
    if (!inspect_subject_refresh(subject, &failure))
        app_complain(app, &failure);
    const struct finding *finding = world_finding(app_whole_world(app), app->wanted_finding);
    if (finding)
        select_finding_subject(app, finding);
    if (app->selection.texture == INSPECT_NO_KEY && !app->selection.rereading &&
        app->page != PAGE_FRAME)
        select_some_texture(app);
    app->swap_view = false;
    app->wanted_frame = 0;
    app->wanted_finding = INSPECT_NONE;
}

bool app_open(struct app *app, const char *path, struct failure *failure)
{
    struct inspect_subject *subject = &app->subject;
    size_t index;
    if (!inspect_subject_open(subject, path, &index, failure))
        return false;
    enum page page = subject->run ? PAGE_FRAME : PAGE_VRAM;
    if (index == SIZE_MAX) {
        clear_selection(app);
        app->playing = false;
        app->vram.colors = subject->dump ? MAP_CONTENTS : MAP_OWNERS;
    } else {
        const struct inspect_file *file = subject->files.items[index].file;
        uint32_t member = 0;
        while (member < file->document.member_count && !file->document.members[member].readable)
            member++;
        page = file->document.member_count ? PAGE_TEXTURES : PAGE_PALETTE;
        if (file->document.member_count)
            app_select_texture(app, inspect_file_key(index, member), INSPECT_NONE);
        else if (subject->dump || subject->files.count > 1)
            page = app->page;
    }
    if (!app->page_chosen)
        app->page = page;
    app->reveal = true;
    return true;
}

static void draw_pass(struct app *app)
{
    static void (*const pages[])(struct app *, struct rect) = {
        frame_page_draw, textures_page_draw, vram_page_draw, palette_page_draw, findings_page_draw,
    };
    struct ui *ui = &app->ui;
    struct picture *picture = &ui->canvas.picture;
    struct rect whole = { 0, 0, picture->width / ui->scale, picture->height / ui->scale };
    struct rect rest = whole;
    ui->canvas.clip = (struct area){ 0, 0, picture->width, picture->height };
    ui->again = ui->pointing = false;
    ui->hint[0] = '\0';
    ui->blocked = app->help;
    if (ui->input.pressed)
        ui->editing = NULL;

    struct rect top = ui_panel(ui, &rest, SIDE_TOP, 46, COLOR_BAR);
    struct rect status = ui_panel(ui, &rest, SIDE_BOTTOM, 27, COLOR_BAR);
    if (app->subject.run)
        timeline_draw(app, ui_panel(ui, &rest, SIDE_BOTTOM, TOOLBAR_HEIGHT, COLOR_BAR));
    enum page page = app->page;
    bool reveal = app->reveal;
    if (app->subject.run || app->subject.dump || app->subject.files.count)
        pages[page](app, rest);
    else
        draw_nothing(app, rest, "Drop a file here",
                     "A capture (.pvrcap), texture files, a palette or a raw 8 MB VRAM dump.");
    app->reveal &= !reveal || page != app->page;
    chrome_draw_top(app, top);
    chrome_draw_notice(app, rest);
    chrome_draw_status(app, status);
    ui->blocked = false;
    if (app->help)
        help_draw(app, whole);
}

void app_draw(struct app *app)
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
