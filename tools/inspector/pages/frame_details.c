/* The frame page's right panel: the scene, one draw, or one pixel's history. */
#include "inspector/pages/pages.h"

#include <math.h>

#define MAX_CARDS 200U
#define MAX_SHAPES 4U
#define MAX_THUMBNAILS 48U
#define MAX_OUTLINES 4096U
#define UV_HEIGHT 220.0F

#define RUMBLE_FRAMES 15U /* for which the start of an effect is shown */
#define VMU_DOT 3.0F
#define VMU_LIGHT 0xFF9DC6A4U
#define VMU_DARK 0xFF16224EU

static void draw_texture_grid(struct app *app, struct sheet *sheet)
{
    struct ui *ui = &app->ui;
    const struct inspect_catalog *catalog = &app->subject.catalog;
    struct rect heading = sheet_heading(sheet, "Textures in this frame"), row = { 0 };
    uint32_t columns = (uint32_t)(sheet->rest.w / 54), count = 0;
    float pitch = floorf((sheet->rest.w + GAP) / columns);
    for (size_t i = 0; i < catalog->vram_count; i++) {
        const struct inspect_texture *texture = &catalog->textures.items[i];
        if (!texture->use_count || count++ >= MAX_THUMBNAILS)
            continue;
        if ((count - 1) % columns == 0)
            row = sheet_take(sheet, pitch);
        struct rect cell = { row.x + (count - 1) % columns * pitch, row.y + 2, pitch - GAP,
                             pitch - GAP };
        if (ui_row(ui, rect_inset(cell, -3, -3), false)) {
            app_select_texture(app, texture->key, INSPECT_NONE);
            app_go(app, PAGE_TEXTURES);
        }
        draw_thumbnail(app, cell, texture);
        if (ui_hovered(ui, cell))
            ui_hint(ui, "%s · %u×%u %s", inspect_texture_name(texture, catalog->world).text,
                    texture->width, texture->height, describe_layout(&texture->image.layout).text);
    }
    ui_text_right(ui, heading, FONT_SMALL, COLOR_FAINT, "%u", count);
    if (count > MAX_THUMBNAILS && ui_link(ui, sheet_take(sheet, LINE_HEIGHT),
                                          phrase_format("%u more", count - MAX_THUMBNAILS).text))
        app_go(app, PAGE_TEXTURES);
}

/* The four 8-bit banks, a line each, if the frame used any. */
static void draw_palette_strip(struct app *app, struct sheet *sheet)
{
    struct ui *ui = &app->ui;
    const struct inspect_catalog *catalog = &app->subject.catalog;
    bool used = false;
    for (size_t i = 0; i < catalog->vram_count; i++)
        used |= catalog->textures.items[i].use_count &&
                texel_is_paletted(catalog->textures.items[i].image.layout.format);
    if (!used)
        return;
    ui_text_right(ui, sheet_heading(sheet, "Palette"), FONT_SMALL, COLOR_FAINT, "%s",
                  texel_palette_format_name(catalog->palette_format));
    struct rect strip = sheet_take(sheet, 35);
    if (ui_row(ui, rect_inset(strip, -4, -4), false))
        app_go(app, PAGE_PALETTE);
    for (uint32_t entry = 0; entry < INSPECT_PALETTE_ENTRIES; entry++) {
        uint32_t bank = entry / 256;
        ui_fill(ui,
                (struct rect){ strip.x + entry % 256 * strip.w / 256, strip.y + 9 * bank,
                               strip.w / 256, 8 },
                color_over(COLOR_WELL, texel_unpack_palette_entry(catalog->palette_format,
                                                                  catalog->palette[entry])));
    }
}

