/* The textures page's right panel: the facts, likelier readings, and reading the bytes another way.
 */
#include "inspector/parts.h"

#include <math.h>

#define MAX_USES 24U

/* Guessing takes several milliseconds, so a texture that changes as the run plays waits for a
 * pause. */
static void update_guesses(struct app *app, const struct inspect_texture *texture)
{
    struct textures_page *page = &app->textures;
    if (page->guessed_texture == texture->key &&
        (app->playing || page->guessed_revision == app->subject.revision))
        return;
    uint64_t content = inspect_texture_hash(texture);
    if (page->guessed_texture != texture->key || page->guessed_content != content) {
        page->guesses =
            inspect_guess(texture, inspect_meant_bytes(texture, app->subject.catalog.world));
        page->guessed_size = inspect_guess_picture_size(texture);
        app->ui.again = true;
    }
    page->guessed_texture = texture->key;
    page->guessed_content = content;
    page->guessed_revision = app->subject.revision;
}

static void draw_guess(struct app *app, struct sheet *sheet, const struct inspect_texture *listed,
                       const struct inspect_reading *reading)
{
    struct ui *ui = &app->ui;
    struct inspect_texture texture = inspect_texture_reread(listed, reading);
    const struct inspect_reading *current = &app->selection.reading;
    struct rect row = rect_inset(sheet_take(sheet, TEXTURE_ROW_HEIGHT), -6, 1);
    if (ui_row(ui, row,
               app->selection.rereading &&
                   inspect_reading_key(current) == inspect_reading_key(reading) &&
                   current->palette_first == reading->palette_first))
        app_select_reading(app, reading);
    row = rect_inset(row, 6, 6);
    draw_thumbnail(app, cut_left(&row, row.h), &texture);
    cut_left(&row, 9);
    ui_text(ui, cut_top(&row, row.h / 2), FONT_BODY, COLOR_TEXT, "%s",
            describe_layout(&reading->layout).text);
    uint32_t bank_size = texture.palette && inspect_is_paletted(reading->layout.format)
                             ? inspect_bank_size(reading->layout.format)
                             : 0;
    ui_text(ui, row, FONT_SMALL, COLOR_MUTED, "%u×%u%s", texture.width, texture.height,
            bank_size ? phrase_format(", bank %u", reading->palette_first / bank_size).text : "");
}

static void draw_guesses(struct app *app, struct sheet *sheet,
                         const struct inspect_texture *texture)
{
    const struct inspect_guesses *guesses = &app->textures.guesses;
    if (!guesses->count)
        return;
    sheet_heading(sheet, "Likeliest readings");
    for (uint32_t i = 0; i < guesses->count; i++)
        draw_guess(app, sheet, texture, &guesses->best[i].reading);
}

static void draw_file_facts(struct sheet *sheet, const struct inspect_texture *texture)
{
    const struct txfile_document *document = &texture->file->document;
    const struct txfile_view *view = &texture->file->views[texture->member];
    sheet_value(sheet, "File", "%s, %s", txfile_container_title(document->container),
                describe_bytes(document->file_size).text);
    if (view->texture.has_global_index)
        sheet_value(sheet, "Global index", "%u", view->texture.global_index);
    if (inspect_is_paletted(view->texture.layout.format))
        sheet_value(sheet, "Palette", "%s",
                    view->color_count ? describe_count(view->color_count, "colour").text
                                      : "None found; indices are grey");
    if (view->texture.codebook_entries)
        sheet_value(sheet, "Codebook", "%u of 256 entries", view->texture.codebook_entries);
    char flags[200];
    txfile_kos_flags(&view->texture, flags, sizeof flags);
    if (txfile_drawable(&view->texture))
        sheet_callout(sheet, COLOR_MUTED, flags);
    for (enum txfile_oddity oddity = 0; oddity < TXFILE_ODDITY_COUNT; oddity++)
        if (view->texture.oddities >> oddity & 1)
            sheet_callout(sheet, COLOR_WARNING, txfile_oddity_text(oddity));
    for (uint32_t i = 0; i < document->member_count; i++)
        if (!document->members[i].readable) {
            sheet_callout(
                sheet, COLOR_ERROR,
                phrase_format("Entry %u is left out: %s", i, document->members[i].error.message)
                    .text);
            break;
        }
}

