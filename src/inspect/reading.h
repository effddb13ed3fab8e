/* One way to read memory as a texture, and a key that names it from frame to frame. */
#ifndef INSPECT_READING_H
#define INSPECT_READING_H

#include "pvr_sim/scene.h"
#include "texel/layout.h"

#define INSPECT_NONE UINT32_MAX
#define INSPECT_NO_KEY 0U
#define INSPECT_PALETTE_ENTRIES 1024U

struct inspect_reading {
    uint32_t base;
    struct texel_layout layout;
    uint32_t palette_first;

    /* These are the user's or the judge's, and never a header's. */
    uint32_t undo;           /* of enum judge_undo */
    bool own_palette_format; /* else it is the chip's */
    enum texel_palette_format palette_format;
};

/* The entries of one bank, for a paletted format. */
static inline uint32_t inspect_bank_size(enum texel_format format)
{
    return format == TEXEL_PAL4 ? 16 : 256;
}

/* Keys sort by address. Only the base and the layout count: a texture may have several banks. */
uint64_t inspect_reading_key(const struct inspect_reading *reading);
struct inspect_reading inspect_key_reading(uint64_t key);

struct inspect_reading inspect_words_reading(const pvrsim_device *device, uint32_t tsp,
                                             uint32_t tcw);

/* How a render target would be sampled. False if no texture format matches its pixels. */
bool inspect_surface_reading(const pvrsim_surface *surface, struct inspect_reading *reading);

/* A byte that surely lies in the texture's own block, even with a short codebook or mip padding. */
uint32_t inspect_reading_anchor(const struct inspect_reading *reading);

/* A twiddled layout that fits in `bytes`, as nearly square as can be. */
struct texel_layout inspect_plain_layout(enum texel_format format, uint32_t bytes);

#endif
