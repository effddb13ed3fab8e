/* The textures page: the list, and one texture as sampled beside the same bytes as stored. */
#include "inspect/padding.h"
#include "inspector/app/export.h"
#include "inspector/pages/pages.h"
#include "support/hash.h"
#include "texel/twiddle.h"

#include <math.h>

#define CURVE_STEP 14.0 /* the fewest units between two points of the curve */

static int compare_listed(const void *left, const void *right, void *user)
{
    const struct inspect_texture *a = *(const struct inspect_texture *const *)left;
    const struct inspect_texture *b = *(const struct inspect_texture *const *)right;
    const struct app *app = user;
    const struct world *world = app->subject.catalog.world;
    int order = app->textures.order == ORDER_COST ? (a->cost < b->cost) - (a->cost > b->cost)
                                                  : strverscmp(inspect_texture_name(a, world).text,
                                                               inspect_texture_name(b, world).text);
    return order ? order : (a > b) - (a < b);
}

static bool matches(const struct app *app, const struct inspect_texture *texture)
{
    const char *filter = app->textures.filter;
    return !*filter ||
           strcasestr(inspect_texture_name(texture, app->subject.catalog.world).text, filter) ||
           strcasestr(describe_layout(&texture->image.layout).text, filter) ||
           strcasestr(
               phrase_format("0x%06X %ux%u", texture->address, texture->width, texture->height)
                   .text,
               filter);
}

/* Of a list in order of address. Several readings of one address count as the largest. */
static uint64_t total_cost(const struct inspect_texture *const *textures, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0, counted = 0; i < count; i++) {
        const struct inspect_texture *texture = textures[i];
        if (i == 0 || texture->file || texture->address != textures[i - 1]->address)
            counted = 0;
        if (texture->cost > counted) {
            total += texture->cost - counted;
            counted = texture->cost;
        }
    }
    return total;
}

static void update_list(struct app *app)
{
    struct textures_page *page = &app->textures;
    const struct inspect_catalog *catalog = &app->subject.catalog;
    uint64_t state =
        hash_bytes(app->subject.revision << 2 | page->order, page->filter, strlen(page->filter));
    if (state == page->listed_for)
        return;
    page->listed_for = state;
    page->listed.count = 0;
    for (size_t i = 0; i < catalog->textures.count; i++)
        if (matches(app, &catalog->textures.items[i]) &&
            !ARRAY_PUSH(&page->listed, &catalog->textures.items[i]))
            break;
    page->listed_bytes = total_cost(page->listed.items, page->listed.count);
    if (page->order != ORDER_ADDRESS && page->listed.count)
        qsort_r(page->listed.items, page->listed.count, sizeof(const struct inspect_texture *),
                compare_listed, app);
}

static void draw_list(struct app *app, struct rect panel)
{
    struct ui *ui = &app->ui;
    struct textures_page *page = &app->textures;
    struct action filter = { "Filter by name or format", '/',
                             "Show only the textures that match (/)" };
    ui_field(ui, rect_inset(cut_top(&panel, TOOLBAR_HEIGHT), GAP, GAP), filter, page->filter,
             sizeof page->filter);
    struct rect footer = rect_inset(ui_panel(ui, &panel, SIDE_BOTTOM, 38, COLOR_PANEL), GAP, 0);
    ui_choice(ui, &footer,
              (struct action){ app->subject.catalog.vram ? "Address|Name|Cost" : "File|Name|Cost",
                               KEY_NONE, "The order of the list" },
              &page->order);
    update_list(app);

    const struct inspect_texture *current = app_listed_texture(app);
    size_t selected = SIZE_MAX;
    for (size_t i = 0; i < page->listed.count; i++)
        selected = page->listed.items[i] == current ? i : selected;
    ui_text_right(ui, rect_inset(footer, 4, 0), FONT_SMALL, COLOR_MUTED, "%s",
                  text_size(page->listed_bytes).text);
    bool moved = ui_list_keys(ui, &selected, page->listed.count);
    if (moved)
        app_select_texture(app, page->listed.items[selected]->key, INSPECT_NONE);
    struct list list = ui_list_begin(ui, panel, &page->list, page->listed.count, TEXTURE_ROW_HEIGHT,
                                     moved || app->reveal ? selected : SIZE_MAX);
    for (size_t i = list.first; i < list.end; i++)
        if (texture_row(app, list_row(&list, i), page->listed.items[i], i == selected))
            app_select_texture(app, page->listed.items[i]->key, INSPECT_NONE);
    ui_list_end(ui, &list);
    if (!page->listed.count && *page->filter)
        ui_text_centered(ui, cut_top(&panel, 40), FONT_BODY, COLOR_FAINT, "No texture matches");
}

