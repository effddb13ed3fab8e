/* The palette page: the entries by bank, beside a texture whose texels light up for them. */
#include "inspector/pages/pages.h"

#include <math.h>

#define MAX_USERS 64U
#define BANK_HEADING 26.0F
#define ROW_GUTTER 22.0F

struct colors {
    const uint32_t *entries; /* NULL if there is no palette */
    uint32_t count;
    enum texel_palette_format format;
};

static bool is_paletted(const struct inspect_texture *texture)
{
    return texel_is_paletted(texture->image.layout.format) && texture->palette;
}

/* Bit n is the row of 16 entries that begins at 16n. */
static uint64_t rows_used(const struct inspect_texture *texture)
{
    uint64_t banks = is_paletted(texture) && texture->origin == INSPECT_DRAWN ? texture->banks : 0;
    return texture->image.layout.format == TEXEL_PAL8 ? banks * 0xFFFF : banks;
}

static bool uses_entry(const struct inspect_texture *texture, uint32_t entry)
{
    return rows_used(texture) >> entry / 16 & 1;
}

/* The selected texture if it has a palette, or else the first that has. */
static bool choose_texture(const struct app *app, struct inspect_texture *texture)
{
    const struct inspect_catalog *catalog = &app->subject.catalog;
    if (app_texture(app, texture) && is_paletted(texture))
        return true;
    for (size_t i = 0; i < catalog->textures.count; i++)
        if (is_paletted(&catalog->textures.items[i])) {
            *texture = catalog->textures.items[i];
            return true;
        }
    return false;
}

static bool in_bank(const struct inspect_texture *texture, uint32_t entry)
{
    return texture &&
           entry - texture->palette_first < inspect_bank_size(texture->image.layout.format);
}

/* The preview moves to a texture that is drawn with the entry, if its own is not. */
static void select_entry(struct app *app, const struct inspect_texture *shown, uint32_t entry)
{
    const struct inspect_catalog *catalog = &app->subject.catalog;
    app->selection.entry = entry;
    app->selection.has_texel = false;
    if (!shown || in_bank(shown, entry))
        return;
    const struct inspect_texture *user = uses_entry(shown, entry) ? shown : NULL;
    for (size_t i = 0; !user && !shown->file && i < catalog->vram_count; i++)
        if (uses_entry(&catalog->textures.items[i], entry))
            user = &catalog->textures.items[i];
    if (user)
        app_select_texture(app, user->key, entry);
}

struct board {
    struct colors colors;
    const struct inspect_texture *texture; /* may be NULL */
    uint64_t rows_used;
    float cell;
    uint32_t pointed; /* the entry under the pointer, in either picture */
};

static struct rect cell_rect(const struct board *board, struct point corner, uint32_t entry)
{
    uint32_t row = entry / 16 % 16;
    return (struct rect){ corner.x + entry % 16 * board->cell, corner.y + row * board->cell,
                          board->cell - 1, board->cell - 1 };
}

