/* The textures page's right panel. */
#include "inspector/pages/pages.h"

#include <math.h>

#define MAX_USES 24U
#define NEARBY_BYTES 4096U /* a reading this near is still of the same texture */

static void draw_file_facts(struct sheet *sheet, const struct inspect_texture *texture)
{
    const struct txfile_document *document = &texture->file->document;
    const struct txfile_view *view = &texture->file->views[texture->member];
    sheet_value(sheet, "File", "%s, %s", txfile_container_title(document->container),
                text_size(document->file_size).text);
    if (view->texture.has_global_index)
        sheet_value(sheet, "Global index", "%u", view->texture.global_index);
    if (texel_is_paletted(view->texture.layout.format))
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
    if (!texel_is_paletted(listed->image.layout.format) || listed->origin != INSPECT_DRAWN)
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
    struct inspect_point guessed = app->textures.opinion.picture_size;
    if (guessed.x != listed->width || guessed.y != listed->height)
        sheet_value(sheet, "Padding", "likely beyond %u×%u", guessed.x, guessed.y);
    sheet_value(sheet, "Cost", "%s",
                listed->cost == listed->bytes
                    ? text_size(listed->cost).text
                    : phrase_format("%.32s, of which it reads %.32s", text_size(listed->cost).text,
                                    text_size(listed->bytes).text)
                          .text);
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
    if (texel_is_paletted(layout->format))
        sheet_value(sheet, "Palette", "%s",
                    texel_palette_format_name(listed->image.palette_format));
    draw_banks(app, sheet, listed, shown);
    sheet_value(sheet, "Last used", "%s", describe_last_use(app, listed).text);
    sheet_owner(app, sheet, &listed->owner);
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
                draw ? describe_origin(app, draw).text
                     : describe_site(app->subject.catalog.world,
                                     frame->scenes.items[use->scene].render.site)
                           .text);
    }
}

static void draw_texel_history(struct app *app, struct sheet *sheet,
                               const struct inspect_texture *texture)
{
    struct inspect_texel texel;
    if (app->selection.has_texel && !texture->file &&
        inspect_plane_texel(texture, INSPECT_SAMPLED, app->selection.level, app->selection.texel,
                            &texel))
        sheet_writers(app, sheet,
                      texture->image.layout.vq && !app->textures.codebook
                          ? texel.location.index_address
                          : texel.location.address);
}

void texture_details_draw(struct app *app, struct rect rect, const struct inspect_texture *texture)
{
    const struct inspect_texture *listed = app_listed_texture(app);
    if (listed && !listed->file &&
        texture->image.base - listed->image.base + NEARBY_BYTES > 2 * NEARBY_BYTES)
        listed = NULL;
    const struct inspect_texture *subject = listed ? listed : texture;
    struct sheet sheet = sheet_begin(&app->ui, rect, &app->textures.details);
    sheet_title(&sheet, "%s", inspect_texture_name(subject, app->subject.catalog.world).text);
    if (!subject->file)
        sheet_findings(app, &sheet, subject->address, subject->bytes);
    texture_verdict_draw(app, &sheet, subject);
    if (listed)
        draw_facts(app, &sheet, listed, texture);
    draw_texel_history(app, &sheet, texture);
    read_as_draw(app, &sheet, texture, listed);
    if (listed)
        draw_uses(app, &sheet, listed);
    texture_guesses_draw(app, &sheet, subject);
    sheet_end(&sheet);
}