static void draw_banks(struct app *app, struct sheet *sheet, const struct inspect_texture *listed,
                       const struct inspect_texture *shown)
{
    struct ui *ui = &app->ui;
    uint32_t size = inspect_bank_size(listed->image.layout.format);
    if (!inspect_is_paletted(listed->image.layout.format) || listed->origin != INSPECT_DRAWN)
        return;
    struct rect line = sheet_named(sheet, "Drawn with", LINE_HEIGHT + 2);
    cut_left(&line, ui_text(ui, line, FONT_BODY, COLOR_TEXT, "bank") + 6);
    for (uint32_t first = 0; first < INSPECT_PALETTE_ENTRIES; first += 16) {
        if (!(listed->banks >> first / 16 & 1))
            continue;
        if (line.w < 24)
            line = sheet_named(sheet, "", LINE_HEIGHT + 2);
        struct rect cell = rect_inset(cut_left(&line, 24), 1, 1);
        bool current = first == shown->palette_first;
        if (ui_row(ui, cell, current))
            app_select_texture(app, listed->key, first);
        ui_text_centered(ui, cell, FONT_BODY, current ? COLOR_ACCENT : COLOR_LINK, "%u",
                         first / size);
    }
}

static void draw_facts(struct app *app, struct sheet *sheet, const struct inspect_texture *listed,
                       const struct inspect_texture *shown)
{
    const struct texel_layout *layout = &listed->image.layout;
    uint32_t width = texel_level_width(layout, 0), height = texel_level_height(layout, 0);
    sheet_value(sheet, listed->origin == INSPECT_GUESSED ? "Guessed as" : "Format", "%s",
                describe_layout(layout).text);
    sheet_value(sheet, "Size", "%u×%u%s", listed->width, listed->height,
                width == listed->width && height == listed->height
                    ? ""
                    : phrase_format(" in %u×%u", width, height).text);
    struct inspect_point guessed = app->textures.guessed_size;
    if (guessed.x != listed->width || guessed.y != listed->height)
        sheet_value(sheet, "Padding", "likely beyond %u×%u", guessed.x, guessed.y);
    sheet_value(sheet, "Cost", "%s", describe_bytes(listed->bytes).text);
    if (listed->file) {
        draw_file_facts(sheet, listed);
        return;
    }
    if (sheet_link(sheet, "Address", "0x%06X", listed->address)) {
        app->selection.address = listed->address;
        app_go(app, PAGE_VRAM);
    }
    if (!app->subject.run)
        return;
    draw_banks(app, sheet, listed, shown);
    sheet_value(sheet, "Last used", "%s", describe_last_use(app, listed).text);
    sheet_block(app, sheet, listed->block, listed->address);
}

static struct rect control_row(struct sheet *sheet, const char *name)
{
    struct rect room = sheet_named(sheet, name, CONTROL_HEIGHT + 4);
    return rect_inset(room, 0, 2);
}

static bool edit_address(struct app *app, struct rect room, const struct inspect_texture *shown,
                         struct inspect_reading *reading)
{
    char *text = app->textures.address, *end;
    if (app->ui.editing != text)
        snprintf(text, sizeof app->textures.address, "0x%06X", reading->base);
    struct action action = {
        "Address", KEY_NONE,
        "Hexadecimal. A KOS pointer such as 0xA4200000 works too. Ctrl+U clears it."
    };
    if (!ui_field(&app->ui, room, action, text, sizeof app->textures.address))
        return false;
    uint32_t address = (uint32_t)strtoull(text, &end, 16) & ~7U;
    reading->base = shown->file ? address : address % PVRSIM_VRAM_SIZE;
    return !*end;
}

static bool edit_size(struct ui *ui, struct rect room, struct texel_layout *layout)
{
    struct rect left = cut_left(&room, floorf(room.w / 2 - 2));
    cut_left(&room, 4);
    bool wider = ui_stepper(ui, left, "Width", phrase_format("%u", 1U << layout->log2_width).text,
                            &layout->log2_width, 3, 10);
    bool taller =
        ui_stepper(ui, room, "Height", phrase_format("%u", 1U << layout->log2_height).text,
                   &layout->log2_height, 3, 10);
    if (wider)
        layout->pitch = 1U << layout->log2_width;
    if (taller && layout->mipmapped)
        layout->log2_width = layout->log2_height;
    return wider || taller;
}