static void draw_feedback(struct app *app, struct sheet *sheet)
{
    struct ui *ui = &app->ui;
    const struct inspect_frame *frame = app_frame(app);
    const struct feedback *feedback = &frame->feedback;
    if (!frame->has_feedback)
        return;
    struct rect heading = sheet_heading(sheet, "VMU and rumble");
    if (feedback->rumble_frame && frame->number - feedback->rumble_frame < RUMBLE_FRAMES)
        ui_badge(ui, &heading, COLOR_WARNING, "rumble");
    struct rect screen = sheet_take(sheet, VMU_DOT * FEEDBACK_SCREEN_HEIGHT);
    screen.w = VMU_DOT * FEEDBACK_SCREEN_WIDTH;
    ui_fill(ui, screen, VMU_LIGHT);
    ui_transcribe(ui, screen, "picture", "vmu");
    for (uint32_t y = 0; y < FEEDBACK_SCREEN_HEIGHT; y++)
        for (uint32_t x = 0; x < FEEDBACK_SCREEN_WIDTH; x++)
            if (feedback->screen[y] >> x & 1)
                ui_fill(ui,
                        (struct rect){ screen.x + VMU_DOT * x, screen.y + VMU_DOT * y, VMU_DOT,
                                       VMU_DOT },
                        VMU_DARK);
}

static void draw_scene(struct app *app, struct sheet *sheet)
{
    const struct inspect_scene *scene = inspect_frame_scene(app_frame(app), app->selection.scene);
    sheet_title(sheet, "%s", frame_scene_name(app, app->selection.scene).text);
    if (!scene) {
        if (app_frame(app)->screen.argb)
            sheet_text(sheet, COLOR_MUTED,
                       "The program wrote this picture straight into the frame buffer.");
        draw_feedback(app, sheet);
        return;
    }
    const pvrsim_surface *target = &scene->render.target;
    sheet_value(sheet, "Target", "%u×%u %s", target->width, target->height,
                describe_pack_mode(target->pack_mode));
    sheet_value(sheet, "Geometry", "%s", describe_count(scene->primitive_count, "polygon").text);
    sheet_site(app, sheet, "Finished at", scene->render.site);
    uint32_t address = target->address % PVRSIM_VRAM_SIZE;
    if (inspect_scene_is_target(scene) && sheet_link(sheet, "Texture", "0x%06X", address)) {
        app_select_address(app, address);
        app_go(app, PAGE_TEXTURES);
    }
    const struct record_usage *usage = &app->subject.catalog.world->usage;
    sheet_heading(sheet, "Memory");
    sheet_meter(sheet, "Texture heap", usage->heap_used, usage->heap_size);
    sheet_meter(sheet, "Vertex buffer", scene->usage.vertex_bytes, scene->usage.vertex_capacity);
    sheet_meter(sheet, "Overflow lists", scene->usage.pool_bytes, scene->usage.pool_capacity);
    draw_feedback(app, sheet);
    draw_palette_strip(app, sheet);
    draw_texture_grid(app, sheet);
}

static void draw_corners(struct app *app, struct sheet *sheet, const struct inspect_study *study,
                         const struct inspect_draw *draw)
{
    static const char *const names[] = { "x", "y", "z", "u", "v" };
    struct ui *ui = &app->ui;
    uint32_t columns = draw->texture != INSPECT_NO_KEY ? 5 : 3, shown = 0;
    float width = (sheet->rest.w - 14) / columns;
    sheet_heading(sheet, "Vertices");
    struct rect line = sheet_take(sheet, LINE_HEIGHT);
    cut_left(&line, 14);
    for (uint32_t i = 0; i < columns; i++)
        ui_text_right(ui, cut_left(&line, width), FONT_SMALL, COLOR_FAINT, "%s", names[i]);
    for (size_t i = 0; i < study->shapes.count && shown < MAX_SHAPES; i++) {
        const struct sim_shape *shape = &study->shapes.items[i];
        if (shape->draw != app->selection.draw)
            continue;
        for (uint32_t k = 0; k < shape->corner_count; k++) {
            const struct sim_corner *corner = &shape->corners[k];
            const float values[] = { corner->x, corner->y, corner->z, corner->u[0], corner->v[0] };
            line = sheet_take(sheet, 18);
            if (ui_hovered(ui, line))
                ui_hint(
                    ui,
                    "x %.9g · y %.9g · z %.9g · u %.9g · v %.9g · colour 0x%08X · offset 0x%08X",
                    values[0], values[1], values[2], values[3], values[4], corner->base[0],
                    corner->offset[0]);
            ui_swatch(ui, rect_centered(cut_left(&line, 14), 12, 12), corner->base[0]);
            for (uint32_t column = 0; column < columns; column++)
                ui_text_right(ui, cut_left(&line, width), FONT_SMALL, COLOR_TEXT,
                              fabsf(values[column]) < 10 ? "%.3f" : "%.4g", values[column]);
        }
        sheet_take(sheet, 6);
        shown++;
    }
    if (draw->sim.primitive_count > shown)
        sheet_text(sheet, COLOR_FAINT, "and %s",
                   describe_count(draw->sim.primitive_count - shown, "more polygon").text);
}