static void draw_bank(struct app *app, struct board *board, struct rect rect, uint32_t first)
{
    struct ui *ui = &app->ui;
    struct rect heading = cut_top(&rect, BANK_HEADING);
    struct point corner = { rect.x + ROW_GUTTER, rect.y };
    heading = (struct rect){ corner.x, heading.y, 16 * board->cell, heading.h };
    ui_text_right(ui, heading, FONT_SMALL, COLOR_FAINT, "%u – %u", first, first + 255);
    ui_text(ui, heading, FONT_HEADING,
            board->rows_used >> first / 16 & 0xFFFF ? COLOR_TEXT : COLOR_FAINT, "BANK %u",
            first / 256);
    struct rect whole = { corner.x, corner.y, 16 * board->cell, 16 * board->cell };
    ui_fill(ui, (struct rect){ whole.x - 1, whole.y - 1, whole.w + 1, whole.h + 1 }, COLOR_RAISED);
    ui_transcribe(ui, whole, "picture", phrase_format("bank %u", first / 256).text);
    for (uint32_t entry = first; entry < first + 256 && entry < board->colors.count; entry++) {
        struct rect cell = cell_rect(board, corner, entry);
        uint32_t argb =
            texel_unpack_palette_entry(board->colors.format, board->colors.entries[entry]);
        if (entry % 16 == 0) {
            bool used = board->rows_used >> entry / 16 & 1;
            if (entry % 64 == 0 || board->cell >= 13)
                ui_text_right(
                    ui, (struct rect){ rect.x - 4, cell.y, ROW_GUTTER - 2, cell.h }, FONT_SMALL,
                    used ? COLOR_TEXT : color_mix(COLOR_FAINT, COLOR_WELL, 70), "%u", entry / 16);
        }
        if (argb)
            ui_swatch(ui, cell, argb);
        else
            ui_fill(ui, cell, COLOR_BAR);
        if (in_bank(board->texture, entry) &&
            app->palette.counts[entry - board->texture->palette_first])
            ui_fill(ui, (struct rect){ cell.x + cell.w - 4, cell.y + cell.h - 4, 2, 2 },
                    color_alpha((argb >> 8 & 255) > 150 && argb >> 31 ? COLOR_BLACK : COLOR_WHITE,
                                150));
        struct rect target = { cell.x, cell.y, board->cell, board->cell };
        if (ui_hovered(ui, target)) {
            board->pointed = entry;
            ui->pointing = true;
        }
        if (ui_clicked(ui, target))
            select_entry(app, board->texture, entry);
    }
    if (board->texture && board->texture->palette_first / 256 == first / 256) {
        struct rect bank = cell_rect(board, corner, board->texture->palette_first);
        bank.w = whole.w - 1;
        bank.h = board->texture->image.layout.format == TEXEL_PAL8 ? bank.w : bank.h;
        ui_outline(ui, rect_inset(bank, -2, -2), 2, 1, COLOR_LINK);
    }
    if (app->selection.entry - first < 256)
        ui_marker(ui, cell_rect(board, corner, app->selection.entry), COLOR_ACCENT);
    if (board->pointed - first < 256)
        ui_marker(ui, cell_rect(board, corner, board->pointed), COLOR_WHITE);
}

/* Cuts the room that it needs from the left, or takes it all when there is no texture to show. */
static void draw_board(struct app *app, struct board *board, struct rect *rect)
{
    uint32_t across = board->colors.count > 256 ? 2 : 1;
    float room = board->texture ? rect->w * (across == 2 ? 0.64F : 0.5F) : rect->w;
    board->cell = floorf(fminf(((room - PAD) / across - ROW_GUTTER - PAD) / 16,
                               ((rect->h - PAD) / across - BANK_HEADING - 6) / 16));
    float width = 16 * board->cell + ROW_GUTTER + PAD, height = 16 * board->cell + BANK_HEADING + 6;
    struct rect area = board->texture
                           ? ui_panel(&app->ui, rect, SIDE_LEFT, across * width + PAD, COLOR_WELL)
                           : *rect;
    if (!board->texture)
        ui_fill(&app->ui, area, COLOR_WELL);
    area = rect_centered(area, across * width - PAD, across * height);
    for (uint32_t first = 0; first < board->colors.count; first += 256) {
        uint32_t column = first / 256 % 2, row = first / 512;
        draw_bank(app, board,
                  (struct rect){ area.x + column * width, area.y + row * height, width, height },
                  first);
    }
}

static void choose_bank(struct app *app, const struct inspect_texture *texture, uint32_t first)
{
    struct inspect_reading *reading = &app->selection.reading;
    if (app->selection.rereading && texel_is_paletted(reading->layout.format))
        reading->palette_first = first;
    else
        app_select_texture(app, texture->key, first);
}

static bool bank_is_empty(const struct inspect_texture *texture)
{
    const uint32_t *bank = texture->image.palette;
    return !bank[0] &&
           !memcmp(bank, bank + 1,
                   (inspect_bank_size(texture->image.layout.format) - 1) * sizeof *bank);
}

/* The texture under every bank that it is drawn with or that holds colours. */
static void draw_trials(struct app *app, struct sheet *sheet, const struct inspect_texture *shown)
{
    struct ui *ui = &app->ui;
    uint32_t size = inspect_bank_size(shown->image.layout.format), count = 0;
    float pitch = floorf((sheet->rest.w + GAP) / 4);
    struct rect row = { 0 };
    sheet_heading(sheet, "Under each bank");
    for (uint32_t first = 0; first < shown->palette_size; first += size) {
        struct inspect_texture trial = *shown;
        inspect_texture_set_bank(&trial, first);
        bool drawn = uses_entry(shown, first);
        if (!drawn && bank_is_empty(&trial))
            continue;
        if (count % 4 == 0)
            row = sheet_take(sheet, pitch + 20);
        struct rect cell = { row.x + count++ % 4 * pitch, row.y + 4, pitch - GAP, pitch + 10 };
        if (ui_row(ui, rect_inset(cell, -3, -3), first == shown->palette_first))
            choose_bank(app, shown, first);
        draw_thumbnail(app, cut_top(&cell, cell.w), &trial);
        ui_text_centered(ui, cell, FONT_SMALL, drawn ? COLOR_TEXT : COLOR_FAINT,
                         drawn ? "%u, drawn" : "%u", first / size);
    }
}