static void draw_reinterpret(struct app *app, struct sheet *sheet,
                             const struct inspect_texture *shown)
{
    struct ui *ui = &app->ui;
    struct inspect_reading reading = inspect_texture_reading(shown);
    struct texel_layout *layout = &reading.layout;
    uint32_t format = layout->format, linear = layout->linear, stride = layout->pitch / 32;
    float name_width = sheet->name_width;
    sheet->name_width = 64;
    struct rect heading = sheet_heading(sheet, "Read as");
    if (app->selection.rereading &&
        button_at_right(ui, &heading,
                        (struct action){ "Reset", 'r', "Back to the texture's own reading (R)" }))
        app->selection.rereading = false;
    bool changed = ui_stepper(ui, control_row(sheet, "Format"), "Format", texel_format_name(format),
                              &format, 0, TEXEL_PAL8);
    changed |= edit_size(ui, control_row(sheet, "Size"), layout);
    struct rect room = control_row(sheet, "Order");
    if (ui_choice(ui, &room, (struct action){ "Twiddled|Linear", KEY_NONE, NULL }, &linear)) {
        layout->pitch = 1U << layout->log2_width;
        layout->mipmapped = false;
        changed = true;
    }
    room = control_row(sheet, "");
    changed |= ui_toggle(ui, &room, (struct action){ "VQ", KEY_NONE, NULL }, &layout->vq);
    changed |=
        ui_toggle(ui, &room, (struct action){ "Mipmaps", KEY_NONE, NULL }, &layout->mipmapped);
    if (layout->linear && ui_stepper(ui, control_row(sheet, "Stride"), "Stride",
                                     phrase_format("%u", layout->pitch).text, &stride, 1, 32)) {
        layout->pitch = 32 * stride;
        changed = true;
    }
    if (inspect_is_paletted(layout->format) && shown->palette) {
        reading.palette_first = bank_stepper(ui, control_row(sheet, "Palette"), shown);
        changed |= reading.palette_first != shown->palette_first;
    }
    changed |=
        edit_address(app, control_row(sheet, shown->file ? "Offset" : "Address"), shown, &reading);
    sheet->name_width = name_width;
    if (!changed)
        return;
    layout->format = format;
    layout->linear = linear && !layout->mipmapped;
    layout->log2_height = layout->mipmapped ? layout->log2_width : layout->log2_height;
    app_select_reading(app, &reading);
}

static void draw_uses(struct app *app, struct sheet *sheet, const struct inspect_texture *listed)
{
    struct ui *ui = &app->ui;
    const struct inspect_frame *frame = app_frame(app);
    if (!listed->use_count)
        return;
    ui_text_right(ui, sheet_heading(sheet, "Used in this frame"), FONT_SMALL, COLOR_FAINT, "%zu",
                  listed->use_count);
    for (size_t i = 0; i < listed->use_count && i < MAX_USES; i++) {
        const struct inspect_use *use = &frame->uses.items[listed->first_use + i];
        const struct inspect_draw *draw = inspect_frame_draw(frame, use->scene, use->draw);
        struct rect line = sheet_take(sheet, LINE_HEIGHT);
        if (ui_link(ui, cut_left(&line, sheet->name_width),
                    draw ? phrase_format("Draw %u", use->draw).text : "Rendered to")) {
            app_select_draw(app, use->scene, use->draw);
            app_go(app, PAGE_FRAME);
        }
        if (draw && inspect_scene_is_target(&frame->scenes.items[use->scene]))
            ui_text_right(ui, cut_right(&line, floorf(0.45F * line.w)), FONT_SMALL, COLOR_FAINT,
                          "to %s", frame_scene_name(app, use->scene).text);
        ui_text(ui, line, FONT_BODY, COLOR_MUTED, "%s",
                describe_site(app->subject.catalog.world,
                              draw ? draw->sim.origin : frame->scenes.items[use->scene].render.site)
                    .text);
    }
}

void texture_details_draw(struct app *app, struct rect rect, const struct inspect_texture *texture)
{
    struct textures_page *page = &app->textures;
    const struct inspect_texture *listed = app_listed_texture(app);
    if (listed && !listed->file && listed->image.base != texture->image.base)
        listed = NULL;
    const struct inspect_texture *subject = listed ? listed : texture;
    update_guesses(app, subject);
    if (page->guesses.count && ui_key(&app->ui, 'g'))
        app_select_reading(app, &page->guesses.best[0].reading);

    struct sheet sheet = sheet_begin(&app->ui, rect, &page->details);
    sheet_title(&sheet, "%s", inspect_texture_name(subject, app->subject.catalog.world).text);
    if (!subject->file)
        sheet_findings(app, &sheet, subject->address, subject->bytes);
    if (page->guesses.better) {
        sheet_callout(&sheet, COLOR_WARNING,
                      "These bytes make a smoother picture when read this way (G):");
        draw_guess(app, &sheet, subject, &page->guesses.best[0].reading);
        sheet_take(&sheet, 4);
    }
    if (listed)
        draw_facts(app, &sheet, listed, texture);
    draw_reinterpret(app, &sheet, texture);
    if (listed)
        draw_uses(app, &sheet, listed);
    if (page->guesses.better || subject->origin == INSPECT_GUESSED)
        draw_guesses(app, &sheet, subject);
    sheet_end(&sheet);
}
