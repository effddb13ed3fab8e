/*
 * The likeliest readings of bytes that look garbled. In a real picture, neighbouring texels differ
 * far less than distant ones; a wrong layout, format or bank narrows that gap.
 */
#ifndef INSPECT_GUESS_H
#define INSPECT_GUESS_H

#include "inspect/plane.h"

#define INSPECT_MAX_GUESSES 3U

struct inspect_guesses {
    uint32_t count; /* 0 if every reading is one flat colour */
    struct inspect_guess {
        struct inspect_reading reading;
        float roughness; /* near 0 for a smooth picture, 1 for noise */
    } best[INSPECT_MAX_GUESSES];
    bool better; /* the first is clearly likelier than the texture's own reading */
};

/* Tries the readings that fill more than half of `bytes`, from the texture's own address. */
struct inspect_guesses inspect_guess(const struct inspect_texture *texture, uint32_t bytes);

/*
 * The size that was probably rounded up to this one: what is left without the last rows and columns
 * that are zero or only repeat the one before. A texture whose size is known keeps it.
 */
struct inspect_point inspect_guess_picture_size(const struct inspect_texture *texture);

/* How many bytes were probably meant as this texture: its upload's, its block's, or its own. */
uint32_t inspect_meant_bytes(const struct inspect_texture *texture, const struct world *world);

/* A twiddled reading that fits in `bytes`, as nearly square as can be, without looking at them. */
struct texel_layout inspect_plain_layout(enum texel_format format, uint32_t bytes);

#endif
