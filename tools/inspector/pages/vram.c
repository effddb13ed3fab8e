/* The VRAM page: the map, the heap over time, and what is known about one region. */
#include "pvr_sim/vram.h"
#include "inspector/app/chart.h"
#include "inspector/pages/pages.h"

#include <math.h>

#define LARGEST_SHOWN 8U

static uint32_t heap_used(const struct inspect_sample *sample)
{
    return sample->heap_used;
}

static struct phrase describe_heap(const struct inspect_sample *sample)
{
    return phrase_format("%.32s used · largest hole %.32s", text_size(sample->heap_used).text,
                         text_size(sample->largest_hole).text);
}

static const struct chart heap_chart = { "TEXTURE HEAP OVER TIME", heap_used, text_size,
                                         describe_heap, .least_ceiling = 1024 };

static void draw_word(struct app *app, struct sheet *sheet, const struct inspect_texture *texture)
{
    uint32_t address = app->selection.address & ~1U;
    const uint8_t *word = app->subject.catalog.vram + address;
    struct inspect_texel texel;
    sheet_heading(sheet, "Selected word");
    sheet_code(sheet, "64-bit view", "0x%06X", address);
    sheet_code(sheet, "32-bit view", "0x%06X", sim_to_view32(address));
    sheet_code(sheet, "Holds", "0x%04X", word[0] | word[1] << 8);
    if (texture && inspect_texel_at_address(texture, app->selection.address, &texel) &&
        sheet_link(sheet, "Texel", "%u, %u%s", texel.x, texel.y,
                   texel.level ? phrase_format(" of level %u", texel.level).text : "")) {
        app_select_address(app, app->selection.address);
        app->selection.level = texel.level;
        app->selection.has_texel = true;
        app->selection.texel = (struct inspect_point){ texel.x, texel.y };
        app_go(app, PAGE_TEXTURES);
    }
    struct rect line = sheet_take(sheet, CONTROL_HEIGHT + GAP);
    if (ui_button(&app->ui, &line,
                  (struct action){ "Read as a texture", KEY_NONE,
                                   "Show the memory from this address on, in any format" })) {
        app_read_address(app, address);
        app_go(app, PAGE_TEXTURES);
    }
}

static void draw_selected(struct app *app, struct sheet *sheet, const struct inspect_region *region)
{
    const struct inspect_catalog *catalog = &app->subject.catalog;
    const struct inspect_texture *texture = inspect_catalog_at(catalog, app->selection.address);
    texture = texture ? texture : region->texture;
    sheet_title(sheet, "%s", inspect_region_name(region, catalog->world).text);
    sheet_findings(app, sheet, region->offset, region->size);
    sheet_code(sheet, "Range", "0x%06X-0x%06X", region->offset, region->offset + region->size - 1);
    sheet_value(sheet, "Size", "%s", describe_count(region->size, "byte").text);
    if (region->kind <= INSPECT_FRAME_BUFFERS)
        sheet_text(
            sheet, COLOR_MUTED,
            "The two 4 MB banks each hold one, and take turns every four bytes in this view.");
    if (region->block) {
        sheet_value(sheet, "Last used", "%s", describe_last_use(app, texture).text);
        sheet_owner(
            app, sheet,
            &(struct inspect_owner){
                region->block, .upload = world_upload_at(catalog->world, app->selection.address) });
    }
    if (texture) {
        sheet_take(sheet, 4);
        if (texture_row(app, rect_inset(sheet_take(sheet, TEXTURE_ROW_HEIGHT), -6, 1), texture,
                        false)) {
            app_select_texture(app, texture->key, INSPECT_NONE);
            app_go(app, PAGE_TEXTURES);
        }
    }
    draw_word(app, sheet, texture);

    /* What the tile accelerator and the driver write there is not recorded. */
    if (region->kind >= INSPECT_FRAME_BUFFERS)
        sheet_writers(app, sheet, app->selection.address);
}

