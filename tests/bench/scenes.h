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

    bool bilinear, blended;
};

/* By a name such as "fill-steep", from the table in scenes.c. False if there is none. */
bool scene_make(const char *name, struct bench_scene *scene);
void scene_free(struct bench_scene *scene);

#endif