/* Its outlines over the texture. Those that repeat it are brought back to where they begin. */
static void draw_uvs(struct app *app, struct sheet *sheet, const struct inspect_study *study,
                     const struct inspect_texture *texture)
{
    struct ui *ui = &app->ui;
    struct inspect_texture whole = *texture;
    whole.width = texel_level_width(&texture->image.layout, 0);
    whole.height = texel_level_height(&texture->image.layout, 0);
    float scale = fminf(sheet->rest.w / whole.width, UV_HEIGHT / whole.height);
    sheet_heading(sheet, "UVs");
    struct rect rect = rect_centered(sheet_take(sheet, floorf(scale * whole.height) + GAP),
                                     floorf(scale * whole.width), floorf(scale * whole.height));
    pane_paint(app, &app->frame.uvs, &whole, INSPECT_SAMPLED, &(struct inspect_look){ 0 });
    ui_picture(ui, rect, &app->frame.uvs.picture);
    ui_transcribe(ui, rect, "picture", "uvs");
    struct area outer = ui_clip(ui, rect_inset(rect, -2, -2));
    for (size_t i = 0, shown = 0; i < study->shapes.count && shown < MAX_OUTLINES; i++) {
        const struct sim_shape *shape = &study->shapes.items[i];
        if (shape->draw != app->selection.draw)
            continue;
        struct point corners[4], middle = { 0, 0 };
        for (uint32_t k = 0; k < 3; k++)
            middle = (struct point){ middle.x + shape->corners[k].u[0] / 3,
                                     middle.y + shape->corners[k].v[0] / 3 };
        for (uint32_t k = 0; k < shape->corner_count; k++)
            corners[k] =
                (struct point){ rect.x + rect.w * (shape->corners[k].u[0] - floorf(middle.x)),
                                rect.y + rect.h * (shape->corners[k].v[0] - floorf(middle.y)) };
        for (uint32_t k = 0; k < shape->corner_count; k++)
            ui_line(ui, corners[k], corners[(k + 1) % shape->corner_count], 1.2F, COLOR_ACCENT);
        shown++;
    }
    ui_unclip(ui, outer);
}

static void draw_draw(struct app *app, struct sheet *sheet, const struct inspect_study *study)
{
    static const char *const kinds[] = { "triangle", "sprite", "volume triangle" };
    const struct inspect_draw *draw =
        inspect_frame_draw(app_frame(app), app->selection.scene, app->selection.draw);
    if (!draw) {
        sheet_text(sheet, COLOR_MUTED,
                   "Select a draw in the list, or step through them with [ and ].");
        return;
    }
    sheet_title(sheet, "Draw %u", app->selection.draw);
    sheet_value(sheet, "Geometry", "%s, %s",
                describe_count(draw->sim.primitive_count, kinds[draw->sim.kind]).text,
                sim_list_name(draw->sim.list));
    sheet_site(app, sheet, "Sent at", draw->sim.origin);
    sheet_excerpt(app, sheet, inspect_program_site(app->subject.catalog.world, draw->sim.origin));
    const struct inspect_texture *listed =
        inspect_catalog_find(&app->subject.catalog, draw->texture);
    if (listed) {
        struct inspect_texture texture = *listed;
        inspect_texture_set_bank(&texture, draw->palette_first);
        if (texture_row(app, rect_inset(sheet_take(sheet, TEXTURE_ROW_HEIGHT), -6, 1), &texture,
                        false)) {
            app_select_texture(app, draw->texture, draw->palette_first);
            app_go(app, PAGE_TEXTURES);
        }
        sheet_findings(app, sheet, texture.address, texture.bytes);
        if (study)
            draw_uvs(app, sheet, study, &texture);
    }
    struct inspect_word words[INSPECT_MAX_WORDS];
    for (uint32_t i = 0, count = describe_header(&draw->sim, words); i < count; i++) {
        ui_text_right(&app->ui, sheet_heading(sheet, words[i].name), FONT_CODE, COLOR_MUTED,
                      "0x%08X", words[i].value);
        for (uint32_t k = 0; k < words[i].field_count; k++)
            sheet_value(sheet, words[i].fields[k].name, "%s", words[i].fields[k].value);
    }
    if (study)
        draw_corners(app, sheet, study, draw);
}