static void draw_largest(struct app *app, struct sheet *sheet)
{
    struct ui *ui = &app->ui;
    const struct inspect_map *map = &app->subject.map;
    const struct inspect_region *largest[LARGEST_SHOWN + 1] = { 0 };
    for (size_t i = 0; i < map->regions.count; i++) {
        const struct inspect_region *region = &map->regions.items[i];
        if (region->kind != INSPECT_BLOCK && region->kind != INSPECT_DATA)
            continue;
        uint32_t place = LARGEST_SHOWN;
        for (; place > 0 && (!largest[place - 1] || largest[place - 1]->size < region->size);
             place--)
            largest[place] = largest[place - 1];
        largest[place] = region;
    }
    if (largest[0])
        sheet_heading(sheet, "Largest");
    for (uint32_t i = 0; i < LARGEST_SHOWN && largest[i]; i++) {
        struct rect line = sheet_take(sheet, LINE_HEIGHT);
        cut_right(&line, ui_text_right(ui, line, FONT_BODY, COLOR_MUTED, "%s",
                                       text_size(largest[i]->size).text) +
                             GAP);
        if (ui_link(ui, line, inspect_region_name(largest[i], app->subject.catalog.world).text)) {
            app_select_address(app, largest[i]->offset);
            app->reveal = true;
        }
    }
}

static void draw_details(struct app *app, struct rect rect)
{
    const struct world *world = app->subject.catalog.world;
    const struct record_usage *usage = &world->usage;
    const struct inspect_region *region = inspect_map_at(&app->subject.map, app->selection.address);
    struct sheet sheet = sheet_begin(&app->ui, rect, &app->vram.details);
    if (region) {
        draw_selected(app, &sheet, region);
    } else {
        sheet_title(&sheet, "Video memory");
        sheet_text(&sheet, COLOR_MUTED,
                   "Click a region for its owner. The wheel zooms, down to single words.");
    }
    if (usage->heap_size) {
        sheet_heading(&sheet, "In use");
        sheet_meter(&sheet, "Texture heap", usage->heap_used, usage->heap_size);
        sheet_meter(&sheet, "Vertex buffer", usage->vertex_used, usage->vertex_capacity);
        sheet_meter(&sheet, "Overflow lists", usage->pool_used, usage->pool_capacity);
        sheet_value(&sheet, "Driver", "%s", text_size(usage->driver_bytes).text);
        sheet_value(&sheet, "Heap", "%s, %s", describe_count(world->blocks.count, "block").text,
                    describe_count(app->subject.map.hole_count, "hole").text);
        sheet_value(&sheet, "Largest hole", "%s", text_size(usage->largest_hole).text);
        sheet_value(&sheet, "Heap's peak", "%s", text_size(usage->heap_peak).text);
    }
    draw_largest(app, &sheet);
    sheet_end(&sheet);
}

static void follow_keys(struct app *app)
{
    const struct inspect_map *map = &app->subject.map;
    const struct inspect_region *region = inspect_map_at(map, app->selection.address);
    size_t before = region ? (size_t)(region - map->regions.items) : SIZE_MAX, index = before;
    if (ui_key(&app->ui, KEY_ESCAPE))
        app->selection.address = INSPECT_NONE;
    if (!ui_list_keys(&app->ui, &index, map->regions.count))
        return;
    if (map->regions.items[index].kind == INSPECT_OVERHEAD && index > 0 &&
        index + 1 < map->regions.count)
        index += index > before ? 1 : -1;
    app_select_address(app, map->regions.items[index].offset);
    app->reveal = true;
}

void vram_page_draw(struct app *app, struct rect rect)
{
    struct ui *ui = &app->ui;
    if (!app->subject.map.regions.count) {
        draw_nothing(app, rect, "No video memory here",
                     "Drop a capture or a raw 8 MB VRAM dump on this window.");
        return;
    }
    follow_keys(app);
    struct rect bar = take_toolbar(ui, &rect);
    draw_details(app, ui_panel(ui, &rect, SIDE_RIGHT, details_width(app), COLOR_PANEL));
    ui_choice(ui, &bar,
              (struct action){ "Owner|Last use|Contents", 'o', "What the colours mean (O)" },
              &app->vram.colors);
    if (app->subject.dump) {
        uint32_t view32 = app->subject.dump->view32;
        struct action order = { "64-bit order|32-bit order", KEY_NONE,
                                "Which view the dump was read from: 0xA4000000 or 0xA5000000" };
        app->swap_view |= ui_choice(ui, &bar, order, &view32);
    } else {
        chart_draw(app,
                   ui_panel(ui, &rect, SIDE_BOTTOM, fmaxf(72, floorf(rect.h / 6.5F)), COLOR_PANEL),
                   &heap_chart);
    }
    cut_left(&bar, PAD);
    vram_map_draw(app, rect, bar);
}