static void mark_toggle(struct app *app, struct rect *bar, enum inspect_mark mark,
                        struct action action)
{
    bool on = app->textures.mark == mark;
    if (ui_toggle(&app->ui, bar, action, &on))
        app->textures.mark = on ? mark : INSPECT_MARK_NOTHING;
}

static void draw_toolbar(struct app *app, struct rect *bar, const struct inspect_texture *texture)
{
    struct ui *ui = &app->ui;
    struct textures_page *page = &app->textures;
    ui_choice(ui, bar,
              (struct action){ "RGBA|RGB|R|G|B|A", 'c',
                               "Channels (C). RGBA has a checkerboard behind it." },
              &page->channels);
    cut_left(bar, GAP);
    ui_toggle(ui, bar, (struct action){ "Curve", 't', "The order of the texels in memory (T)" },
              &page->curve);
    ui_toggle(
        ui, bar,
        (struct action){ "Padding", 'p', "Hatch the part of the layout that holds no picture (P)" },
        &page->padding);
    if (!app->subject.run || texture->file)
        return;
    mark_toggle(
        app, bar, INSPECT_MARK_UNWRITTEN,
        (struct action){
            "Unwritten", 'w',
            "Tint the texels that nothing has written since their block was allocated (W)" });
    mark_toggle(
        app, bar, INSPECT_MARK_UNFETCHED,
        (struct action){ "Unfetched", 'f', "Tint the texels that this frame did not fetch (F)" });
}

static struct inspect_look choose_look(const struct app *app, const struct inspect_texture *texture)
{
    struct inspect_look look = { .level = app->selection.level,
                                 .channels = app->textures.channels };
    if (app->subject.run && !texture->file) {
        look.mark = app->textures.mark;
        look.player = inspect_run_player(app->subject.run);
        look.fetched = inspect_frame_fetched(app_frame(app), texture->key);
    }
    return look;
}

/* Joins squares of texels in the order of memory, which are single texels when zoomed in. */
static void draw_curve(struct ui *ui, const struct viewport *view,
                       const struct texel_layout *layout)
{
    uint32_t shift = 0, log2_width = texel_log2(view->width),
             log2_height = texel_log2(view->height);
    while (view->zoom * (1U << shift) < CURVE_STEP * ui->scale && shift < log2_width &&
           shift < log2_height)
        shift++;
    struct texel_layout coarse = { .log2_width = log2_width - shift,
                                   .log2_height = log2_height - shift,
                                   .linear = layout->linear };
    coarse.pitch = 1U << coarse.log2_width;
    struct area seen = viewport_visible(ui, view);
    uint32_t count = texel_count(&coarse), level;
    float side = 1U << shift;
    for (int32_t y = seen.top >> shift; y << shift < seen.bottom; y++)
        for (int32_t x = seen.left >> shift; x << shift < seen.right; x++) {
            uint32_t number = texel_number(&coarse, 0, x, y), next_x, next_y;
            if (!texel_position(&coarse, number + 1, &level, &next_x, &next_y))
                continue;
            struct point from = viewport_point(ui, view, (x + 0.5F) * side, (y + 0.5F) * side);
            struct point to =
                viewport_point(ui, view, (next_x + 0.5F) * side, (next_y + 0.5F) * side);
            uint32_t alpha = abs((int)next_x - x) > 3 || abs((int)next_y - y) > 3 ? 110 : 255;
            ui_line(ui, from, to, 3, color_alpha(COLOR_BLACK, alpha * 2 / 3));
            ui_line(
                ui, from, to, 1.2F,
                color_alpha(color_mix(0xFFFFD166, 0xFF7FE7FF, (uint32_t)(256ULL * number / count)),
                            alpha));
        }
}

static void hatch(struct ui *ui, struct rect rect, struct rect within)
{
    struct area outer = ui_clip(ui, rect);
    ui_transcribe(ui, rect, "hatch", "padding");
    ui_fill(ui, rect, color_alpha(COLOR_WELL, 170));
    for (int32_t x = 0; x < within.w + within.h && rect.w > 0 && rect.h > 0; x += 9)
        ui_line(ui, (struct point){ within.x + x, within.y },
                (struct point){ within.x + x - within.h, within.y + within.h }, 1,
                color_alpha(COLOR_MUTED, 70));
    ui_unclip(ui, outer);
}

