#include "suspects.h"

#include "text.h"

#include "pvr_sim/preview.h"
#include "pvr_sim/texture.h"
#include "support/compare.h"

/* What lies beneath the top draw is asked pixel by pixel, so only of this many, evenly spread. */
#define PROBES 48U
#define SHOWN 5U
#define UNTEXTURED UINT32_MAX

struct tally {
    bool involved;
    uint32_t draw, pixels;
    struct site place;
    uint32_t tsp, tcw; /* the size bits alone, and UNTEXTURED for none */
};

struct search {
    pvrsim_device *device;
    const struct world *world;
    struct tally *tallies; /* by draw */
    uint32_t draw_count, background_pixels;
};

static bool probe(struct search *search, uint32_t x, uint32_t y)
{
    struct sim_fragment *fragments;
    size_t count;
    if (sim_preview_pixel(search->device, x, y, SIM_NO_DRAW, &fragments, &count) != PVRSIM_OK)
        return false;
    for (size_t i = 0; i < count; i++)
        if (fragments[i].draw < search->draw_count)
            search->tallies[fragments[i].draw].involved = true;
    free(fragments);
    return true;
}

static bool count_pixels(struct search *search, const struct picture *expected,
                         const struct picture *actual, uint32_t tolerance)
{
    /* The scaler makes the picture from a tile grid that may be twice as wide, and taller. */
    uint32_t scaler = pvrsim_device_read_register(search->device, PVRSIM_REG_SCALER_CTL);
    uint32_t across = 1 + SIM_FIELD(scaler, 16, 1), down = SIM_FIELD(scaler, 0, 16);
    struct sim_preview preview = {
        .draw_limit = SIM_NO_DRAW,
        .width = actual->width * across,
        .height = SIM_GRID_HEIGHT * 32,
    };
    if (actual->height > preview.height)
        preview.height = actual->height;
    preview.draws = malloc(sizeof *preview.draws * preview.width * preview.height);
    bool counted = preview.draws && sim_preview_render(search->device, &preview) == PVRSIM_OK;

    uint32_t seen = 0, step = compare_pictures(expected, actual, tolerance).pixels / PROBES | 1;
    for (uint32_t at = 0; counted && at < actual->width * actual->height; at++) {
        uint32_t x = at % actual->width * across, y = at / actual->width * down / 1024;
        if (y >= preview.height ||
            compare_pixels(expected->argb[at], actual->argb[at]) <= tolerance)
            continue;
        uint32_t draw = preview.draws[y * preview.width + x];
        if (draw < search->draw_count) {
            search->tallies[draw].involved = true;
            search->tallies[draw].pixels++;
        } else {
            search->background_pixels++;
        }
        if (seen++ % step == step / 2)
            counted = probe(search, x, y);
    }
    free(preview.draws);
    return counted;
}

