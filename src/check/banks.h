/* What each bank of the palette holds at a render, worked out once for all its textures. */
#ifndef CHECK_BANKS_H
#define CHECK_BANKS_H

#include "check/memory.h"

/* Of a bitmap of indices, or of the high bytes of 16-bit texels. */
#define VALUE_WORDS 4U

/* The values that give these alphas. The rest give a partial one. */
struct alpha_values {
    uint64_t zero[VALUE_WORDS], full[VALUE_WORDS];
};

struct bank {
    uint32_t scene; /* that the rest was worked out for */
    uint64_t hash;  /* of the entries and their format */
    uint64_t unset[VALUE_WORDS];
    uint64_t too_wide[VALUE_WORDS]; /* for the format */
    struct alpha_values alphas;
};

struct banks {
    struct bank of_16[PALETTE_ENTRIES / 16], of_256[PALETTE_ENTRIES / 256];
};

/* NULL unless the texture is paletted. */
const struct bank *banks_get(struct banks *banks, const struct memory *memory,
                             const struct sim_texture *texture);

#endif
