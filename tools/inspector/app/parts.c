#include "inspector/app/parts.h"

#include "support/file.h"
#include "support/hash.h"

#include <math.h>
#include <sys/stat.h>

#define MAX_SOURCE_BYTES (16U << 20)
#define MAX_CALLERS 4U
#define MAX_WRITES 8U

float details_width(const struct app *app)
{
    return floorf(fminf(400, fmaxf(300, 0.25F * app->ui.canvas.picture.width / app->ui.scale)));
}

uint32_t severity_color(enum finding_severity severity)
{
    return severity == FINDING_ERROR     ? COLOR_ERROR
           : severity == FINDING_WARNING ? COLOR_WARNING
                                         : COLOR_LINK;
}

struct rect take_toolbar(struct ui *ui, struct rect *from)
{
    return rect_inset(ui_panel(ui, from, SIDE_TOP, TOOLBAR_HEIGHT, COLOR_PANEL), PAD, 0);
}

bool button_at_right(struct ui *ui, struct rect *bar, struct action action)
{
    struct rect room = cut_right(bar, ui_button_width(ui, action.label));
    cut_right(bar, GAP);
    return ui_button(ui, &room, action);
}

void draw_nothing(struct app *app, struct rect rect, const char *title, const char *advice)
{
    ui_fill(&app->ui, rect, COLOR_WELL);
    ui_empty_state(&app->ui, rect, title, advice);
}

void draw_thumbnail(struct app *app, struct rect rect, const struct inspect_texture *texture)
{
    thumbnail_draw(&app->ui, &app->thumbnails, rect, texture, app->subject.revision);
}

struct phrase describe_last_use(const struct app *app, const struct inspect_texture *texture)
{
    uint32_t now = app_frame(app)->number, last = texture ? texture->last_frame : 0;
    if (!last && app->subject.run && inspect_run_scanning(app->subject.run))
        return phrase_format("Not read yet");
    if (!last || last == now || last == INSPECT_NONE)
        return phrase_format("%s", !last ? "Never" : last == now ? "This frame" : "Not recorded");
    return phrase_format("Frame %u, %u ago", last, now - last);
}

bool texture_row(struct app *app, struct rect row, const struct inspect_texture *texture,
                 bool selected)
{
    struct ui *ui = &app->ui;
    if (!ui_visible(ui, row))
        return false;
    bool clicked = ui_row(ui, row, selected);
    const struct texel_layout *layout = &texture->image.layout;
    row = rect_inset(row, 6, 6);
    draw_thumbnail(app, cut_left(&row, row.h), texture);
    cut_left(&row, 9);
    struct rect upper = cut_top(&row, row.h / 2);
    bool idle = app->subject.run && !texture->file && !texture->use_count;
    cut_right(
        &upper,
        ui_text_right(ui, upper, FONT_SMALL, COLOR_MUTED, "%s", text_size(texture->cost).text) + 6);
    ui_text(ui, upper, FONT_STRONG, idle ? COLOR_MUTED : COLOR_TEXT, "%s",
            inspect_texture_name(texture, app->subject.catalog.world).text);
    const char *tag = texture->origin == INSPECT_GUESSED ? "guess"
                      : texture->render_target           ? "target"
                      : layout->vq                       ? layout->mipmapped ? "VQ mip" : "VQ"
                      : layout->mipmapped                ? "mip"
                                                         : NULL;
    if (tag)
        cut_right(&row,
                  ui_text_right(ui, row, FONT_SMALL,
                                texture->origin == INSPECT_GUESSED ? COLOR_WARNING : COLOR_LINK,
                                "%s", tag) +
                      4);
    ui_text(ui, row, FONT_SMALL, COLOR_MUTED, "%u×%u %s", texture->width, texture->height,
            texel_format_name(layout->format));
    return clicked;
}

