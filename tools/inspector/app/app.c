#include "inspector/app/app.h"

#include "support/file.h"

#include <stdarg.h>

#define FIRST_READING_BYTES (256U * 256 * 2)

const char *page_name(enum page page)
{
    static const char *const names[] = { "frame",    "textures", "vram", "palette",
                                         "findings", "cost",     "audit" };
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
    app->wanted_finding = app->wanted_address = INSPECT_NONE;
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
    picture_free(&app->frame.uvs.picture);
    free(app->frame.rows.items);
    free(app->cost.spenders.items);
    free(app->writers.list.items);
    picture_free(&app->textures.original.picture);
    inspect_audit_free(&app->audit.audit);
    live_input_close(&app->live);
}

struct phrase app_title(const struct app *app)
{
    const struct inspect_subject *subject = &app->subject;
    if (subject->main.path)
        return phrase_format("%s", basename(subject->main.path));
    if (subject->live || !subject->files.count)
        return phrase_format("%s", basename(app->title.text));
    if (subject->files.count == 1)
        return phrase_format("%s", basename(subject->files.items[0].path));
    return describe_count(subject->files.count, "file");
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
    app->wanted_texture.text[0] = '\0';
    selection->texture = key;
    selection->palette_first = palette_first;
    selection->rereading = false;
    const struct inspect_texture *texture = inspect_catalog_find(&app->subject.catalog, key);
    if (texture && !texture->file)
        selection->address = texture->address;
}

void app_select_pixel(struct app *app, struct inspect_point pixel)
{
    app->selection.has_pixel = app->frame.wants_top_draw = true;
    app->selection.pixel = pixel;
    app->frame.tab = TAB_PIXEL;
    app->frame.details[TAB_PIXEL].offset = 0;
    app->playing = false;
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
    app_select_reading(app, &(struct inspect_reading){ address & ~7U, .layout = layout });
    app->selection.texture = INSPECT_NO_KEY;
}

void app_forget_run(struct app *app)
{
    inspect_audit_free(&app->audit.audit);
    app->audit.failed = false;
    app->writers.last_frame = 0;
}

void app_remember_texture(struct app *app)
{
    /* Records since the last pass may have freed what the catalogue points to. */
    struct failure ignored;
    const struct inspect_texture *texture =
        inspect_subject_refresh(&app->subject, &ignored) ? app_listed_texture(app) : NULL;
    if (texture && !texture->file && !*app->wanted_texture.text)
        app->wanted_texture = inspect_texture_name(texture, app->subject.catalog.world);
}

static void find_remembered_texture(struct app *app)
{
    const struct inspect_catalog *catalog = &app->subject.catalog;
    const struct inspect_texture *texture = app_listed_texture(app);
    const char *name = app->wanted_texture.text;
    if (!texture || strcmp(inspect_texture_name(texture, catalog->world).text, name) != 0)
        texture = inspect_catalog_named(catalog, name, NULL);
    if (texture && !strcmp(inspect_texture_name(texture, catalog->world).text, name)) {
        app->selection.texture = texture->key;
        app->selection.address = texture->address;
        app->wanted_texture.text[0] = '\0';
    }
}

bool app_auditing(const struct app *app)
{
    return app->page == PAGE_AUDIT && app->subject.run && !app->playing && !app->audit.audit.done &&
           !app->audit.failed;
}

void app_audit_step(struct app *app)
{
    struct failure failure;
    app->audit.failed =
        !inspect_audit_step(&app->audit.audit, inspect_run_tape(app->subject.run), &failure);
    if (app->audit.failed)
        app_complain(app, &failure);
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

void app_prepare(struct app *app)
{
    struct inspect_subject *subject = &app->subject;
    struct failure failure;
    if (app->swap_view && subject->dump && !inspect_subject_swap_view(subject, &failure))
        app_complain(app, &failure);
    if (subject->run) {
        bool observe = app->page == PAGE_TEXTURES || app->page == PAGE_COST;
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
    if (*app->wanted_texture.text)
        find_remembered_texture(app);
    if (app->wanted_address != INSPECT_NONE)
        app_select_address(app, app->wanted_address);
    const struct finding *finding = world_finding(app_whole_world(app), app->wanted_finding);
    if (finding)
        select_finding_subject(app, finding);
    if (app->selection.texture == INSPECT_NO_KEY && !app->selection.rereading &&
        app->page != PAGE_FRAME)
        select_some_texture(app);
    app->swap_view = false;
    app->wanted_frame = 0;
    app->wanted_finding = app->wanted_address = INSPECT_NONE;
}

/* It is compared with whichever texture is selected. What is no picture leaves `failure` alone. */
static bool open_original(struct app *app, const char *path, struct failure *failure)
{
    struct original *original = &app->textures.original;
    struct picture picture;
    struct failure ignored;
    char start[16] = "";
    bool is_picture =
        file_read_start(path, start, sizeof start) && picture_is_png_or_jpeg(start, sizeof start);
    if (!app->load_picture(&picture, path, is_picture ? failure : &ignored))
        return false;
    picture_free(&original->picture);
    *original = (struct original){ picture, .name = phrase_format("%s", basename(path)) };
    app->page = app->page_chosen ? app->page : PAGE_TEXTURES;
    return true;
}

bool app_open(struct app *app, const char *path, struct failure *failure)
{
    struct inspect_subject *subject = &app->subject;
    size_t index;
    if (!inspect_subject_open(subject, path, &index, failure))
        return open_original(app, path, failure);
    enum page page = subject->run ? PAGE_FRAME : PAGE_VRAM;
    if (index == SIZE_MAX) {
        clear_selection(app);
        app_forget_run(app);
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
