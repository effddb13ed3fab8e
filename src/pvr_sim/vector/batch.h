/*
 * The pixels of runs of one material, laid end to end and shaded a stage at a time. Each stage is a
 * short loop whose choices were made outside it. The rounding mode is SIM_ROUND_DOWN throughout.
 */
#ifndef PVR_SIM_VECTOR_BATCH_H
#define PVR_SIM_VECTOR_BATCH_H

#include "pvr_sim/vector/slot.h"

/* Few enough that the arrays in use stay in the first-level cache. */
#define BATCH_PIXELS 512U
#define BATCH_VECTORS (BATCH_PIXELS / LANES + 1)
#define MAX_SLOTS SIM_MAX_RUNS

#define OPAQUE 0xFF000000U

/* Adjacent pixels of the tile, which may go on into the next row. */
struct span {
    uint32_t first, end;
};

/* The part of a tile that a copy's batch holds: rows of `across` vectors, from a first pixel. */
struct patch {
    uint32_t column, row, across, end_row;
};

struct shaded_palette {
    const struct sim_material *material;
    uint32_t tint;
    bool ready;
    uint32_t colors[256];
};

struct batch {
    struct sim_tile *tile;
    float column_x[SIM_TILE], row_y[SIM_TILE]; /* where the planes are sampled */

    const struct sim_material *material;
    uint32_t flags;         /* the slot_flags that it was filled by */
    uint32_t tint;          /* in place of `base`, for one-to-one slots */
    uint32_t pixels, count; /* the second in vectors */
    struct shaded_palette shaded_palette;
    uint32_t span_count;
    struct span spans[BATCH_PIXELS];

    vf32 planes[GROUP_COUNT][4][BATCH_VECTORS];
    vf32 w[BATCH_VECTORS], mip_constants[BATCH_VECTORS];
    vi32 u[BATCH_VECTORS], v[BATCH_VECTORS]; /* in 256ths of a texel; then the filter's weights */
    vi32 levels[BATCH_VECTORS], fractions[BATCH_VECTORS];
    vi32 top[BATCH_VECTORS], bottom[BATCH_VECTORS]; /* left taps, as indices of decoded texels */
    vi32 across[BATCH_VECTORS];                     /* from those to the right taps */
    vu32 pairs[2][2 * BATCH_VECTORS];               /* left and right taps, at top and bottom */
    vu32 base[BATCH_VECTORS], offset[BATCH_VECTORS];
    vu32 colors[BATCH_VECTORS]; /* texels, and then the result of each later stage */
};

struct shader_memory {
    struct batch batch;
    struct slot *run_slots[SIM_MAX_RUNS], *sorted_slots[SIM_MAX_RUNS];
    struct sim_run sorted_runs[SIM_MAX_RUNS];
    uint16_t slot_places[MAX_SLOTS + 1];
    struct slot slots[MAX_SLOTS + LANES];
};

#define find_slots FOR_THIS_SET(sim_find_slots)
#define begin_batches FOR_THIS_SET(sim_begin_batches)
#define fill_batch FOR_THIS_SET(sim_fill_batch)
#define copy_batch FOR_THIS_SET(sim_copy_batch)
#define divide_w FOR_THIS_SET(sim_divide_w)
#define divide_uv FOR_THIS_SET(sim_divide_uv)
#define divide_color FOR_THIS_SET(sim_divide_color)
#define sample_texture FOR_THIS_SET(sim_sample_texture)
#define combine_colors FOR_THIS_SET(sim_combine_colors)
#define blend_into_tile FOR_THIS_SET(sim_blend_into_tile)
#define blend_patch FOR_THIS_SET(sim_blend_patch)

/*
 * Fills memory->run_slots, setting up the slots that are new to the tile. True if the runs have
 * more than one material.
 */
bool find_slots(struct sim_tile *tile, struct shader_memory *memory, const struct sim_run *runs,
                uint32_t count);

void begin_batches(struct batch *batch, struct sim_tile *tile);

/* Takes at least the first run, which must not be unusual, and returns how many it took. */
uint32_t fill_batch(struct batch *batch, const struct sim_run *runs, struct slot *const *slots,
                    uint32_t count);

/* The same for one-to-one slots, which leaves `colors` ready to blend. It may take no run. */
uint32_t copy_batch(struct batch *batch, const struct sim_run *runs, struct slot *const *slots,
                    uint32_t count);

/* These two are false if a value is out of the range in which they are exact. */
bool divide_w(struct batch *batch);
bool divide_uv(struct batch *batch);

void divide_color(const struct batch *batch, uint32_t group, vu32 *colors);
void sample_texture(struct batch *batch);
void combine_colors(struct batch *batch);
void blend_into_tile(struct batch *batch, uint32_t flags);
void blend_patch(const struct batch *batch, struct patch patch, const struct sim_mask *covered);

/* Where a batch's runs have got to. */
struct cursor {
    struct span *span;
    uint32_t span_end;
    size_t at;
};

INLINE struct cursor first_cursor(struct batch *batch, const struct sim_run *run)
{
    batch->spans[0].first = run->row * SIM_TILE + run->column;
    return (struct cursor){ batch->spans, batch->spans[0].first, 0 };
}

INLINE void advance(struct cursor *cursor, const struct sim_run *run)
{
    uint32_t pixel = run->row * SIM_TILE + run->column, length = run->length;
    if (pixel != cursor->span_end)
        (++cursor->span)->first = pixel;
    cursor->span->end = cursor->span_end = pixel + length;
    cursor->at += length;
}

INLINE void close_batch(struct batch *batch, struct cursor cursor)
{
    batch->span_count = (uint32_t)(cursor.span + 1 - batch->spans);
    batch->pixels = (uint32_t)cursor.at;
    batch->count = (batch->pixels + LANES - 1) / LANES;
}

/* A colour's channels in 16-bit lanes, where an 8-bit one can be multiplied by up to 256. */
struct channels {
    vu16 blue_red, green_alpha;
};

INLINE struct channels split(vu32 colors)
{
    return (struct channels){ (vu16)colors & 255, (vu16)colors >> 8 };
}

/* From the high byte of each lane. */
INLINE vu32 join_products(vu16 blue_red, vu16 green_alpha)
{
    return (vu32)(blue_red >> 8 | (green_alpha & 0xFF00));
}

INLINE vu16 in_both_halves(vu32 values)
{
    return (vu16)(values | values << 16);
}

INLINE vu16 alpha_in_both_halves(vu32 colors)
{
#if defined(__AVX2__)
    return (vu16)_mm256_shuffle_epi8(
        (native_int)colors, (native_int)(LANE_NUMBERS % 4 * 0x40004 + (int32_t)0x80038003));
#else
    return in_both_halves(colors >> 24);
#endif
}

INLINE vu32 scale_channels(vu32 colors, struct channels factors)
{
    struct channels c = split(colors);
    return join_products(c.blue_red * factors.blue_red, c.green_alpha * factors.green_alpha);
}

INLINE struct channels same_factor(vu16 factor)
{
    return (struct channels){ factor, factor };
}

/* Lets 255 stand for one. */
INLINE vu16 up(vu16 values)
{
    return values - (vu16)(values == 255);
}

#endif