static int order(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int by_place_and_texture(const void *left, const void *right)
{
    const struct tally *a = left, *b = right;
    int sign = strcmp(a->place.file, b->place.file);
    sign = sign ? sign : order(a->place.line, b->place.line);
    sign = sign ? sign : order(a->tcw, b->tcw);
    return sign ? sign : order(a->tsp, b->tsp);
}

static int by_pixels(const void *left, const void *right)
{
    const struct suspect *a = left, *b = right;
    int sign = order(b->pixels, a->pixels);
    sign = sign ? sign : strcmp(a->file, b->file);
    sign = sign ? sign : order(a->line, b->line);
    return sign ? sign : strcmp(a->texture ? a->texture : "", b->texture ? b->texture : "");
}

/* Such as `"hero" (64x64 RGB565 at 0x27a920)`. NULL if memory runs out. */
static char *describe_texture(const struct search *search, const struct tally *tally)
{
    struct texel_layout layout =
        sim_texture_describe(search->device, tally->tsp, tally->tcw).image.layout;
    uint32_t address = TCW_ADDRESS(tally->tcw) % PVRSIM_VRAM_SIZE;
    const struct record_block *block = world_block_at(search->world, address);
    char shape[64], *text;
    snprintf(shape, sizeof shape, "%ux%u %s at 0x%06x", texel_level_width(&layout, 0),
             texel_level_height(&layout, 0), texel_format_name(layout.format), address);
    if (!block || !*block->label)
        return strdup(shape);
    return asprintf(&text, "\"%s\" (%s)", block->label, shape) < 0 ? NULL : text;
}

static bool add_suspect(suspect_list *suspects, const struct search *search,
                        const struct tally *tally)
{
    bool textured = tally->tcw != UNTEXTURED;
    struct suspect suspect = {
        .file = strdup(tally->place.file),
        .line = tally->place.line,
        .texture = textured ? describe_texture(search, tally) : NULL,
    };
    if (suspect.file && (suspect.texture || !textured) && ARRAY_PUSH(suspects, suspect))
        return true;
    free(suspect.file);
    free(suspect.texture);
    return false;
}

static bool group_draws(suspect_list *suspects, struct search *search)
{
    struct tally *tallies = search->tallies;
    size_t count = 0;
    for (uint32_t i = 0; i < search->draw_count; i++) {
        const struct sim_draw *draw = sim_scene_draw(sim_device_scene(search->device), i);
        bool textured = draw->kind != SIM_DRAW_VOLUME && PCW_TEXTURE(draw->pcw);
        if (tallies[i].involved)
            tallies[count++] = (struct tally){
                .pixels = tallies[i].pixels,
                .place = world_site(search->world, draw->origin),
                .tsp = textured ? SIM_FIELD(draw->tsp[0], 0, 6) : 0,
                .tcw = textured ? draw->tcw[0] : UNTEXTURED,
            };
    }
    qsort(tallies, count, sizeof *tallies, by_place_and_texture);
    for (size_t i = 0; i < count; i++) {
        bool first = i == 0 || by_place_and_texture(&tallies[i - 1], &tallies[i]) != 0;
        if (first && !add_suspect(suspects, search, &tallies[i]))
            return false;
        suspects->items[suspects->count - 1].draws++;
        suspects->items[suspects->count - 1].pixels += tallies[i].pixels;
    }
    if (search->background_pixels > 0) {
        if (!add_suspect(suspects, search, &(struct tally){ .place.file = "", .tcw = UNTEXTURED }))
            return false;
        suspects->items[suspects->count - 1].pixels = search->background_pixels;
    }
    if (suspects->count > 0)
        qsort(suspects->items, suspects->count, sizeof *suspects->items, by_pixels);
    return true;
}

bool suspects_find(suspect_list *suspects, const struct player *player,
                   const struct picture *expected, const struct picture *actual, uint32_t tolerance)
{
    struct search search = { .device = player_device(player), .world = player_world(player) };
    search.draw_count = sim_scene_draw_count(sim_device_scene(search.device));
    search.tallies = calloc(search.draw_count + 1, sizeof *search.tallies);
    bool found = search.tallies && count_pixels(&search, expected, actual, tolerance) &&
                 group_draws(suspects, &search);
    free(search.tallies);
    return found;
}

void suspects_free(suspect_list *suspects)
{
    for (size_t i = 0; i < suspects->count; i++) {
        free(suspects->items[i].file);
        free(suspects->items[i].texture);
    }
    free(suspects->items);
    *suspects = (suspect_list){ 0 };
}

static void print_suspect(FILE *stream, const struct suspect *suspect)
{
    if (*suspect->file) {
        text_write(stream, suspect->file, TEXT_TERMINAL);
        fprintf(stream, ":%u: ", suspect->line);
    }
    if (suspect->draws == 0)
        fputs("note: no draw", stream);
    else
        fprintf(stream, "note: %u %sdraw%s", suspect->draws, suspect->texture ? "" : "untextured ",
                text_plural(suspect->draws));
    if (suspect->texture) {
        fputs(" with texture ", stream);
        text_write(stream, suspect->texture, TEXT_TERMINAL);
    }
    const char *third_person = suspect->draws > 1 ? "" : "s";
    if (suspect->pixels > 0)
        fprintf(stream, " cover%s %u of those pixels\n", third_person, suspect->pixels);
    else
        fprintf(stream, " lie%s beneath some of those pixels\n", third_person);
}

void suspects_print(FILE *stream, const suspect_list *suspects)
{
    for (size_t i = 0; i < suspects->count && i < SHOWN; i++)
        print_suspect(stream, &suspects->items[i]);
    if (suspects->count > SHOWN)
        fprintf(stream, "note: and %zu more\n", suspects->count - SHOWN);
}
