/* A picture stored as a texture with one classic mistake, or without it. */
#ifndef TESTS_JUDGE_PLANT_H
#define TESTS_JUDGE_PLANT_H

#include "judge/judge.h"

#define PLANT_MAX_SIDE 512U

struct plant {
    bool quantized; /* set by the caller: a palette is made for the picture, in place of a ramp */
    struct judge_texture texture;
    uint32_t palette[256];
    uint8_t memory[3 * PLANT_MAX_SIDE * PLANT_MAX_SIDE];
};

/*
 * The picture is square, with a side that is a power of two from 16 up; a stride needs 64. The
 * format is one of the three RGB ones: that of the texels or, where the cause needs one, of the
 * palette. With `mistaken` false, it is the corrected twin.
 */
void plant(struct plant *planted, const struct picture *picture, enum texel_format format,
           enum judge_cause cause, bool mistaken);

/* Whether the two are drawn with the same texel at every coordinate of every level. */
bool plants_look_alike(const struct plant *a, const struct plant *b);

#endif