static uint32_t entry_under_pointer(const struct app *app, const struct inspect_texture *texture)
{
    const struct viewport *view = &app->palette.preview.view;
    struct inspect_texel texel;
    bool found = texture && view->hovered &&
                 inspect_plane_texel(texture, INSPECT_SAMPLED, 0,
                                     (struct inspect_point){ view->x, view->y }, &texel);
    return found ? texel.entry : INSPECT_NONE;
}

static void draw_preview(struct app *app, struct rect rect, const struct inspect_texture *texture,
                         uint32_t lit)
{
    struct ui *ui = &app->ui;
    struct pane *pane = &app->palette.preview;
    struct selection *selection = &app->selection;
    struct rect bar = take_toolbar(ui, &rect);
    struct rect stepper = cut_right(&bar, 112);
    uint32_t first = bank_stepper(ui, rect_centered(stepper, stepper.w, CONTROL_HEIGHT), texture);
    cut_right(&bar, GAP);
    if (first != texture->palette_first)
        choose_bank(app, texture, first);
    if (ui_link(ui, bar, inspect_texture_name(texture, app->subject.catalog.world).text)) {
        if (!selection->rereading)
            app_select_texture(app, texture->key, texture->palette_first);
        app_go(app, PAGE_TEXTURES);
    }
    struct rect footer =
        rect_inset(ui_panel(ui, &rect, SIDE_BOTTOM, TOOLBAR_HEIGHT, COLOR_PANEL), PAD, 0);
    struct inspect_look look = { .mark = in_bank(texture, lit) ? INSPECT_MARK_ENTRY
                                                               : INSPECT_MARK_NOTHING,
                                 .entry = lit };
    pane_paint(app, pane, texture, INSPECT_SAMPLED, &look);
    bool was_hovered = pane->view.hovered;
    struct inspect_point was = { pane->view.x, pane->view.y };
    viewport_show(ui, &pane->view, rect, &pane->picture, true, "preview");
    ui->again |=
        was_hovered != pane->view.hovered || was.x != pane->view.x || was.y != pane->view.y;
    if (pane->view.clicked)
        selection->entry = entry_under_pointer(app, texture);
    viewport_controls(ui, &pane->view, &footer);
    if (look.mark == INSPECT_MARK_ENTRY)
        ui_text(ui, footer, FONT_BODY, COLOR_TEXT, "Entry %u lights %s", lit,
                describe_count(pane->marked, "texel").text);
    else
        ui_text(ui, footer, FONT_BODY, COLOR_FAINT, "Point at an entry or a texel");
}

static void draw_entry(struct sheet *sheet, const struct colors *colors, uint32_t entry)
{
    uint32_t argb = texel_unpack_palette_entry(colors->format, colors->entries[entry]);
    sheet_title(sheet, "Entry %u", entry);
    sheet_color(sheet, "Colour", argb);
    sheet_code(sheet, "Stored",
               colors->format == TEXEL_PALETTE_ARGB8888 ? "0x%08X %s" : "0x%04X %s",
               colors->entries[entry], texel_palette_format_name(colors->format));
    sheet_value(sheet, "At 8 bits", "bank %u, index %u", entry / 256, entry % 256);
    sheet_value(sheet, "At 4 bits", "bank %u, index %u", entry / 16, entry % 16);
}