/* What the frame fetched is no padding, however blank it is. */
static struct inspect_point unhatched_size(struct app *app, const struct inspect_texture *texture)
{
    struct textures_page *page = &app->textures;
    const struct texel_layout *layout = &texture->image.layout;
    uint32_t level = app->selection.level;
    struct inspect_point size = { texture->width, texture->height };
    if (!app->selection.rereading && page->opinion.texture == texture->key)
        size = page->opinion.picture_size;
    const uint64_t facts[] = { texture->key, app->subject.revision, level, size.x, size.y };
    uint64_t state = hash_bytes(0, facts, sizeof facts);
    if (state == page->unhatched_for)
        return page->unhatched;
    page->unhatched_for = state;
    page->unhatched =
        (struct inspect_point){ texel_level_side(size.x, level), texel_level_side(size.y, level) };
    if (!texture->file &&
        (size.x < texel_level_width(layout, 0) || size.y < texel_level_height(layout, 0)))
        inspect_cover_fetched(&page->unhatched, layout, level,
                              inspect_frame_fetched(app_frame(app), texture->key));
    return page->unhatched;
}

static void draw_overlays(struct app *app, const struct inspect_texture *texture)
{
    struct ui *ui = &app->ui;
    const struct viewport *view = &app->textures.sampled.view;
    if (app->textures.padding) {
        struct inspect_point size = unhatched_size(app, texture);
        uint32_t width = size.x, height = size.y;
        hatch(ui, viewport_rect(ui, view, width, 0, (float)view->width - width, height),
              view->rect);
        hatch(ui, viewport_rect(ui, view, 0, height, view->width, (float)view->height - height),
              view->rect);
    }
    if (app->textures.curve)
        draw_curve(ui, view, &texture->image.layout);
}

static struct rect pane_heading(struct ui *ui, struct rect *rect, const char *title)
{
    struct rect line = cut_top(rect, 36);
    ui_fill(ui, line, COLOR_WELL);
    line = rect_inset(line, PAD, 0);
    line.y += 3;
    cut_left(&line, ui_text(ui, line, FONT_HEADING, COLOR_MUTED, "%s", title) + 10);
    return line;
}

static void draw_sampled(struct app *app, struct rect rect, const struct inspect_texture *texture,
                         const struct inspect_look *look)
{
    struct ui *ui = &app->ui;
    struct pane *pane = &app->textures.sampled;
    pane_paint(app, pane, texture, INSPECT_SAMPLED, look);
    struct rect line = pane_heading(ui, &rect, "AS SAMPLED");
    bool unwritten = look->mark == INSPECT_MARK_UNWRITTEN;
    if (look->mark != INSPECT_MARK_NOTHING)
        ui_legend(ui, &line, unwritten ? INSPECT_UNWRITTEN_COLOR : INSPECT_UNFETCHED_COLOR,
                  phrase_format("%s %s", describe_count(pane->marked, "texel").text,
                                unwritten ? "unwritten" : "unfetched")
                      .text);
    else
        ui_text(ui, line, FONT_SMALL, COLOR_FAINT, "%u×%u", pane->picture.width,
                pane->picture.height);
    viewport_show(ui, &pane->view, rect, &pane->picture, true, "sampled");
    struct area outer = ui_clip(ui, rect);
    if (pane->picture.argb)
        draw_overlays(app, texture);
    ui_unclip(ui, outer);
}

static enum inspect_plane stored_plane(const struct app *app, const struct inspect_texture *texture)
{
    return texture->image.layout.vq && app->textures.codebook ? INSPECT_CODEBOOK : INSPECT_STORED;
}

static void draw_stored(struct app *app, struct rect rect, const struct inspect_texture *texture,
                        const struct inspect_look *look)
{
    struct ui *ui = &app->ui;
    struct pane *pane = &app->textures.stored;
    const struct texel_layout *layout = &texture->image.layout;
    struct rect line = pane_heading(ui, &rect, "AS STORED");
    if (layout->vq)
        ui_choice(ui, &line,
                  (struct action){ "Indices|Codebook", 'b',
                                   "The index bytes, or the 256 entries that they name (B)" },
                  &app->textures.codebook);
    else
        ui_text(ui, line, FONT_SMALL, COLOR_FAINT, "in address order");
    pane_paint(app, pane, texture, stored_plane(app, texture), look);
    viewport_show(ui, &pane->view, rect, &pane->picture, true, "stored");
    struct area outer = ui_clip(ui, rect);
    struct inspect_point code = inspect_code_size(layout);
    if (stored_plane(app, texture) == INSPECT_CODEBOOK && pane->picture.argb)
        viewport_grid(ui, &pane->view, code.x, code.y, COLOR_WELL);
    ui_unclip(ui, outer);
}