/* A capture's scan may not have reached a site that the shown frame knows, and the reverse. */
static const struct world *world_knowing(const struct app *app, uint32_t site)
{
    return site <= app_whole_world(app)->sites.count ? app_whole_world(app)
                                                     : app->subject.catalog.world;
}

static void site_line(struct app *app, struct sheet *sheet, const char *name, const char *before,
                      uint32_t site)
{
    const struct world *world = world_knowing(app, site);
    struct site place = world_site(world, site);
    struct rect line = { sheet->rest.x, sheet->rest.y, sheet->rest.w, LINE_HEIGHT };
    sheet_value(sheet, name, "%s%s", before, describe_site(world, site).text);
    if (*place.file && ui_hovered(&app->ui, line))
        ui_hint(&app->ui, "%s:%u%s%s", place.file, place.line, *place.function ? ", in " : "",
                place.function);
}

void sheet_site(struct app *app, struct sheet *sheet, const char *name, uint32_t site)
{
    const struct world *world = world_knowing(app, site);
    uint32_t depth = 0, shown = 0;
    for (uint32_t at = site; (at = world_site(world, at).caller);)
        depth++;
    site_line(app, sheet, name, "", site);

    /* A deep stack shows one call in each file, so that a library does not crowd out its caller. */
    bool whole = app->whole_stacks || depth <= MAX_CALLERS;
    for (struct site place = world_site(world, site); place.caller;) {
        struct site caller = world_site(world, place.caller);
        if (whole || (shown < MAX_CALLERS && strcmp(caller.file, place.file) != 0)) {
            site_line(app, sheet, "", "from ", place.caller);
            shown++;
        }
        place = caller;
    }
    if (depth > MAX_CALLERS &&
        sheet_link(sheet, "", "%s",
                   whole ? "fewer calls" : describe_count(depth - shown, "more call").text))
        app->whole_stacks = !whole;
}

struct phrase describe_origin(const struct app *app, const struct inspect_draw *draw)
{
    const struct world *world = app->subject.catalog.world;
    return draw->sim.origin ? describe_site(world, inspect_program_site(world, draw->sim.origin))
                            : (struct phrase){ "" };
}

void sheet_writers(struct app *app, struct sheet *sheet, uint32_t offset)
{
    struct writers *writers = &app->writers;
    uint32_t frame = app_frame(app)->number;
    if (!app->subject.run || !frame)
        return;
    struct rect heading = sheet_heading(sheet, "Written by");

    /* It reads the whole run, which is too much for every frame of a drag. */
    if (app->playing || app->ui.input.held) {
        sheet_text(sheet, COLOR_FAINT, "%s", app->playing ? "Pause to see." : "");
        return;
    }
    if (writers->offset != offset || writers->last_frame < frame) {
        struct inspect_run *run = app->subject.run;
        struct failure failure;
        writers->offset = offset;
        writers->last_frame = inspect_run_last_frame(run) + inspect_run_ended(run);
        if (!tape_writers(inspect_run_tape(run), writers->last_frame, offset, &writers->list,
                          &failure))
            app_complain(app, &failure);
    }
    size_t first = 0;
    while (first < writers->list.count && writers->list.items[first].frame > frame)
        first++;
    ui_text_right(&app->ui, heading, FONT_SMALL, COLOR_FAINT, "%s",
                  describe_count(writers->list.count - first, "write").text);
    for (size_t i = first; i < writers->list.count && i < first + MAX_WRITES; i++) {
        const struct past_write *write = &writers->list.items[i];
        struct rect line = sheet_take(sheet, LINE_HEIGHT);
        if (ui_link(&app->ui, cut_left(&line, sheet->name_width),
                    phrase_format("Frame %u", write->frame).text))
            app_seek(app, write->frame);
        ui_text(&app->ui, line, FONT_BODY, COLOR_MUTED, "%s", describe_write(write));
        sheet_site(app, sheet, "", write->site);
    }
}

