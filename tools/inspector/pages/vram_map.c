/* All of VRAM as rows of equal size, which zooming halves until single words can be read. */
#include "inspector/pages/pages.h"

#include "support/bytes.h"
#include "texel/twiddle.h"

#include <math.h>

#define MIN_ROW_BYTES 32U
#define MIN_ROW_HEIGHT 16.0F
#define GUTTER 72.0F
#define RECENT_FRAMES 60U

struct legend {
    uint32_t color;
    const char *meaning;
};

enum {
    OWNER_DRIVER,
    OWNER_DIRECT,
    OWNER_PALETTED,
    OWNER_VQ,
    OWNER_TARGET,
    OWNER_OTHER,
    OWNER_COUNT
};

static const struct legend owner_legend[OWNER_COUNT] = {
    { 0xFF3A4356, "Driver" }, { 0xFF3A78C2, "16-bit" }, { 0xFF8A5FD0, "Paletted" },
    { 0xFF23957F, "VQ" },     { 0xFFC46A2B, "Target" }, { 0xFF77705F, "Unknown" },
};

static const struct legend use_legend[] = {
    { 0xFF2C9460, "This frame" },
    { 0xFFA38A26, "Last second" },
    { 0xFFB34D45, "Earlier" },
    { 0xFF5F6573, "Never" },
};

struct grid {
    struct rect rect;
    float row_height;
    uint32_t rows, row_bytes; /* rows in view */
    double top_row;
};

static uint32_t block_color(const struct app *app, const struct inspect_texture *texture)
{
    if (app->vram.colors == MAP_LAST_USE) {
        uint32_t age = texture ? app_frame(app)->number - texture->last_frame : 0;
        return use_legend[!texture || !texture->last_frame                              ? 3
                          : !age                                                        ? 0
                          : age <= RECENT_FRAMES && texture->last_frame != INSPECT_NONE ? 1
                                                                                        : 2]
            .color;
    }
    if (!texture || texture->origin == INSPECT_GUESSED)
        return owner_legend[OWNER_OTHER].color;
    const struct texel_layout *layout = &texture->image.layout;
    return owner_legend[texture->render_target              ? OWNER_TARGET
                        : layout->vq                        ? OWNER_VQ
                        : texel_is_paletted(layout->format) ? OWNER_PALETTED
                                                            : OWNER_DIRECT]
        .color;
}

static uint32_t region_color(const struct app *app, const struct inspect_region *region)
{
    if (region->kind <= INSPECT_FRAME_BUFFERS)
        return color_mix(owner_legend[OWNER_DRIVER].color, COLOR_WELL, region->kind & 1 ? 0 : 70);

    /* Blocks of one kind differ a little in shade, so that one which wraps can be followed. */
    if (region->kind == INSPECT_BLOCK || region->kind == INSPECT_DATA)
        return color_mix(block_color(app, region->texture), COLOR_WELL,
                         (region->offset / 32 * 2654435761U >> 30) * 20);
    return region->kind == INSPECT_OVERHEAD ? COLOR_BLACK : COLOR_BAR;
}

