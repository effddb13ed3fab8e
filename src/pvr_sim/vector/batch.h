/*
 * The pixels of runs of one material, laid end to end and shaded a stage at a time. Each stage is a
 * short loop whose choices were made outside it. The rounding mode is SIM_ROUND_DOWN throughout.
 */
#ifndef PVR_SIM_VECTOR_BATCH_H
#define PVR_SIM_VECTOR_BATCH_H

#include "pvr_sim/vector/colors.h"
#include "pvr_sim/vector/planes.h"

/* Few enough that the arrays in use stay in the first-level cache. */
#define BATCH_PIXELS 512U
#define BATCH_VECTORS (BATCH_PIXELS / LANES + 1)

#define MAX_PLANES SIM_MAX_RUNS
#define MAX_KINDS 64U

/* Adjacent pixels of the tile, which may go on into the next row. */
struct span {
    uint32_t first, end;
};

/* The colours that a paletted copy gives to the blend unit. */
struct shaded_palette {
    const struct sim_material *material;
    uint32_t tint;
    uint32_t colors[256];
};

struct batch {
    struct sim_tile *tile;
    float column_x[SIM_TILE], row_y[SIM_TILE]; /* where the planes are sampled */
    float right, down;                         /* and how far from there, if supersampled */

    const struct sim_material *material;
    uint32_t flags;         /* the planes_flags that it was filled by */
    uint32_t tint;          /* in place of `base`, if it is one to one */
    uint32_t pixels, count; /* the second in vectors */
    struct shaded_palette shaded_palette;
    uint32_t span_count;
    struct span spans[BATCH_PIXELS];

    vf32 values[GROUP_COUNT][4][BATCH_VECTORS]; /* of the planes */
    vf32 w[BATCH_VECTORS], mip_constants[BATCH_VECTORS];
    vi32 u[BATCH_VECTORS], v[BATCH_VECTORS]; /* in subtexels; then the filter's weights */
    vi32 levels[BATCH_VECTORS], fractions[BATCH_VECTORS];
    vi32 top[BATCH_VECTORS], bottom[BATCH_VECTORS]; /* left taps, as indices of decoded texels */
    vi32 across[BATCH_VECTORS];                     /* from those to the right taps */
    vu32 base[BATCH_VECTORS], offset[BATCH_VECTORS];
    vu32 colors[BATCH_VECTORS];    /* texels, and then the result of each later stage */
    vu32 points[3][BATCH_VECTORS]; /* what the earlier points of a supersampled batch came to */
};

struct shader_memory {
    struct batch batch;
    uint32_t kind_count;
    struct kind {
        const struct sim_material *material;
        uint32_t flags, tint;
    } kinds[MAX_KINDS];
    struct tile_planes *run_planes[SIM_MAX_RUNS], *sorted_planes[SIM_MAX_RUNS];
    struct sim_run sorted_runs[SIM_MAX_RUNS];
    uint32_t sides[MAX_PLANES + 1]; /* for those below, until they are set up */
    struct tile_planes planes[MAX_PLANES + LANES];
};

/* Fills memory->run_planes, setting up those that are new to the tile. */
void sim_find_planes(struct sim_tile *tile, struct shader_memory *memory,
                     const struct sim_run *runs, uint32_t count) PER_SET(sim_find_planes);

/* Whether anything in such a batch varies from pixel to pixel. */
INLINE bool needs_w(const struct sim_material *material, uint32_t flags)
{
    uint32_t fog = TSP_FOG_CTRL(material->tsp);
    return ISP_TEXTURE(material->isp) || flags & PLANES_BASE_VARIES || fog == SIM_FOG_TABLE ||
           fog == SIM_FOG_TABLE_2;
}

void sim_begin_batches(struct batch *batch, struct sim_tile *tile) PER_SET(sim_begin_batches);

/* Takes at least the first run, which must not be unusual, and returns how many it took. */
uint32_t sim_fill_batch(struct batch *batch, const struct sim_run *runs,
                        struct tile_planes *const *planes, uint32_t count) PER_SET(sim_fill_batch);

/* The same for runs that are one to one, which leaves `colors` ready to blend. It may take none. */
uint32_t sim_copy_batch(struct batch *batch, const struct sim_run *runs,
                        struct tile_planes *const *planes, uint32_t count) PER_SET(sim_copy_batch);

/* These two are false if a value is out of the range in which they are exact. */
bool sim_divide_w(struct batch *batch) PER_SET(sim_divide_w);
bool sim_divide_uv(struct batch *batch) PER_SET(sim_divide_uv);

/* Without `with_alpha`, alpha is left 0. */
void sim_divide_color(const struct batch *batch, uint32_t group, bool with_alpha, vu32 *colors)
    PER_SET(sim_divide_color);

/* Finds the taps, and goes on through the next two. */
void sim_sample_batch(struct batch *batch) PER_SET(sim_sample_batch);
void sim_fetch_texels(struct batch *batch) PER_SET(sim_fetch_texels);
void sim_light_bumps(struct batch *batch) PER_SET(sim_light_bumps);

void sim_combine_colors(struct batch *batch) PER_SET(sim_combine_colors);
void sim_blend_into_tile(struct batch *batch, uint32_t flags) PER_SET(sim_blend_into_tile);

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

#endif
