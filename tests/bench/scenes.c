#include "scenes.h"

#include "harness.h"
#include "texel/color.h"

#include <math.h>

struct recipe {
    const char *name;
    struct bench_scene (*make)(const struct recipe *recipe);
    uint32_t count; /* of layers, sprites or tiles, or of a mesh's cells along a side */
    uint32_t texture_side, texture_count;
    float repeats, turn; /* of the texture across the screen; the second in radians */
    float lean;          /* how many times as far away the farthest part is as the nearest */
    float size, zoom;    /* of a sprite: in texels, and in pixels for each of them */
};

static struct bench_scene make_scene(const struct recipe *recipe, uint32_t strip_count,
                                     uint32_t strip_length)
{
    uint32_t side = recipe->texture_side;
    struct bench_scene scene = {
        .vertices = calloc(strip_count * strip_length, sizeof *scene.vertices),
        .strip_count = strip_count,
        .strip_length = strip_length,
        .texture_count = recipe->texture_count ? recipe->texture_count : 1,
        .texture_side = side,
        .texels = calloc(side * side, sizeof *scene.texels),
        .bilinear = true,
    };
    REQUIRE(scene.vertices && scene.texels);
    uint64_t seed = 1;
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++)
            scene.texels[y * side + x] = texel_pack(
                TEXEL_RGB565, texel_argb(255, x * 256 / side, (x ^ y) & 255, y * 256 / side) ^
                                  (random_next(&seed) & 0x1F1F1F));
    return scene;
}

/* `right` and `down` go from 0 to 1 over the screen. */
static struct bench_vertex screen_vertex(const struct recipe *recipe, float right, float down,
                                         float z, uint32_t argb)
{
    float along = recipe->repeats * cosf(recipe->turn),
          across = recipe->repeats * sinf(recipe->turn);
    return (struct bench_vertex){
        right * SCREEN_WIDTH,          down * SCREEN_HEIGHT,          z,
        along * right - across * down, across * right + along * down, argb,
    };
}

/* Planes over the screen that lean away towards the top right, from back to front. */
static struct bench_scene make_layers(const struct recipe *recipe)
{
    struct bench_scene scene = make_scene(recipe, recipe->count, 4);
    struct bench_vertex *vertex = scene.vertices;
    for (uint32_t layer = 0; layer < recipe->count; layer++)
        for (uint32_t corner = 0; corner < 4; corner++, vertex++) {
            float right = (float)(corner % 2), down = (float)(corner >> 1);
            float z = 1 - (1 - 1 / recipe->lean) * (0.2F * right + 0.8F * (1 - down));
            *vertex = screen_vertex(recipe, right, down,
                                    z * (float)(layer + 1) / (float)recipe->count, 0xFFE0D0C0);
            vertex->u += (float)layer / 8;
            vertex->v += (float)layer / 8;
        }
    return scene;
}

/* Cells of a paletted atlas, blended from back to front. */
static struct bench_scene make_sprites(const struct recipe *recipe)
{
    struct bench_scene scene = make_scene(recipe, recipe->count, 4);
    uint32_t side = recipe->texture_side, cells = side / (uint32_t)recipe->size;
    scene.bilinear = false;
    scene.paletted = scene.blended = true;
    uint64_t seed = 2;
    random_fill(&seed, scene.palette, sizeof scene.palette);
    for (uint32_t i = 0; i < side * side; i++)
        scene.texels[i] = random_below(&seed, 256);

    float cell = recipe->size / (float)side, size = recipe->size * recipe->zoom;
    for (uint32_t sprite = 0; sprite < recipe->count; sprite++) {
        float x = random_between(&seed, 0, SCREEN_WIDTH - size);
        float y = random_between(&seed, 0, SCREEN_HEIGHT - size);
        float z = 0.25F + 0.5F * (float)sprite / (float)recipe->count;
        float u = cell * (float)random_below(&seed, cells);
        float v = cell * (float)random_below(&seed, cells);
        for (uint32_t corner = 0; corner < 4; corner++) {
            float right = (float)(corner % 2), down = (float)(corner >> 1);
            scene.vertices[4 * sprite + corner] = (struct bench_vertex){
                x + size * right, y + size * down, z, u + cell * right, v + cell * down, 0xFFFFFFFF,
            };
        }
    }
    return scene;
}

