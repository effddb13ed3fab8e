/* A benchmark scene as the PowerVR2 takes it. */
#ifndef BENCH_PACKETS_H
#define BENCH_PACKETS_H

#include "scenes.h"

#include <stddef.h>

/* Of one texture. */
uint32_t scene_texture_bytes(const struct bench_scene *scene);

/* Twiddled. The caller frees it. */
uint8_t *scene_texture_data(const struct bench_scene *scene);

/* The scene's one list, without its end; the textures lie end to end. The caller frees it. */
uint32_t *scene_packets(const struct bench_scene *scene, uint32_t texture_address, size_t *bytes);

#endif
