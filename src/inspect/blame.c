#include "inspect/blame.h"

#include "inspect/grid.h"
#include "inspect/owner.h"
#include "inspect/reading.h"
#include "pvr_sim/preview.h"
#include "support/table.h"

#define TILE 32U

/* The draws of one call site with one texture. */
struct group {
    struct group_key {
        uint64_t texture, site;
    } key;
    uint32_t draws, pixels;
    uint64_t last_pixel; /* so that its layers at one pixel count once */
};

struct member {
    uint32_t group;
    bool counted;
};

/* What shows at a pixel is a chain of these, from the top down to the first that hides the rest. */
struct layer {
    uint32_t draw, below; /* layers are numbered from 1 */
};

struct inquiry {
    const struct sim_scene *scene;
    struct inspect_grid grid;
    uint8_t *marks; /* over the grid: how many marked pixels come from each place */
    TABLE(struct group) groups;
    struct member *members; /* for each draw */

    uint32_t tile_x, tile_y, tops[TILE * TILE]; /* of the tile being drawn */
    ARRAY(struct layer) layers;
    uint64_t pixels_seen;
    bool out_of_memory;
};

static bool hides_what_is_behind(const struct sim_sample *sample)
{
    enum sim_blend_factor source = TSP_SRC_INSTR(sample->tsp), behind = TSP_DST_INSTR(sample->tsp);
    bool source_looks_behind = source == SIM_BLEND_OTHER || source == SIM_BLEND_INVERSE_OTHER ||
                               source >= SIM_BLEND_DESTINATION_ALPHA;
    if (source_looks_behind || TSP_SRC_SELECT(sample->tsp) || TSP_DST_SELECT(sample->tsp))
        return false;
    return behind == SIM_BLEND_ZERO ||
           (behind == SIM_BLEND_INVERSE_SOURCE_ALPHA && sample->shaded >> 24 == 255);
}

static void count_tile(struct inquiry *inquiry)
{
    for (uint32_t i = 0; i < TILE * TILE; i++) {
        size_t place = (size_t)(inquiry->tile_y * TILE + i / TILE) * inquiry->grid.width +
                       inquiry->tile_x * TILE + i % TILE;
        inquiry->pixels_seen++;
        for (uint32_t at = inquiry->tops[i]; at; at = inquiry->layers.items[at - 1].below) {
            struct member *member = &inquiry->members[inquiry->layers.items[at - 1].draw];
            struct group *group = &inquiry->groups.items[member->group];
            group->draws += !member->counted;
            member->counted = true;
            group->pixels += group->last_pixel != inquiry->pixels_seen ? inquiry->marks[place] : 0;
            group->last_pixel = inquiry->pixels_seen;
        }
        inquiry->tops[i] = 0;
    }
    inquiry->layers.count = 0;
}

static void add_layer(void *user, uint32_t x, uint32_t y, uint32_t draw,
                      const struct sim_sample *sample)
{
    struct inquiry *inquiry = user;
    if (draw == SIM_NO_DRAW || !inquiry->marks[(size_t)y * inquiry->grid.width + x])
        return;
    if (x / TILE != inquiry->tile_x || y / TILE != inquiry->tile_y) {
        count_tile(inquiry);
        inquiry->tile_x = x / TILE;
        inquiry->tile_y = y / TILE;
    }
    uint32_t *top = &inquiry->tops[y % TILE * TILE + x % TILE];
    if (ARRAY_PUSH(&inquiry->layers,
                   (struct layer){ draw, hides_what_is_behind(sample) ? 0 : *top }))
        *top = inquiry->layers.count;
    else
        inquiry->out_of_memory = true;
}

static bool form_groups(struct inquiry *inquiry, const pvrsim_device *device)
{
    for (uint32_t i = 0; i < sim_scene_draw_count(inquiry->scene); i++) {
        const struct sim_draw *draw = sim_scene_draw(inquiry->scene, i);
        struct group_key key = { INSPECT_NO_KEY, draw->origin };
        if (sim_draw_is_textured(draw)) {
            struct inspect_reading reading =
                inspect_words_reading(device, draw->tsp[0], draw->tcw[0]);
            key.texture = inspect_reading_key(&reading);
        }
        const struct group *group = TABLE_ADD(&inquiry->groups, &key);
        if (!group)
            return false;
        inquiry->members[i].group = (uint32_t)(group - inquiry->groups.items);
    }
    return true;
}

static struct phrase describe_texture(const struct world *world, uint64_t key)
{
    struct inspect_reading reading = inspect_key_reading(key);
    uint32_t anchor = inspect_reading_anchor(&reading);
    struct inspect_owner owner = inspect_owner_of(
        world, world_block_at(world, anchor), reading.base, texel_storage_bytes(&reading.layout));
    const char *given = inspect_given_name(&owner);
    struct phrase name =
        *given ? phrase_format("\"%.120s\"", given) : phrase_format("0x%06X", reading.base);
    return phrase_format("%s, %ux%u %s", name.text, texel_level_width(&reading.layout, 0),
                         texel_level_height(&reading.layout, 0),
                         describe_layout(&reading.layout).text);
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

static bool list_suspects(const struct inquiry *inquiry, const struct world *world,
                          inspect_suspects *suspects)
{
    for (size_t i = 0; i < inquiry->groups.count; i++) {
        const struct group *group = &inquiry->groups.items[i];
        struct inspect_suspect suspect = { (uint32_t)group->key.site, .draws = group->draws,
                                           .pixels = group->pixels };
        if (group->draws && group->key.texture != INSPECT_NO_KEY)
            suspect.texture = describe_texture(world, group->key.texture);
        if (group->draws && !ARRAY_PUSH(suspects, suspect))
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
    struct inquiry inquiry = { .scene = sim_device_scene(device),
                               .grid = inspect_grid_of(device, width, height) };
    inquiry.marks = calloc((size_t)inquiry.grid.width * inquiry.grid.height, 1);
    inquiry.members = calloc(sim_scene_draw_count(inquiry.scene) + 1, sizeof *inquiry.members);
    for (uint32_t i = 0; inquiry.marks && i < width * height; i++)
        inquiry.marks[inspect_grid_index(&inquiry.grid, i % width, i / width)] += marked[i] != 0;
    struct sim_preview preview = { SIM_NO_DRAW, inquiry.grid.width, inquiry.grid.height,
                                   .drawn = add_layer, .user = &inquiry };
    bool done = inquiry.marks && inquiry.members && form_groups(&inquiry, device) &&
                sim_preview_render(device, &preview) == PVRSIM_OK && !inquiry.out_of_memory;
    if (done)
        count_tile(&inquiry);
    done = done && list_suspects(&inquiry, world, suspects);
    free(inquiry.marks);
    free(inquiry.members);
    free(inquiry.layers.items);
    TABLE_RELEASE(&inquiry.groups);
    return done || FAIL(failure, "out of memory");
}