static void show_texel(struct app *app, const struct inspect_fragment *fragment, uint32_t tap)
{
    struct selection *selection = &app->selection;
    const struct sim_sample *sample = &fragment->sim.sample;
    app_select_texture(app, inspect_reading_key(&fragment->reading),
                       fragment->reading.palette_first);
    selection->level = sample->level;
    selection->has_texel = true;
    selection->texel = (struct inspect_point){ sample->taps[tap].x, sample->taps[tap].y };
    selection->address = fragment->fetches[tap].location.address;
    selection->entry = fragment->fetches[tap].entry;
    app_go(app, PAGE_TEXTURES);
}

static void draw_taps(struct app *app, struct sheet *sheet, const struct inspect_fragment *fragment)
{
    struct ui *ui = &app->ui;
    const struct sim_sample *sample = &fragment->sim.sample;
    bool paletted = fragment->fetches[0].entry != INSPECT_NONE;
    const char *const names[] = { "Texel", "Address", paletted ? "Entry" : "Bits" };
    const float widths[] = { 0.29F * sheet->rest.w, 0.27F * sheet->rest.w, 0.2F * sheet->rest.w };
    sheet_take(sheet, 4);
    ui_box(ui,
           (struct rect){ sheet->rest.x - 6, sheet->rest.y, sheet->rest.w + 12,
                          (sample->tap_count + 1) * LINE_HEIGHT + 4 },
           RADIUS, COLOR_BAR);
    struct rect line = sheet_take(sheet, LINE_HEIGHT);
    ui_text_right(ui, line, FONT_SMALL, COLOR_FAINT, "Weight");
    cut_left(&line, 20);
    for (uint32_t i = 0; i < 3; i++)
        ui_text(ui, cut_left(&line, widths[i]), FONT_SMALL, COLOR_FAINT, "%s", names[i]);
    for (uint32_t i = 0; i < sample->tap_count; i++) {
        const struct sim_tap *tap = &sample->taps[i];
        const struct inspect_fetch *fetch = &fragment->fetches[i];
        uint32_t color = tap->weight ? COLOR_TEXT : COLOR_FAINT;
        line = sheet_take(sheet, LINE_HEIGHT);
        if (ui_row(ui, rect_inset(line, -4, 0), false))
            show_texel(app, fragment, i);
        if (ui_hovered(ui, line))
            ui_hint(ui, "Texel %u, %u holds 0x%X, which is 0x%08X. Click to see it in its texture.",
                    tap->x, tap->y, fetch->bits, tap->argb);
        ui_text_right(ui, line, FONT_CODE, color, "%.0f%%", tap->weight / 10.24);
        ui_swatch(ui, rect_centered(cut_left(&line, 14), 14, 14), tap->argb);
        cut_left(&line, 6);
        ui_text(ui, cut_left(&line, widths[0]), FONT_CODE, color, "%u,%u", tap->x, tap->y);
        ui_text(ui, cut_left(&line, widths[1]), FONT_CODE, color, "0x%06X",
                fetch->location.address);
        ui_text(ui, cut_left(&line, widths[2]), FONT_CODE, color, paletted ? "%u" : "%04X",
                paletted ? fetch->entry : fetch->bits);
    }
    sheet_take(sheet, GAP);
}

static void draw_sample(struct app *app, struct sheet *sheet,
                        const struct inspect_fragment *fragment)
{
    const struct inspect_catalog *catalog = &app->subject.catalog;
    const struct sim_sample *sample = &fragment->sim.sample;
    if (sample->tap_count) {
        struct inspect_texture texture = inspect_catalog_read(catalog, &fragment->reading);
        if (sheet_link(sheet, "Texture", "%s", inspect_texture_name(&texture, catalog->world).text))
            show_texel(app, fragment, 0);
        sheet_code(sheet, "UV", "%.4f, %.4f", sample->u, sample->v);
        sheet_code(sheet, "Mip level", "%u", sample->level);
        draw_taps(app, sheet, fragment);
        sheet_color(sheet, "Texel", sample->texel);
        sheet_color(sheet, "Vertex colour", sample->base);
    }
    sheet_color(sheet, "Shaded", sample->shaded);
    if (fragment->sim.verdict == SIM_VERDICT_DRAWN && sample->after != sample->shaded) {
        sheet_color(sheet, "Blended over", sample->before);
        sheet_color(sheet, "Result", sample->after);
    }
}