static void mark_texel(struct app *app, const struct inspect_texture *texture,
                       const struct inspect_texel *texel, uint32_t color)
{
    struct ui *ui = &app->ui;
    for (uint32_t i = 0; i < 2; i++) {
        const struct viewport *view = i ? &app->textures.stored.view : &app->textures.sampled.view;
        struct inspect_point point = inspect_plane_position(
            texture, i ? stored_plane(app, texture) : INSPECT_SAMPLED, texel);
        struct rect rect = viewport_rect(ui, view, point.x, point.y, 1, 1);
        struct area outer = ui_clip(ui, view->rect);
        ui_marker(ui, rect, color);
        ui_transcribe(ui, rect, "marker",
                      phrase_format("%s %u,%u", i ? "stored" : "sampled", point.x, point.y).text);
        ui_unclip(ui, outer);
    }
}

/* True if it is clicked. One that has no room is left out. */
static bool draw_figure(struct ui *ui, struct rect *bar, const char *name, const char *value,
                        float width, bool link)
{
    width = fmaxf(width, ui_text_width(ui, FONT_CODE, value) + 16);
    if (width - 16 > bar->w)
        return false;
    struct rect cell = cut_left(bar, width);
    ui_text(ui, cut_top(&cell, cell.h / 2), FONT_SMALL, COLOR_FAINT, "%s", name);
    ui_text(ui, cell, FONT_CODE, link ? COLOR_LINK : COLOR_TEXT, "%s", value);
    ui->pointing |= link && ui_hovered(ui, cell);
    return link && ui_clicked(ui, cell);
}

static void draw_readout(struct app *app, struct rect bar, const struct inspect_texture *texture,
                         const struct inspect_texel *texel)
{
    struct ui *ui = &app->ui;
    const struct texel_layout *layout = &texture->image.layout;
    ui_swatch(ui, cut_left(&bar, bar.h), texel->argb);
    cut_left(&bar, 12);
    draw_figure(ui, &bar, "Texel", phrase_format("%u, %u", texel->x, texel->y).text, 76, false);
    if (draw_figure(ui, &bar, texture->file ? "Offset" : "Address",
                    phrase_format("0x%06X", texel->location.address).text, 0, !texture->file)) {
        app->selection.address = texel->location.address;
        app_go(app, PAGE_VRAM);
    }
    draw_figure(ui, &bar,
                layout->format != TEXEL_PAL4 ? "Bits"
                : texel->location.shift      ? "Bits 7-4"
                                             : "Bits 3-0",
                describe_bits(layout->format, texel->bits).text, 0, false);
    if (layout->vq)
        draw_figure(
            ui, &bar, "Code",
            phrase_format("%u at 0x%06X", texel->location.code, texel->location.index_address).text,
            126, false);
    if (texel->entry != INSPECT_NONE &&
        draw_figure(ui, &bar, "Entry", phrase_format("%u", texel->entry).text, 52, true)) {
        app->selection.entry = texel->entry;
        app_go(app, PAGE_PALETTE);
    }
    draw_figure(ui, &bar, "ARGB", phrase_format("%08X", texel->argb).text, 0, false);
    draw_figure(ui, &bar, "Number", phrase_format("%u", texel->number).text, 66, false);
}

static void follow_texel(struct app *app, struct rect bar, const struct inspect_texture *texture)
{
    struct selection *selection = &app->selection;
    bool in_stored = app->textures.stored.view.hovered;
    const struct viewport *view =
        in_stored ? &app->textures.stored.view : &app->textures.sampled.view;
    struct inspect_texel texel, pinned;
    bool hovered =
        view->hovered &&
        inspect_plane_texel(texture, in_stored ? stored_plane(app, texture) : INSPECT_SAMPLED,
                            selection->level, (struct inspect_point){ view->x, view->y }, &texel);
    if (hovered && view->clicked) {
        selection->has_texel = true;
        selection->texel = (struct inspect_point){ texel.x, texel.y };
        selection->entry = texel.entry;
        selection->address = texture->file ? selection->address : texel.location.address;
    }
    selection->has_texel &= !ui_key(&app->ui, KEY_ESCAPE);
    bool has_pinned =
        selection->has_texel &&
        inspect_plane_texel(texture, INSPECT_SAMPLED, selection->level, selection->texel, &pinned);
    if (has_pinned)
        mark_texel(app, texture, &pinned, COLOR_ACCENT);
    if (hovered)
        mark_texel(app, texture, &texel, COLOR_WHITE);
    if (hovered || has_pinned)
        draw_readout(app, bar, texture, hovered ? &texel : &pinned);
    else
        ui_text(&app->ui, bar, FONT_BODY, COLOR_FAINT, "%s",
                view->hovered ? "No texel of this level comes from here."
                              : "Point at a texel for its address and bits. Click to keep it.");
}