static void draw_details(struct app *app, struct rect rect, const struct board *board,
                         uint32_t entry)
{
    const struct inspect_catalog *catalog = &app->subject.catalog;
    const struct inspect_texture *shown = board->texture;
    struct sheet sheet = sheet_begin(&app->ui, rect, &app->palette.details);
    if (entry < board->colors.count) {
        draw_entry(&sheet, &board->colors, entry);
    } else {
        sheet_title(&sheet, "Palette");
        sheet_value(&sheet, "Entries", "%u, %s", board->colors.count,
                    texel_palette_format_name(board->colors.format));
        struct rect room = sheet_take(&sheet, 3 * LINE_HEIGHT); /* as tall as an entry's lines */
        ui_paragraph(&app->ui, room, FONT_BODY, COLOR_MUTED,
                     "A square is an 8-bit bank, and each of its rows a 4-bit bank. A dot marks an "
                     "entry that the texture uses.");
    }
    if (shown && !shown->file) {
        uint32_t size = inspect_bank_size(shown->image.layout.format);
        if (bank_is_empty(shown))
            sheet_callout(&sheet, COLOR_WARNING,
                          phrase_format("Bank %u is all zero: entries %u to %u.",
                                        shown->palette_first / size, shown->palette_first,
                                        shown->palette_first + size - 1)
                              .text);
        sheet_findings(app, &sheet, shown->address, shown->bytes);
        draw_trials(app, &sheet, shown);
    }
    uint32_t selected = app->selection.entry, count = 0;
    if (selected < INSPECT_PALETTE_ENTRIES && !(shown && shown->file))
        sheet_writers(app, &sheet, PALETTE_OFFSET(selected));
    bool narrowed = selected < board->colors.count && board->rows_used >> selected / 16 & 1;
    struct rect heading =
        sheet_heading(&sheet, narrowed ? "Drawn with this bank" : "Paletted textures");
    for (size_t i = 0; i < catalog->textures.count; i++) {
        struct inspect_texture texture = catalog->textures.items[i];
        if (!is_paletted(&texture) || (narrowed && !uses_entry(&texture, selected)) ||
            count++ >= MAX_USERS)
            continue;
        if (narrowed)
            inspect_texture_set_bank(&texture, selected);
        if (texture_row(app, rect_inset(sheet_take(&sheet, TEXTURE_ROW_HEIGHT), -6, 1), &texture,
                        shown && texture.key == shown->key))
            app_select_texture(app, texture.key, texture.palette_first);
    }
    ui_text_right(&app->ui, heading, FONT_SMALL, COLOR_FAINT, "%s%u",
                  count > MAX_USERS ? phrase_format("%u of ", MAX_USERS).text : "", count);
    sheet_end(&sheet);
}

static void follow_keys(struct app *app, const struct board *board)
{
    size_t entry = app->selection.entry;
    if (ui_list_keys(&app->ui, &entry, board->colors.count))
        select_entry(app, board->texture, entry);
    if (ui_key(&app->ui, KEY_ESCAPE))
        app->selection.entry = INSPECT_NONE;
}

void palette_page_draw(struct app *app, struct rect rect)
{
    struct ui *ui = &app->ui;
    struct palette_page *page = &app->palette;
    const struct inspect_catalog *catalog = &app->subject.catalog;
    struct inspect_texture texture;
    struct board board = { .texture = choose_texture(app, &texture) ? &texture : NULL };
    if (board.texture)
        board.colors =
            (struct colors){ texture.palette, texture.palette_size, texture.image.palette_format };
    else if (catalog->has_palette)
        board.colors =
            (struct colors){ catalog->palette, INSPECT_PALETTE_ENTRIES, catalog->palette_format };
    if (!board.colors.entries) {
        draw_nothing(app, rect, "No palette here",
                     app->subject.dump
                         ? "A dump holds no palette RAM. Drop a palette file to stand in for it."
                         : "None of these files has a palette. Name one with --palette.");
        return;
    }
    for (size_t i = 0; i < catalog->vram_count && !(board.texture && texture.file); i++)
        board.rows_used |= rows_used(&catalog->textures.items[i]);
    if (board.texture) {
        struct inspect_texture indices = texture;
        indices.image.palette = NULL;
        uint64_t content = inspect_texture_hash(&indices);
        if (content != page->counted)
            inspect_texture_count_entries(&texture, page->counts);
        page->counted = content;
    }
    follow_keys(app, &board);
    struct rect right = ui_panel(ui, &rect, SIDE_RIGHT, details_width(app), COLOR_PANEL);
    board.pointed = entry_under_pointer(app, board.texture);
    draw_board(app, &board, &rect);
    uint32_t entry = board.pointed != INSPECT_NONE ? board.pointed : app->selection.entry;
    if (board.texture)
        draw_preview(app, rect, &texture,
                     page->preview.view.hovered ? app->selection.entry : entry);
    draw_details(app, right, &board, entry);
}