/* Opaque squares side by side, each with all of its texture on it, one texel to a pixel. */
static struct bench_scene make_tiles(const struct recipe *recipe)
{
    struct bench_scene scene = make_scene(recipe, recipe->count, 4);
    uint32_t side = recipe->texture_side, across = SCREEN_WIDTH / side;
    scene.bilinear = false;
    for (uint32_t i = 0; i < 4 * recipe->count; i++) {
        uint32_t tile = i / 4, right = i % 2, down = i / 2 % 2;
        uint32_t x = (tile % across + right) * side, y = (tile / across + down) * side;
        scene.vertices[i] =
            (struct bench_vertex){ (float)x, (float)y, 1, (float)right, (float)down, 0xFFFFFFFF };
    }
    return scene;
}

static struct bench_vertex mesh_vertex(const struct recipe *recipe, float u, float v)
{
    float wave = sinf(9 * u) * cosf(7 * v);
    return screen_vertex(recipe, u, v, 0.6F + 0.6F * wave * (recipe->lean - 1) / (recipe->lean + 1),
                         texel_argb(255, (uint32_t)(180 + 75 * wave),
                                    (uint32_t)(180 + 75 * sinf(20 * u + 13 * v)),
                                    (uint32_t)(180 + 75 * cosf(11 * u - 23 * v))));
}

/* A lit and rippling grid over the screen, in a strip for each row. */
static struct bench_scene make_mesh(const struct recipe *recipe)
{
    uint32_t cells = recipe->count;
    struct bench_scene scene = make_scene(recipe, cells, 2 * (cells + 1));
    struct bench_vertex *vertex = scene.vertices;
    for (uint32_t row = 0; row < cells; row++)
        for (uint32_t column = 0; column <= cells; column++)
            for (uint32_t y = row; y <= row + 1; y++)
                *vertex++ =
                    mesh_vertex(recipe, (float)column / (float)cells, (float)y / (float)cells);
    return scene;
}

static const struct recipe recipes[] = {
    { "fill", make_layers, 1, 512, .repeats = 1, .lean = 2 },
    { "fill-steep", make_layers, 1, 512, .repeats = 3, .lean = 6 },
    { "fill-turned", make_layers, 1, 256, .repeats = 2, .turn = 0.6F, .lean = 3 },
    { "overdraw", make_layers, 8, 512, .repeats = 1, .lean = 2 },
    { "overdraw-steep", make_layers, 8, 512, .repeats = 3, .lean = 6 },
    { "overdraw-turned", make_layers, 8, 256, .repeats = 2, .turn = 0.6F, .lean = 3 },
    { "sprites", make_sprites, 2000, 256, .size = 32, .zoom = 1 },
    { "sprites-small", make_sprites, 3000, 128, .size = 24, .zoom = 1 },
    { "sprites-large", make_sprites, 800, 512, .size = 56, .zoom = 1 },
    { "sprites-zoomed", make_sprites, 2000, 256, .size = 24, .zoom = 1.4F },
    { "sprites-500", make_sprites, 500, 256, .size = 32, .zoom = 1 },
    { "sprites-5000", make_sprites, 5000, 256, .size = 32, .zoom = 1 },
    { "textures-200", make_sprites, 2000, 32, 200, .size = 32, .zoom = 1 },
    { "textures-2000", make_sprites, 2000, 32, 2000, .size = 32, .zoom = 1 },
    { "tiles", make_tiles, 2000, 8, .texture_count = 2000 },
    { "tile", make_tiles, 1, 256, .texture_count = 1 },
    { "mesh", make_mesh, 100, 512, .repeats = 1, .lean = 3 },
    { "mesh-steep", make_mesh, 90, 512, .repeats = 3, .lean = 8 },
    { "mesh-turned", make_mesh, 110, 256, .repeats = 2, .turn = 0.6F, .lean = 2 },
    { "mesh-coarse", make_mesh, 32, 512, .repeats = 1, .lean = 3 },
};

bool scene_make(const char *name, struct bench_scene *scene)
{
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        if (!strcmp(name, recipes[i].name)) {
            *scene = recipes[i].make(&recipes[i]);
            return true;
        }
    return false;
}

void scene_free(struct bench_scene *scene)
{
    free(scene->vertices);
    free(scene->texels);
}