static void draw_levels(struct app *app, struct rect bar, const struct texel_layout *layout)
{
    struct ui *ui = &app->ui;
    uint32_t count = texel_level_count(layout), *level = &app->selection.level, before = *level;
    cut_left(&bar, ui_text(ui, bar, FONT_HEADING, COLOR_FAINT, "MIP") + 10);
    float width = fminf(48, floorf(bar.w / count));
    for (uint32_t i = 0; i < count; i++) {
        struct rect cell = rect_centered(cut_left(&bar, width), width - 2, 24);
        if (ui_row(ui, cell, i == before))
            *level = i;
        if (ui_hovered(ui, cell))
            ui_hint(ui, "Level %u (L)", i);
        ui_text_centered(ui, cell, FONT_SMALL, i == before ? COLOR_ACCENT : COLOR_MUTED, "%u",
                         texel_level_width(layout, i));
    }
    if (ui_key(ui, 'l'))
        *level = *level + 1 < count ? *level + 1 : 0;
    app->selection.has_texel &= *level == before;
}

static void export_texture(struct app *app, const struct inspect_texture *texture)
{
    uint32_t level = app->selection.level;
    struct picture picture;
    struct failure failure;
    if (!inspect_texture_picture(texture, level, &picture, &failure)) {
        app_complain(app, &failure);
        return;
    }
    struct phrase name = inspect_texture_name(texture, app->subject.catalog.world);
    export_picture(app, &picture, PICTURE_RGBA,
                   level ? phrase_format("%.64s-level-%u", name.text, level).text : name.text);
    picture_free(&picture);
}

static void draw_panes(struct app *app, struct rect rect, const struct inspect_texture *texture)
{
    struct ui *ui = &app->ui;
    const struct texel_layout *layout = &texture->image.layout;
    struct rect readout = rect_inset(ui_panel(ui, &rect, SIDE_BOTTOM, 53, COLOR_PANEL), PAD, 9);
    if (!layout->mipmapped || app->selection.level > layout->log2_width)
        app->selection.level = 0;
    if (layout->mipmapped)
        draw_levels(app, rect_inset(ui_panel(ui, &rect, SIDE_BOTTOM, 36, COLOR_PANEL), PAD, 0),
                    layout);

    /* One above the other, if that shows them larger. */
    struct inspect_point size = inspect_plane_size(texture, INSPECT_SAMPLED, 0);
    float width = size.x, height = size.y;
    bool stacked = fminf(rect.w / width, (rect.h / 2 - 36) / height) >
                   1.15F * fminf(rect.w / 2 / width, (rect.h - 36) / height);
    struct rect first =
        stacked ? cut_top(&rect, floorf(rect.h / 2)) : cut_left(&rect, floorf(rect.w / 2));
    ui_fill(ui, stacked ? cut_top(&rect, 1) : cut_left(&rect, 1), COLOR_BORDER);
    struct inspect_look look = choose_look(app, texture);
    draw_sampled(app, first, texture, &look);
    draw_stored(app, rect, texture, &look);
    follow_texel(app, readout, texture);
}

void textures_page_draw(struct app *app, struct rect rect)
{
    struct ui *ui = &app->ui;
    struct textures_page *page = &app->textures;
    if (!app->subject.catalog.textures.count && !app->selection.rereading) {
        draw_nothing(app, rect, "No textures",
                     "Drop texture files here, or read any address from the VRAM page.");
        return;
    }
    draw_list(app, ui_panel(ui, &rect, SIDE_LEFT, LIST_WIDTH, COLOR_PANEL));
    struct inspect_texture texture;
    if (!app_texture(app, &texture)) {
        draw_nothing(app, rect, "Not in this frame",
                     "The selected texture is not in VRAM now. Choose another, or another frame.");
        return;
    }
    struct rect bar = take_toolbar(ui, &rect);
    struct rect right = ui_panel(ui, &rect, SIDE_RIGHT, details_width(app), COLOR_PANEL);
    draw_toolbar(app, &bar, &texture);
    draw_panes(app, rect, &texture);
    if (button_at_right(ui, &bar,
                        (struct action){ "Export PNG", KEY_CONTROL | 'e',
                                         "Save this level, without its padding (Ctrl+E)" }))
        export_texture(app, &texture);
    viewport_controls(ui, page->stored.view.hovered ? &page->stored.view : &page->sampled.view,
                      &bar);
    texture_details_draw(app, right, &texture);
}
