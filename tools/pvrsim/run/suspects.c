#include "suspects.h"

#include "text.h"

#include "inspect/blame.h"
#include "support/compare.h"

#define SHOWN 5U

/* The strings are copied, because the player moves on. */
static bool add_suspect(suspect_list *suspects, const struct world *world,
                        const struct inspect_suspect *found)
{
    struct site place = world_site(world, found->site);
    const char *texture = found->texture.text;
    struct suspect suspect = {
        .file = strdup(place.file),
        .line = place.line,
        .texture = *texture ? strdup(texture) : NULL,
        .draws = found->draws,
        .pixels = found->pixels,
    };
    if (suspect.file && (suspect.texture || !*texture) && ARRAY_PUSH(suspects, suspect))
        return true;
    free(suspect.file);
    free(suspect.texture);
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
    bool done = inspect_blame(player_device(player), world, marked, actual->width, actual->height,
                              &found, &failure);
    for (size_t i = 0; done && i < found.count; i++)
        done = add_suspect(suspects, world, &found.items[i]);
    if (done && found.count == 0)
        done = add_suspect(suspects, world, &background);
    free(found.items);
    free(marked);
    return done;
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
    if (suspect->draws == 0) {
        fputs("note: no draw covers those pixels\n", stream);
        return;
    }
    fprintf(stream, "note: %u %sdraw%s", suspect->draws, suspect->texture ? "" : "untextured ",
            text_plural(suspect->draws));
    if (suspect->texture) {
        fputs(" with texture ", stream);
        text_write(stream, suspect->texture, TEXT_TERMINAL);
    }
    fprintf(stream, "%s cover%s %u of those pixels\n", suspect->texture ? "," : "",
            suspect->draws > 1 ? "" : "s", suspect->pixels);
}

void suspects_print(FILE *stream, const suspect_list *suspects)
{
    for (size_t i = 0; i < suspects->count && i < SHOWN; i++)
        print_suspect(stream, &suspects->items[i]);
    if (suspects->count > SHOWN)
        fprintf(stream, "note: and %zu more\n", suspects->count - SHOWN);
}
