#include "run/suspects.h"

#include "inspect/blame.h"
#include "pvr_sim/preview.h"
#include "support/compare.h"
#include "support/text.h"

#define SHOWN 5U
#define COMPARED 64U

static bool same_line(struct site a, struct site b)
{
    return a.line == b.line && !strcmp(a.file, b.file);
}

/* The first caller by which a suspect differs from another of its line, among the foremost. */
static struct site telling_caller(const struct world *world, const inspect_suspects *all,
                                  uint32_t site)
{
    for (size_t i = 0; i < all->count && i < COMPARED; i++) {
        struct site own = world_site(world, site), other = world_site(world, all->items[i].site);
        if (all->items[i].site == site || !same_line(own, other))
            continue;
        while (own.caller != SITE_UNKNOWN && same_line(own, other)) {
            own = world_site(world, own.caller);
            other = world_site(world, other.caller);
        }
        return own;
    }
    return world_site(world, SITE_UNKNOWN);
}

static void free_suspect(struct suspect *suspect)
{
    free(suspect->file);
    free(suspect->caller_file);
    free(suspect->texture);
}

/* The strings are copied, because the player moves on. */
static bool add_suspect(suspect_list *suspects, const struct world *world,
                        const inspect_suspects *all, const struct inspect_suspect *found)
{
    struct site place = world_site(world, found->site),
                caller = telling_caller(world, all, found->site);
    const char *texture = found->texture.text;
    struct suspect suspect = {
        .file = strdup(place.file),
        .line = place.line,
        .caller_file = strdup(caller.file),
        .caller_line = caller.line,
        .texture = *texture ? strdup(texture) : NULL,
        .draws = found->draws,
        .pixels = found->pixels,
    };
    if (suspect.file && suspect.caller_file && (suspect.texture || !*texture) &&
        ARRAY_PUSH(suspects, suspect))
        return true;
    free_suspect(&suspect);
    return false;
}

bool suspects_find(suspect_list *suspects, const struct player *player,
                   const struct picture *expected, const struct picture *actual, uint32_t tolerance)
{
    size_t size = (size_t)actual->width * actual->height;
    uint8_t *marked = malloc(size);
    if (!marked)
        return false;
    struct inspect_suspect background = { 0 };
    for (size_t i = 0; i < size; i++) {
        marked[i] = compare_pixels(expected->argb[i], actual->argb[i]) > tolerance;
        background.pixels += marked[i];
    }
    const struct world *world = player_world(player);
    inspect_suspects found = { 0 };
    struct failure failure;
    bool done = sim_preview_read_scene(player_device(player)) == PVRSIM_OK &&
                inspect_blame(player_device(player), world, marked, actual->width, actual->height,
                              &found, &failure);
    for (size_t i = 0; done && i < found.count; i++)
        done = add_suspect(suspects, world, &found, &found.items[i]);
    if (done && found.count == 0)
        done = add_suspect(suspects, world, &found, &background);
    free(found.items);
    free(marked);
    return done;
}

void suspects_free(suspect_list *suspects)
{
    for (size_t i = 0; i < suspects->count; i++)
        free_suspect(&suspects->items[i]);
    free(suspects->items);
    *suspects = (suspect_list){ 0 };
}

static void print_suspect(FILE *stream, const struct suspect *suspect)
{
    if (*suspect->file) {
        text_print(stream, "", suspect->file, "");
        fprintf(stream, ":%u: ", suspect->line);
    }
    if (suspect->draws == 0) {
        fputs("note: no draw covers those pixels\n", stream);
        return;
    }
    fprintf(stream, "note: %u %sdraw%s", suspect->draws, suspect->texture ? "" : "untextured ",
            text_plural(suspect->draws));
    if (suspect->texture)
        text_print(stream, " with texture ", suspect->texture, "");
    fprintf(stream, "%s cover%s %u of those pixels", suspect->texture ? "," : "",
            suspect->draws > 1 ? "" : "s", suspect->pixels);
    if (*suspect->caller_file)
        text_print(stream, " (called from ", suspect->caller_file,
                   phrase_format(":%u)", suspect->caller_line).text);
    fputc('\n', stream);
}

void suspects_print(FILE *stream, const suspect_list *suspects)
{
    for (size_t i = 0; i < suspects->count && i < SHOWN; i++)
        print_suspect(stream, &suspects->items[i]);
    if (suspects->count > SHOWN)
        fprintf(stream, "note: and %zu more\n", suspects->count - SHOWN);
}
