/*
 * The likeliest readings of bytes that nothing describes, such as part of a VRAM dump. It only
 * ranks them: whether a texture that has a header is wrong is for judge_bytes() to say.
 */
#ifndef JUDGE_SEARCH_H
#define JUDGE_SEARCH_H

#include "texel/image.h"

#define JUDGE_MAX_GUESSES 3U

struct judge_guesses {
    uint32_t count; /* 0 if every reading is one flat colour */
    struct judge_guess {
        struct texel_image image;
        float roughness; /* near 0 for a smooth picture, 1 for noise */
    } best[JUDGE_MAX_GUESSES];
};

/*
 * Tries the layouts that fill more than half of `bytes`, from the image's base; its own layout
 * plays no part. Its palette, if it has one, is the first of `entries` entries, of which each bank
 * is tried.
 */
struct judge_guesses judge_search(const struct texel_image *image, uint32_t bytes,
                                  uint32_t entries);

#endif