static void draw_card(struct app *app, struct sheet *sheet, const struct inspect_study *study,
                      size_t index)
{
    struct ui *ui = &app->ui;
    const struct inspect_fragment *fragment = &study->fragments.items[index];
    const struct sim_fragment *sim = &fragment->sim;
    const struct inspect_draw *draw =
        inspect_frame_draw(app_frame(app), app->selection.scene, sim->draw);
    struct rect line = sheet_heading(sheet, "");
    line.x -= GAP;
    line.w += GAP;
    ui_badge(ui, &line,
             sim->verdict == SIM_VERDICT_DRAWN ? COLOR_GOOD
             : sim->verdict == SIM_VERDICT_HIDDEN || sim->verdict == SIM_VERDICT_VOLUME
                 ? COLOR_MUTED
                 : COLOR_ERROR,
             inspect_verdict_name(sim));
    if (!draw) {
        ui_text(ui, line, FONT_STRONG, COLOR_TEXT, "%s",
                index ? "From a list in VRAM" : "Background");
    } else {
        struct phrase name = phrase_format("Draw %u", sim->draw);
        if (ui_link(ui, cut_left(&line, ui_text_width(ui, FONT_BODY, name.text) + GAP),
                    name.text)) {
            app_select_draw(app, app->selection.scene, sim->draw);
            app->reveal = true;
        }
        ui_text(ui, line, FONT_BODY, COLOR_MUTED, "%s", sim_list_name(sim->list));
    }
    sheet_text(sheet, COLOR_MUTED, "%s",
               inspect_verdict_reason(study, index, draw ? &draw->sim : NULL).text);
    if (draw && draw->sim.origin)
        sheet_value(sheet, "Sent at", "%s", describe_origin(app, draw).text);
    if (sim->verdict == SIM_VERDICT_DRAWN || sim->verdict == SIM_VERDICT_ALPHA_FAILED)
        draw_sample(app, sheet, fragment);
}

static void draw_pixel(struct app *app, struct sheet *sheet, const struct picture *picture,
                       const struct inspect_study *study)
{
    struct inspect_point pixel = app->selection.pixel;
    if (!app->selection.has_pixel || pixel.x >= picture->width || pixel.y >= picture->height) {
        sheet_text(sheet, COLOR_MUTED,
                   "Click a pixel to see every polygon that covered it, and the texels that each "
                   "fetched.");
        return;
    }
    sheet_title(sheet, "Pixel %u, %u", pixel.x, pixel.y);
    sheet_color(sheet, "Final colour", picture->argb[(size_t)pixel.y * picture->width + pixel.x]);
    size_t count = study ? study->fragments.count : 0;
    size_t polygons = count - (count && study->fragments.items[0].sim.draw == SIM_NO_DRAW);
    sheet_value(sheet, "Covered by", "%s%s", describe_count(polygons, "polygon").text,
                polygons > 1 ? ", last first" : "");
    for (size_t i = 0; i < count && i < MAX_CARDS; i++)
        draw_card(app, sheet, study, count - 1 - i);
    if (count > MAX_CARDS)
        sheet_text(sheet, COLOR_FAINT, "Stop at an earlier draw to see the other %zu.",
                   count - MAX_CARDS);
}

void frame_details_draw(struct app *app, struct rect rect, const struct picture *picture,
                        const struct inspect_study *study)
{
    struct frame_page *page = &app->frame;
    struct rect tabs = rect_inset(cut_top(&rect, 40), PAD, 0);
    tabs.y += 4;
    ui_choice(&app->ui, &tabs, (struct action){ "Scene|Draw|Pixel", KEY_NONE, NULL }, &page->tab);
    struct sheet sheet = sheet_begin(&app->ui, rect, &page->details[page->tab]);
    if (page->tab == TAB_SCENE)
        draw_scene(app, &sheet);
    else if (page->tab == TAB_DRAW)
        draw_draw(app, &sheet, study);
    else
        draw_pixel(app, &sheet, picture, study);
    sheet_end(&sheet);
}
