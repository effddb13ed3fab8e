/* One way to save video memory, and the ways to store a texture that the encoder is tried on. */
#ifndef INSPECT_ADVICE_H
#define INSPECT_ADVICE_H

#include "inspect/survey.h"

#define ADVICE_LEAST_SAVING 256U /* bytes; less is not worth a line */

enum advice_kind {
    ADVICE_UNUSED,
    ADVICE_OVERSIZED,
    ADVICE_DUPLICATE,
    ADVICE_PADDING,
    ADVICE_UNUSED_LEVELS,
    ADVICE_MINIFIED,
    ADVICE_UNUSED_ALPHA,
    ADVICE_PALETTE,
    ADVICE_VQ,
};

/* Pieces of advice about one texture are alternatives: their savings do not add up. */
struct advice {
    enum advice_kind kind;
    struct phrase texture, text;
    uint32_t address, frame; /* where and when it can be seen */
    uint32_t saves_bytes;
    double psnr;           /* in dB, at the new size; infinite if nothing is lost */
    struct phrase command; /* "" unless it has to be encoded again */
};

typedef ARRAY(struct advice) advice_list;

/* Such as "unused-levels". */
const char *advice_kind_name(enum advice_kind kind);

/* "31.5 dB" or "lossless". */
struct phrase advice_quality(const struct advice *advice);

/* In whole blocks of 32 bytes, as the heap gives them out. */
uint32_t advice_saving(uint32_t before, uint32_t after);

/* Appends each way to encode the texture that helps. False if memory runs out. */
bool advise_encodings(advice_list *list, const struct inspect_survey *survey,
                      const struct surveyed_texture *texture);

#endif
