/*
 * Why a texture looks wrong. The checks and the inspector both ask here.
 *
 * In a picture, neighbouring texels are alike wherever they lie. A mistake in order or format
 * breaks that in a pattern of its own, and undoing the right mistake mends it. The judge speaks
 * only when one undoing clearly does, so it has nothing to say of noise, patterns or textures under
 * 16 texels a side.
 *
 * These functions keep no state, allocate nothing and use no chance. They read a bounded sample, so
 * their time does not grow with the texture.
 */
#ifndef JUDGE_JUDGE_H
#define JUDGE_JUDGE_H

#include "judge/reading.h"
#include "support/phrase.h"
#include "support/picture.h"

enum judge_cause {
    JUDGE_NONE,
    JUDGE_ROWS_AS_TWIDDLED,
    JUDGE_TWIDDLED_AS_ROWS,
    JUDGE_TWIDDLE_INVERTED,
    JUDGE_BYTES_SWAPPED,
    JUDGE_NIBBLES_SWAPPED,
    JUDGE_PIXEL_FORMAT,
    JUDGE_PALETTE_FORMAT,
    JUDGE_STRIDE,
    JUDGE_SIZE,
    JUDGE_OFFSET,
    JUDGE_MIP_OFFSET,
    JUDGE_MIP_ORDER,

    /* Only the artist's picture can show these. */
    JUDGE_TRANSPOSED,
    JUDGE_FLIPPED,
    JUDGE_CHANNELS_SWAPPED,
    JUDGE_RECOLORED,
    JUDGE_UNRELATED,
    JUDGE_CAUSE_COUNT,
};

/* As reports spell it, such as "rows-as-twiddled" or "none". */
const char *judge_cause_name(enum judge_cause cause);

struct judge_texture {
    struct texel_image image; /* as a draw reads it */
    bool strided;             /* its pitch is the stride register's */

    /*
     * How many bytes from `image.base` on were put there as this texture, or 0 for as many as the
     * layout takes. What an earlier owner left behind them is not judged.
     */
    uint32_t bytes;
};

struct judge_verdict {
    enum judge_cause cause;
    struct judge_reading reading; /* that shows the picture; the texture's own without a cause */
};

struct judge_verdict judge_bytes(const struct judge_texture *texture);

/*
 * What is wrong, as a clause about the texture: "its texels are in rows, but it is drawn as
 * twiddled". Then what to change in a KOS program, as a sentence. Both are empty for JUDGE_NONE.
 */
struct phrase judge_describe(const struct judge_texture *texture,
                             const struct judge_verdict *verdict);
struct phrase judge_fix(const struct judge_texture *texture, const struct judge_verdict *verdict);

#define JUDGE_MAX_STEPS 3U

struct judge_comparison {
    /* Each step undoes one more mistake. There are none if it is the picture, or is unrelated. */
    struct judge_verdict steps[JUDGE_MAX_STEPS];
    uint32_t step_count;
    enum judge_cause cause; /* of the first step, or JUDGE_NONE, or JUDGE_UNRELATED */

    /* The mean difference in a channel, of 255: as it is drawn, and after the last step. */
    float error, mended_error;
};

/* The picture may lie in the top left corner of the texture, or be scaled to fill it. */
struct judge_comparison judge_compare(const struct judge_texture *texture,
                                      const struct picture *picture);

#endif
