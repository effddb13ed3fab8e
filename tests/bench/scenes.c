#include "scenes.h"

#include "harness.h"
#include "texel/color.h"

#include <math.h>

static struct bench_scene make_scene(uint32_t strip_count, uint32_t strip_length, uint32_t side)
{
    struct bench_scene scene = {
        .vertices = calloc(strip_count * strip_length, sizeof *scene.vertices),
        .strip_count = strip_count,
        .strip_length = strip_length,
        .texture_count = 1,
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

void scene_free(struct bench_scene *scene)
{
    free(scene->vertices);
    free(scene->texels);
}

/* A plane that leans away towards the top right. */
static void lay_screen_quad(struct bench_vertex *quad, float z, float shift)
{
    for (uint32_t corner = 0; corner < 4; corner++) {
        float right = (float)(corner % 2), down = (float)(corner >> 1);
        quad[corner] = (struct bench_vertex){
            right * SCREEN_WIDTH, down * SCREEN_HEIGHT, z * (0.6F - 0.1F * right + 0.4F * down),
            right + shift,        down + shift,         0xFFE0D0C0,
        };
    }
}

struct bench_scene scene_fill(void)
{
    struct bench_scene scene = make_scene(1, 4, 512);
    lay_screen_quad(scene.vertices, 1, 0);
    return scene;
}

static struct bench_scene scene_overdraw(void)
{
    struct bench_scene scene = make_scene(8, 4, 512);
    for (uint32_t layer = 0; layer < 8; layer++)
        lay_screen_quad(scene.vertices + 4 * layer, (float)(layer + 1) / 8, (float)layer / 8);
    return scene;
}

struct bench_scene scene_sprites(uint32_t count, uint32_t texture_count, uint32_t texture_side)
{
    struct bench_scene scene = make_scene(count, 4, texture_side);
    scene.texture_count = texture_count;
    scene.bilinear = false;
    scene.paletted = scene.blended = true;
    uint64_t seed = 2;
    random_fill(&seed, scene.palette, sizeof scene.palette);
    for (uint32_t i = 0; i < texture_side * texture_side; i++)
        scene.texels[i] = random_below(&seed, 256);

    float cell = 32.0F / (float)texture_side;
    for (uint32_t sprite = 0; sprite < count; sprite++) {
        float x = random_between(&seed, 0, SCREEN_WIDTH - 32);
        float y = random_between(&seed, 0, SCREEN_HEIGHT - 32);
        float u = cell * (float)random_below(&seed, texture_side / 32);
        float v = cell * (float)random_below(&seed, texture_side / 32);
        for (uint32_t corner = 0; corner < 4; corner++) {
            float right = (float)(corner % 2), down = (float)(corner >> 1);
            scene.vertices[4 * sprite + corner] = (struct bench_vertex){
                x + 32 * right,   y + 32 * down,   0.25F + 0.5F * (float)sprite / (float)count,
                u + cell * right, v + cell * down, 0xFFFFFFFF,
            };
        }
    }
    return scene;
}

static struct bench_vertex mesh_vertex(float u, float v)
{
    float wave = sinf(9 * u) * cosf(7 * v);
    return (struct bench_vertex){
        u * SCREEN_WIDTH,
        v * SCREEN_HEIGHT,
        0.6F + 0.3F * wave,
        u,
        v,
        texel_argb(255, (uint32_t)(180 + 75 * wave), (uint32_t)(180 + 75 * sinf(20 * u + 13 * v)),
                   (uint32_t)(180 + 75 * cosf(11 * u - 23 * v))),
    };
}

struct bench_scene scene_mesh(uint32_t cells_across)
{
    struct bench_scene scene = make_scene(cells_across, 2 * (cells_across + 1), 512);
    struct bench_vertex *vertex = scene.vertices;
    for (uint32_t row = 0; row < cells_across; row++)
        for (uint32_t column = 0; column <= cells_across; column++)
            for (uint32_t y = row; y <= row + 1; y++)
                *vertex++ = mesh_vertex((float)column / (float)cells_across,
                                        (float)y / (float)cells_across);
    return scene;
}

void scene_tilt_sprites(struct bench_scene *scene)
{
    uint64_t seed = 3;
    for (uint32_t i = 0; i < 4 * scene->strip_count; i++)
        scene->vertices[i].z = random_between(&seed, 0.5F, 0.6F);
}

static struct bench_scene standard_sprites(void)
{
    return scene_sprites(2000, 1, 256);
}

static struct bench_scene standard_mesh(void)
{
    return scene_mesh(100);
}

const struct named_scene standard_scenes[] = {
    { "fill", scene_fill, ">= 1" },
    { "sprites", standard_sprites, ">= 3" },
    { "overdraw", scene_overdraw, ">= 5" },
    { "mesh", standard_mesh, ">= 1.5" },
    { 0 },
};
