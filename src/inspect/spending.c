#include "inspect/spending.h"

static int compare_clocks(const void *left, const void *right)
{
    const struct inspect_spender *a = left, *b = right;
    if (a->clocks != b->clocks)
        return a->clocks > b->clocks ? -1 : 1;
    if (a->scene != b->scene)
        return a->scene < b->scene ? -1 : 1;
    return (a->draw > b->draw) - (a->draw < b->draw);
}

static int compare_textures(const void *left, const void *right)
{
    const struct inspect_spender *a = left, *b = right;
    return a->texture == b->texture ? compare_clocks(a, b) : a->texture < b->texture ? -1 : 1;
}

static void merge_textures(inspect_spenders *spenders)
{
    struct inspect_spender *items = spenders->items, *last = items;
    qsort(items, spenders->count, sizeof *items, compare_textures);
    for (const struct inspect_spender *next = items + 1; next < items + spenders->count; next++) {
        if (next->texture != last->texture) {
            *++last = *next;
            continue;
        }
        last->draws++;
        last->primitives += next->primitives;
        last->shaded += next->shaded;
        last->clocks += next->clocks;
    }
    spenders->count = (size_t)(last - items) + 1;
}

bool inspect_list_spenders(const struct inspect_frame *frame, bool by_texture,
                           inspect_spenders *spenders)
{
    spenders->count = 0;
    if (!ARRAY_RESERVE(spenders, frame->draws.count))
        return false;
    for (uint32_t scene = 0; scene < frame->scenes.count; scene++)
        for (uint32_t i = 0; i < frame->scenes.items[scene].draw_count; i++) {
            const struct inspect_draw *draw = inspect_frame_draw(frame, scene, i);
            spenders->items[spenders->count++] = (struct inspect_spender){
                draw->texture, scene, i, 1, draw->sim.primitive_count, draw->shaded, draw->clocks
            };
        }
    if (!spenders->count)
        return true;
    if (by_texture)
        merge_textures(spenders);
    qsort(spenders->items, spenders->count, sizeof *spenders->items, compare_clocks);
    return true;
}
