/* The same scenes on Mesa's llvmpipe, on the calling thread. */
#ifndef BENCH_LLVMPIPE_H
#define BENCH_LLVMPIPE_H

#include "scenes.h"

struct llvmpipe;

struct llvmpipe *llvmpipe_create(const struct bench_scene *scene);
void llvmpipe_destroy(struct llvmpipe *peer);
void llvmpipe_draw(struct llvmpipe *peer);

/* ARGB8888, top row first. */
const uint32_t *llvmpipe_pixels(const struct llvmpipe *peer);

#endif