static struct rect span_rect(const struct grid *grid, uint32_t start, uint32_t end)
{
    uint32_t row = start / grid->row_bytes;
    float unit = grid->rect.w / grid->row_bytes;
    return (struct rect){ grid->rect.x + start % grid->row_bytes * unit,
                          grid->rect.y + (float)(row - grid->top_row) * grid->row_height,
                          (end - start) * unit, grid->row_height };
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t first_visible(const struct grid *grid)
{
    return (uint32_t)grid->top_row * grid->row_bytes;
}

static uint32_t end_visible(const struct grid *grid)
{
    return smaller(first_visible(grid) + (grid->rows + 1) * grid->row_bytes, PVRSIM_VRAM_SIZE);
}

/* The first piece in view of a range that begins at `start`, and each piece after it, ends here. */
static uint32_t piece_end(const struct grid *grid, uint32_t start, uint32_t end)
{
    return smaller(end, (start / grid->row_bytes + 1) * grid->row_bytes);
}

static void outline_range(struct ui *ui, const struct grid *grid, uint32_t offset, uint32_t size,
                          float thickness, uint32_t color)
{
    uint32_t end = offset + size,
             start = offset > first_visible(grid) ? offset : first_visible(grid);
    for (uint32_t stop; start < smaller(end, end_visible(grid)); start = stop) {
        stop = piece_end(grid, start, end);
        struct rect piece = span_rect(grid, start, stop);
        piece.w = fmaxf(piece.w, thickness);
        ui_fill(ui, (struct rect){ piece.x, piece.y, thickness, piece.h }, color);
        ui_fill(ui, (struct rect){ piece.x + piece.w - thickness, piece.y, thickness, piece.h },
                color);
        if (start < offset + grid->row_bytes) {
            struct rect top = span_rect(grid, start, smaller(stop, offset + grid->row_bytes));
            ui_fill(ui, (struct rect){ top.x, top.y, top.w, thickness }, color);
        }
        if (stop + grid->row_bytes > end) {
            struct rect low = span_rect(
                grid, start + grid->row_bytes > end ? start : end - grid->row_bytes, stop);
            ui_fill(ui, (struct rect){ low.x, low.y + low.h - thickness, low.w, thickness }, color);
        }
    }
}

static void draw_region(struct app *app, const struct grid *grid,
                        const struct inspect_region *region)
{
    struct ui *ui = &app->ui;
    bool contents = app->vram.colors == MAP_CONTENTS;
    uint32_t end = smaller(region->offset + region->size, end_visible(grid));
    struct rect label = { 0 };
    for (uint32_t start = region->offset > first_visible(grid) ? region->offset
                                                               : first_visible(grid),
                  stop;
         start < end; start = stop) {
        stop = piece_end(grid, start, end);
        struct rect piece = span_rect(grid, start, stop);
        if (!contents)
            ui_fill(ui, piece, region_color(app, region));
        if (piece.w > label.w && label.w < 220 && piece.y > grid->rect.y - 2)
            label = piece;
    }
    if (label.w < 3)
        return;
    outline_range(ui, grid, region->offset, region->size, 1,
                  color_alpha(COLOR_WELL, label.w < 12 ? 110 : 200));
    if (label.w < 44 || grid->row_bytes == MIN_ROW_BYTES)
        return;
    struct phrase name = inspect_region_name(region, app->subject.catalog.world),
                  size = text_size(region->size);
    bool empty = region->kind == INSPECT_HOLE || region->kind == INSPECT_UNMANAGED;
    float name_width = ui_text_width(ui, FONT_SMALL, name.text) + GAP,
          size_width = ui_text_width(ui, FONT_SMALL, size.text);
    label = rect_inset(label, 6, 0);
    bool both = name_width + size_width <= label.w;
    if (contents)
        ui_fill(ui,
                (struct rect){ label.x - 5, label.y + 1,
                               fminf(label.w, name_width + (both ? size_width : 0)) + 10,
                               label.h - 2 },
                color_alpha(COLOR_BLACK, 170));
    ui_text(ui, cut_left(&label, name_width), FONT_SMALL, empty ? COLOR_MUTED : COLOR_WHITE, "%s",
            name.text);
    if (both)
        ui_text(ui, label, FONT_SMALL, empty ? COLOR_FAINT : 0xFFCDD3DE, "%s", size.text);
}

/* Words as RGB565, running down each column of a row and then on to the next. */
static void draw_contents(struct ui *ui, const struct grid *grid, const uint8_t *vram)
{
    for (uint32_t start = first_visible(grid); start < end_visible(grid);
         start += grid->row_bytes) {
        struct area row = ui_area(ui, span_rect(grid, start, start + grid->row_bytes));
        struct area seen = area_intersect(row, ui->canvas.clip);
        uint32_t width = row.right - row.left, height = row.bottom - row.top,
                 words = grid->row_bytes / 2;
        uint32_t depth = words / width; /* words to a column */
        uint64_t step = ((uint64_t)words << 16) / width;
        for (int32_t y = seen.top; y < seen.bottom; y++) {
            uint32_t *pixels = ui->canvas.picture.argb + (size_t)y * ui->canvas.picture.width;
            const uint8_t *line = vram + start + 2 * ((y - row.top) * depth / height);
            for (int32_t x = seen.left; x < seen.right; x++) {
                const uint8_t *word = line + 2 * ((x - row.left) * step >> 16);
                pixels[x] = 0xFF000000 | (word[1] & 0xF8) << 16 | (word[1] & 7) << 13 |
                            (word[0] & 0xE0) << 5 | (word[0] & 31) << 3;
            }
        }
    }
}

static void draw_words(struct ui *ui, const struct grid *grid, const uint8_t *vram)
{
    ui_fill(ui, grid->rect, color_alpha(COLOR_WELL, 130));
    for (uint32_t address = first_visible(grid); address < end_visible(grid); address += 2) {
        uint32_t word = bytes_get32(vram + (address & ~3U)) >> 8 * (address & 2) & 0xFFFF;
        ui_text_centered(ui, span_rect(grid, address, address + 2), FONT_CODE,
                         word ? COLOR_TEXT : COLOR_MUTED, "%04X", word);
    }
}

static uint32_t address_at(const struct grid *grid, struct point point)
{
    uint32_t row = (uint32_t)(grid->top_row + (point.y - grid->rect.y) / grid->row_height);
    uint32_t column = (uint32_t)((point.x - grid->rect.x) / grid->rect.w * grid->row_bytes);
    return smaller(row * grid->row_bytes + smaller(column, grid->row_bytes - 1),
                   PVRSIM_VRAM_SIZE - 1) &
           ~1U;
}

static struct grid place_grid(struct vram_page *page, struct rect rect)
{
    uint32_t rows = rect.h / 32 < MIN_ROW_HEIGHT ? 16 : 32;
    page->zoom = smaller(page->zoom, texel_log2(PVRSIM_VRAM_SIZE / MIN_ROW_BYTES / rows));
    page->top_row = fmax(0, fmin(page->top_row, (rows << page->zoom) - rows));
    return (struct grid){ rect, rect.h / rows, rows, PVRSIM_VRAM_SIZE / rows >> page->zoom,
                          page->top_row };
}

/* The address stays in the row that is `rows` from the top. */
static void put_address(struct vram_page *page, struct rect rect, uint32_t address, double rows)
{
    uint32_t row = address / place_grid(page, rect).row_bytes;
    page->top_row = row - floor(rows);
}

static void navigate(struct app *app, struct rect rect, struct rect *bar)
{
    struct ui *ui = &app->ui;
    struct vram_page *page = &app->vram;
    struct grid grid = place_grid(page, rect);
    bool inside = ui_hovered(ui, rect);
    struct point about =
        inside ? ui->input.pointer : (struct point){ rect.x + rect.w / 2, rect.y + rect.h / 2 };
    uint32_t selected = app->selection.address;
    page->wheel += ui_wheel(ui, rect);
    int32_t steps = (int32_t)page->wheel + (ui_key(ui, '+') || ui_key(ui, '=')) - ui_key(ui, '-');
    page->wheel -= truncf(page->wheel);
    if (button_at_right(
            ui, bar,
            (struct action){ phrase_format("%s a row", text_size(grid.row_bytes).text).text, '0',
                             "Show all 8 MB (0). The wheel zooms." }))
        steps = -(int32_t)page->zoom;
    if (steps) {
        /* Rows refold as they halve, so a still pointer keeps to the byte that it began on. */
        if (!inside && selected != INSPECT_NONE)
            page->anchor = selected;
        else if (!inside || about.x != page->anchored_at.x || about.y != page->anchored_at.y)
            page->anchor = address_at(&grid, about);
        page->anchored_at = about;
        page->zoom = (uint32_t)fmax(0, (int32_t)page->zoom + steps);
        put_address(page, rect, page->anchor, (about.y - rect.y) / grid.row_height);
    } else if (ui_held(ui, rect) && ui->input.dragged) {
        page->top_row -= ui->input.motion.y / grid.row_height;
    } else if (app->reveal && selected != INSPECT_NONE &&
               (selected < first_visible(&grid) ||
                selected + grid.row_bytes >= end_visible(&grid))) {
        put_address(page, rect, selected, grid.rows / 4.0);
    }
}

/* The whole 8 MB in one line, with the part in view. */
static void draw_overview(struct app *app, struct rect strip, uint32_t in_view)
{
    struct ui *ui = &app->ui;
    struct vram_page *page = &app->vram;
    const struct inspect_map *map = &app->subject.map;
    float unit = strip.w / PVRSIM_VRAM_SIZE;
    for (size_t i = 0; i < map->regions.count; i++) {
        const struct inspect_region *region = &map->regions.items[i];
        if (region->kind != INSPECT_OVERHEAD)
            ui_fill(ui,
                    (struct rect){ strip.x + region->offset * unit, strip.y, region->size * unit,
                                   strip.h },
                    region_color(app, region));
    }
    ui_outline(ui, rect_inset(strip, -1, -1), 0, 1, COLOR_BORDER);
    if (!page->zoom)
        return;
    float rows = in_view << page->zoom;
    if (ui_held(ui, rect_inset(strip, 0, -6)))
        page->top_row =
            fmax(0, fmin(rows - in_view,
                         floor((ui->input.pointer.x - strip.x) / strip.w * rows - in_view / 2.0)));
    ui_marker(ui,
              (struct rect){ strip.x + strip.w * (float)page->top_row / rows, strip.y,
                             strip.w * in_view / rows, strip.h },
              COLOR_WHITE);
}

static void follow_pointer(struct app *app, const struct grid *grid)
{
    struct ui *ui = &app->ui;
    const struct inspect_catalog *catalog = &app->subject.catalog;
    if (!ui_hovered(ui, grid->rect) &&
        !(ui->input.released && rect_holds(grid->rect, ui->input.pointer)))
        return;
    uint32_t address = address_at(grid, ui->input.pointer);
    const struct inspect_region *region = inspect_map_at(&app->subject.map, address);
    outline_range(ui, grid, region->offset, region->size, 1, COLOR_WHITE);
    ui_hint(ui, "0x%06X · %s + 0x%X · %s%s%s", address,
            inspect_region_name(region, catalog->world).text, address - region->offset,
            text_size(region->size).text, region->block ? " · allocated at " : "",
            region->block ? describe_site(catalog->world, region->block->site).text : "");
    if (!ui->input.dragged && ui_clicked(ui, grid->rect))
        app_select_address(app, address);
}

static void draw_legend(struct app *app, struct rect bar)
{
    if (app->vram.colors == MAP_CONTENTS)
        ui_text(&app->ui, bar, FONT_SMALL, COLOR_MUTED, "Each word as RGB565");
    for (size_t i = 0; app->vram.colors == MAP_OWNERS && i < OWNER_COUNT; i++)
        ui_legend(&app->ui, &bar, owner_legend[i].color, owner_legend[i].meaning);
    for (size_t i = 0; app->vram.colors == MAP_LAST_USE && i < COUNT_OF(use_legend); i++)
        ui_legend(&app->ui, &bar, use_legend[i].color, use_legend[i].meaning);
}

void vram_map_draw(struct app *app, struct rect rect, struct rect bar)
{
    struct ui *ui = &app->ui;
    const struct inspect_map *map = &app->subject.map;
    ui_fill(ui, rect, COLOR_WELL);
    rect = rect_inset(rect, PAD, 10);
    struct rect gutter = cut_left(&rect, GUTTER), strip = cut_top(&rect, 8);
    cut_top(&rect, 10);
    navigate(app, rect, &bar);
    draw_overview(app, strip, place_grid(&app->vram, rect).rows);
    draw_legend(app, bar);

    struct grid grid = place_grid(&app->vram, rect);
    struct area outer = ui_clip(ui, (struct rect){ gutter.x, rect.y, GUTTER + rect.w, rect.h });
    uint32_t every = grid.row_bytes == MIN_ROW_BYTES ? 1 : 2;
    for (uint32_t start = first_visible(&grid); start < end_visible(&grid); start += grid.row_bytes)
        if (start / grid.row_bytes % every == 0)
            ui_text(ui,
                    (struct rect){ gutter.x, span_rect(&grid, start, start).y, GUTTER,
                                   grid.row_height },
                    FONT_CODE, COLOR_FAINT, "0x%06X", start);
    ui_clip(ui, rect);
    ui_transcribe(ui, rect, "picture", "map");
    if (app->vram.colors == MAP_CONTENTS)
        draw_contents(ui, &grid, app->subject.catalog.vram);
    const struct inspect_region *last = inspect_map_at(map, end_visible(&grid) - 1);
    for (const struct inspect_region *region = inspect_map_at(map, first_visible(&grid));
         region <= last; region++)
        draw_region(app, &grid, region);
    if (grid.row_bytes == MIN_ROW_BYTES)
        draw_words(ui, &grid, app->subject.catalog.vram);
    follow_pointer(app, &grid);
    const struct inspect_region *selected = inspect_map_at(map, app->selection.address);
    if (selected) {
        outline_range(ui, &grid, selected->offset, selected->size, 2, COLOR_ACCENT);
        if (app->selection.address != selected->offset || grid.row_bytes == MIN_ROW_BYTES)
            outline_range(ui, &grid, app->selection.address & ~1U, 2, 1, COLOR_WHITE);
    }
    ui_unclip(ui, outer);
}