static void copy_line(char *line, size_t capacity, const char *text, size_t length)
{
    size_t used = 0;
    for (size_t i = 0; i < length && used + 4 < capacity; i++)
        if (text[i] == '\t')
            used += (size_t)sprintf(line + used, "%*s", (int)(4 - used % 4), "");
        else if (text[i] != '\r')
            line[used++] = text[i];
    line[used] = '\0';
}

/* NULL if the file is not there. */
static const struct excerpt *read_excerpt(struct app *app, struct site place)
{
    struct stat status;
    if (stat(place.file, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    const uint64_t facts[] = { place.line, status.st_size, status.st_mtim.tv_sec,
                               status.st_mtim.tv_nsec };
    uint64_t key = hash_bytes(hash_bytes(0, facts, sizeof facts), place.file, strlen(place.file));
    for (size_t i = 0; i < COUNT_OF(app->excerpts); i++)
        if (app->excerpts[i].key == key)
            return &app->excerpts[i];
    struct excerpt *excerpt = &app->excerpts[app->excerpts_read++ % COUNT_OF(app->excerpts)];
    *excerpt = (struct excerpt){ .key = key,
                                 .first_line = place.line > 2 ? place.line - 2 : 1,
                                 .indent = UINT32_MAX };
    uint8_t *bytes;
    size_t size;
    struct failure failure;
    if (!file_read(place.file, MAX_SOURCE_BYTES, &bytes, &size, &failure))
        return excerpt;
    const char *next = (const char *)bytes;
    for (uint32_t number = 1; *next && excerpt->count < COUNT_OF(excerpt->lines); number++) {
        size_t length = strcspn(next, "\n");
        if (number >= excerpt->first_line) {
            char *line = excerpt->lines[excerpt->count++];
            copy_line(line, sizeof excerpt->lines[0], next, length);
            size_t indent = strspn(line, " ");
            if (line[indent] && indent < excerpt->indent)
                excerpt->indent = indent;
        }
        next += length + (next[length] == '\n');
    }
    free(bytes);
    return excerpt;
}

void sheet_excerpt(struct app *app, struct sheet *sheet, uint32_t site)
{
    struct ui *ui = &app->ui;
    struct site place = world_site(world_knowing(app, site), site);
    const struct excerpt *excerpt = read_excerpt(app, place);
    if (!excerpt || !place.line || excerpt->first_line + excerpt->count <= place.line)
        return;
    sheet_take(sheet, 6);
    struct rect box = sheet_take(sheet, 18 * excerpt->count + 12);
    ui_box(ui, box, RADIUS, COLOR_WELL);
    box = rect_inset(box, 0, 6);
    float gutter = ui_text_width(ui, FONT_CODE, phrase_format("%u", place.line + 2).text) + GAP;
    for (uint32_t i = 0; i < excerpt->count; i++) {
        struct rect line = cut_top(&box, 18);
        bool own = excerpt->first_line + i == place.line;
        const char *text = excerpt->lines[i];
        size_t indent = strspn(text, " ");
        if (own)
            ui_fill(ui, line, COLOR_SELECTED);
        ui_text_right(ui, cut_left(&line, gutter), FONT_CODE, own ? COLOR_ACCENT : COLOR_FAINT,
                      "%u", excerpt->first_line + i);
        ui_text(ui, rect_inset(line, 10, 0), FONT_CODE, own ? COLOR_TEXT : COLOR_MUTED, "%s",
                text + (indent < excerpt->indent ? indent : excerpt->indent));
    }
    sheet_take(sheet, 4);
}

void sheet_owner(struct app *app, struct sheet *sheet, const struct inspect_owner *owner)
{
    const struct block *block = owner->block;
    const struct upload *upload = owner->upload;
    if (block) {
        sheet_site(app, sheet, owner->pooled ? "Pool from" : "Allocated at", block->site);
        sheet_value(sheet, "", "%s, in frame %u", text_size(block->size).text, block->frame);
    }
    if (upload) {
        sheet_site(app, sheet, "Loaded at", upload->site);
        sheet_value(sheet, "", "%s, in frame %u", describe_transfer(upload->transfer),
                    upload->frame);
    }
}

void sheet_findings(struct app *app, struct sheet *sheet, uint32_t address, uint32_t size)
{
    const struct world *world = app_whole_world(app);
    const struct block *block = world_block_at(app->subject.catalog.world, address);
    for (size_t i = 0, shown = 0; i < world->findings.count && shown < 4; i++) {
        const struct finding *finding = &world->findings.items[i];
        if (finding->address == FINDING_NONE || finding->address - address >= size ||
            (block && finding->frame < block->frame))
            continue;
        shown++;
        struct rect line = sheet_take(sheet, LINE_HEIGHT + 2);
        ui_box(&app->ui, rect_centered(cut_left(&line, 8), 8, 8), 4,
               severity_color(finding->severity));
        cut_left(&line, GAP);
        if (ui_link(&app->ui, line, finding->rule)) {
            app->selection.finding = finding->id;
            app_go(app, PAGE_FINDINGS);
        }
    }
}

uint32_t heat_color(uint32_t step)
{
    static const uint32_t colors[HEAT_STEPS] = { 0xFF14161C, 0xFF28407A, 0xFF1F8A9E,
                                                 0xFF3FBF6E, 0xFFCBD84A, 0xFFF5A43B,
                                                 0xFFEC5A3A, 0xFFD9368B, 0xFFFFE3F3 };
    return colors[step < HEAT_STEPS ? step : HEAT_STEPS - 1];
}

void sheet_meter(struct sheet *sheet, const char *name, uint32_t used, uint32_t capacity)
{
    struct ui *ui = sheet->ui;
    if (!capacity)
        return;
    struct rect line = sheet_take(sheet, LINE_HEIGHT), bar = sheet_take(sheet, 5);
    sheet_take(sheet, 7);
    cut_left(&line, ui_text(ui, line, FONT_BODY, COLOR_MUTED, "%s", name));
    ui_text_right(ui, line, FONT_BODY, COLOR_TEXT, "%s of %s", text_size(used).text,
                  text_size(capacity).text);
    ui_box(ui, bar, 2, COLOR_HOVER);
    float share = (float)used / capacity;
    bar.w = used ? fmaxf(3, bar.w * fminf(1, share)) : 0;
    ui_box(ui, bar, 2, share > 1 ? COLOR_ERROR : share > 0.9F ? COLOR_WARNING : COLOR_LINK);
}

uint32_t bank_stepper(struct ui *ui, struct rect rect, const struct inspect_texture *texture)
{
    uint32_t size = inspect_bank_size(texture->image.layout.format),
             bank = texture->palette_first / size;
    uint32_t banks = texture->palette_size > size ? (texture->palette_size + size - 1) / size : 1;
    ui_stepper(ui, rect, "Bank", phrase_format("Bank %u", bank).text, &bank, 0, banks - 1);
    return bank * size;
}

void pane_paint(struct app *app, struct pane *pane, const struct inspect_texture *texture,
                enum inspect_plane plane, const struct inspect_look *look)
{
    uint64_t revision = app->subject.revision;
    bool marks_age = look->mark == INSPECT_MARK_UNWRITTEN || look->mark == INSPECT_MARK_UNFETCHED;
    const uint64_t facts[] = { inspect_texture_identity(texture),
                               plane,
                               look->level,
                               look->channels,
                               look->mark,
                               look->entry,
                               marks_age ? revision : 0 };
    uint64_t name = hash_bytes(0, facts, sizeof facts);
    if (name == pane->name && revision == pane->revision)
        return;
    uint64_t content = inspect_texture_hash(texture);
    struct failure failure;
    if ((name != pane->name || content != pane->content) &&
        !inspect_plane_paint(texture, plane, look, &pane->picture, &pane->marked, &failure))
        app_complain(app, &failure);
    pane->name = name;
    pane->content = content;
    pane->revision = revision;
}
