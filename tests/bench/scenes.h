/* Benchmark scenes, in a form that both renderers can draw. */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include <stdbool.h>
#include <stdint.h>

#define SCREEN_WIDTH 640
#define SCREEN_HEIGHT 480

/* z is 1/w. */
struct bench_vertex {
    float x, y, z, u, v;
    uint32_t argb;
};

struct bench_scene {
    struct bench_vertex *vertices; /* strip after strip */
    uint32_t strip_count, strip_length;

    /* The textures are square and alike; strip n takes number n * texture_count / strip_count. */
    uint32_t texture_count, texture_side;
    uint16_t *texels; /* row by row: RGB565, or indices */
    bool paletted;
    uint32_t palette[256];

    bool bilinear, blended, autosort;
    bool palette_changes, texture_changes; /* every frame */
};

struct bench_scene scene_fill(void);
struct bench_scene scene_sprites(uint32_t count, uint32_t texture_count, uint32_t texture_side);
struct bench_scene scene_mesh(uint32_t cells_across);
void scene_free(struct bench_scene *scene);

/* Gives every corner a depth of its own, so that the sprites pass through each other. */
void scene_tilt_sprites(struct bench_scene *scene);

struct named_scene {
    const char *name;
    struct bench_scene (*make)(void);
    const char *goal; /* for llvmpipe's time over ours */
};

/* Ends with a NULL name. */
extern const struct named_scene standard_scenes[];

#endif
