#include "inspect/blame.h"

#include "inspect/grid.h"
#include "inspect/reading.h"
#include "pvr_sim/preview.h"

#include <math.h>

struct member {
    uint64_t texture;
    uint32_t site, draw;
};

struct inquiry {
    const struct sim_scene *scene;
    struct inspect_grid grid;
    const uint8_t *marked;
    uint32_t width, height;
    uint32_t *top;     /* over the grid: the last draw drawn */
    uint32_t *counted; /* over the picture: the last suspect that counted the pixel, from 1 */
};

static int compare_members(const void *left, const void *right)
{
    const struct member *a = left, *b = right;
    if (a->site != b->site)
        return a->site < b->site ? -1 : 1;
    return (a->texture > b->texture) - (a->texture < b->texture);
}

static int compare_suspects(const void *left, const void *right)
{
    const struct inspect_suspect *a = left, *b = right;
    if (a->pixels != b->pixels)
        return a->pixels > b->pixels ? -1 : 1;
    if (a->site != b->site)
        return a->site < b->site ? -1 : 1;
    return strcmp(a->texture.text, b->texture.text);
}

static bool outline_holds(const struct sim_shape *shape, double x, double y)
{
    bool left = false, right = false;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        const struct sim_corner *a = &shape->corners[i];
        const struct sim_corner *b = &shape->corners[(i + 1) % shape->corner_count];
        double side = ((double)b->x - a->x) * (y - a->y) - ((double)b->y - a->y) * (x - a->x);
        left |= side < 0;
        right |= side > 0;
    }
    return left != right;
}

static uint32_t clamp_pixel(float position, uint32_t size)
{
    return position >= size ? size : position > 0 ? (uint32_t)position : 0;
}

/* Adds to the suspect's pixels, and says whether the shape has any of the marked ones. */
static bool count_shape(struct inquiry *inquiry, const struct sim_shape *shape, uint32_t stamp,
                        uint32_t *pixels)
{
    const struct inspect_grid *grid = &inquiry->grid;
    float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        left = fminf(left, shape->corners[i].x / grid->scale_x);
        right = fmaxf(right, shape->corners[i].x / grid->scale_x + 1);
        top = fminf(top, shape->corners[i].y / grid->scale_y);
        bottom = fmaxf(bottom, shape->corners[i].y / grid->scale_y + 1);
    }
    bool any = false;
    uint32_t end_x = clamp_pixel(right, inquiry->width),
             end_y = clamp_pixel(bottom, inquiry->height);
    for (uint32_t y = clamp_pixel(top, inquiry->height); y < end_y; y++)
        for (uint32_t x = clamp_pixel(left, inquiry->width); x < end_x; x++) {
            size_t pixel = (size_t)y * inquiry->width + x;
            if (!inquiry->marked[pixel])
                continue;
            uint32_t winner = inquiry->top[inspect_grid_index(grid, x, y)];
            if (winner != shape->draw &&
                (winner == SIM_NO_DRAW ||
                 sim_scene_draw(inquiry->scene, winner)->list != SIM_LIST_TRANSLUCENT ||
                 !outline_holds(shape, inspect_grid_x(grid, x) + 0.5,
                                inspect_grid_y(grid, y) + 0.5)))
                continue;
            any = true;
            *pixels += inquiry->counted[pixel] != stamp;
            inquiry->counted[pixel] = stamp;
        }
    return any;
}

static bool count_draw(struct inquiry *inquiry, uint32_t index, uint32_t stamp, uint32_t *pixels)
{
    const struct sim_draw *draw = sim_scene_draw(inquiry->scene, index);
    bool any = false;
    for (uint32_t i = 0; i < draw->primitive_count && draw->kind != SIM_DRAW_VOLUME; i++) {
        struct sim_shape shape = sim_scene_shape(inquiry->scene, draw->first_primitive + i);
        any |= count_shape(inquiry, &shape, stamp, pixels);
    }
    return any;
}

static struct phrase describe_texture(const struct world *world, uint64_t key)
{
    struct inspect_reading reading = inspect_key_reading(key);
    const struct record_block *block = world_block_at(world, inspect_reading_anchor(&reading));
    struct phrase name = block && *block->label ? phrase_format("\"%.120s\"", block->label)
                                                : phrase_format("0x%06X", reading.base);
    return phrase_format("%s, %ux%u %s", name.text, texel_level_width(&reading.layout, 0),
                         texel_level_height(&reading.layout, 0),
                         describe_layout(&reading.layout).text);
}

static bool gather(struct inquiry *inquiry, const pvrsim_device *device, const struct world *world,
                   struct member *members, inspect_suspects *suspects)
{
    uint32_t count = sim_scene_draw_count(inquiry->scene);
    for (uint32_t i = 0; i < count; i++) {
        const struct sim_draw *draw = sim_scene_draw(inquiry->scene, i);
        members[i] = (struct member){ INSPECT_NO_KEY, draw->origin, i };
        if (inspect_draw_is_textured(draw)) {
            struct inspect_reading reading =
                inspect_words_reading(device, draw->tsp[0], draw->tcw[0]);
            members[i].texture = inspect_reading_key(&reading);
        }
    }
    qsort(members, count, sizeof *members, compare_members);
    for (uint32_t first = 0, end; first < count; first = end) {
        struct inspect_suspect suspect = { .site = members[first].site };
        for (end = first; end < count && !compare_members(&members[first], &members[end]); end++)
            suspect.draws += count_draw(inquiry, members[end].draw, first + 1, &suspect.pixels);
        if (!suspect.draws)
            continue;
        if (members[first].texture != INSPECT_NO_KEY)
            suspect.texture = describe_texture(world, members[first].texture);
        if (!ARRAY_PUSH(suspects, suspect))
            return false;
    }
    if (suspects->count)
        qsort(suspects->items, suspects->count, sizeof *suspects->items, compare_suspects);
    return true;
}

bool inspect_blame(pvrsim_device *device, const struct world *world, const uint8_t *marked,
                   uint32_t width, uint32_t height, inspect_suspects *suspects,
                   struct failure *failure)
{
    suspects->count = 0;
    if (!width || !height)
        return true;
    struct inquiry inquiry = {
        .scene = sim_device_scene(device),
        .grid = inspect_grid_of(device, width, height),
        .marked = marked,
        .width = width,
        .height = height,
    };
    inquiry.top = calloc((size_t)inquiry.grid.width * inquiry.grid.height, sizeof *inquiry.top);
    inquiry.counted = calloc((size_t)width * height, sizeof *inquiry.counted);
    struct member *members = calloc(sim_scene_draw_count(inquiry.scene) + 1, sizeof *members);
    struct sim_preview preview = {
        .draw_limit = SIM_NO_DRAW,
        .width = inquiry.grid.width,
        .height = inquiry.grid.height,
        .draws = inquiry.top,
    };
    bool done = inquiry.top && inquiry.counted && members &&
                sim_preview_render(device, &preview) == PVRSIM_OK &&
                gather(&inquiry, device, world, members, suspects);
    free(inquiry.top);
    free(inquiry.counted);
    free(members);
    return done || FAIL(failure, "out of memory");
}
