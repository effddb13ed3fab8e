/*
 * The work on pixels, behind one table. reference/ fills it in plain C that follows the hardware
 * rules line by line; vector/ fills it once for each instruction set, with the same results.
 */
#ifndef PVR_SIM_KERNELS_KERNELS_H
#define PVR_SIM_KERNELS_KERNELS_H

#include "pvr_sim/kernels/frame.h"

struct sim_layer;
struct sim_layers;
struct sim_tile;

/* A tile's pixels as bits: bit i of row j is column i. */
struct sim_mask {
    uint32_t rows[SIM_TILE];
};

static inline bool sim_mask_is_empty(const struct sim_mask *mask)
{
    uint32_t any = 0;
    for (uint32_t row = 0; row < SIM_TILE; row++)
        any |= mask->rows[row];
    return !any;
}

/* The depth at column i and row j is (start + i * per_column + j * per_row) * 2^exponent. */
struct sim_depth_plane {
    int32_t per_column, per_row, start, exponent;
};

/* What one primitive covers of one tile. */
struct sim_footprint {
    struct sim_mask covered; /* only from first_row up to end_row */
    struct sim_depth_plane depth;
    uint32_t first_row, end_row;
    uint32_t columns; /* those covered in any row */
    uint32_t primitive, isp;
    bool culled;
};

static inline bool sim_footprint_is_valid(const struct sim_footprint *footprint)
{
    return footprint->first_row <= footprint->end_row && footprint->end_row <= SIM_TILE;
}

#define SIM_FOOTPRINT_BATCH 16U

/* Pixels of one row that are shaded together. Their planes are stepped from column `origin`. */
struct sim_run {
    uint32_t side; /* see sim_frame_material() */
    uint8_t row, column, length, origin;
};

static inline bool sim_run_is_valid(const struct sim_run *run)
{
    return run->row < SIM_TILE && run->origin <= run->column && run->length &&
           run->column + run->length <= SIM_TILE;
}

/* Takes the leftmost run out of a row's bits, of which some are set and none above the 32nd. */
static inline struct sim_run sim_take_run(uint64_t *bits, uint32_t side, uint32_t row)
{
    /* The carry runs through the lowest string of ones, and stops just past it. */
    uint64_t carried = *bits + (*bits & -*bits);
    uint8_t column = (uint8_t)__builtin_ctzll(*bits);
    *bits &= carried;
    return (struct sim_run){ .side = side,
                             .row = (uint8_t)row,
                             .column = column,
                             .length = (uint8_t)(__builtin_ctzll(carried) - column),
                             .origin = column };
}

/* How a footprint is shaded that shows a texel in each pixel, with no wrapping. */
struct sim_copy {
    const struct sim_material *material;
    uint32_t tint;
    int32_t first_texel; /* among the decoded ones, at the tile's first pixel */
};

enum sim_depth_write {
    SIM_WRITE_DEPTH = 1,
    SIM_WRITE_OWNER = 2,
    SIM_WRITE_FOOTPRINT = 4, /* take the pixels that fail out of it */
};

enum sim_pass_flag {
    SIM_PASS_ALPHA_TEST = 1, /* and set tile->passed */
    SIM_PASS_DISJOINT = 2,   /* no two runs share a pixel, so any order will do */
};

struct sim_kernels {
    const char *name;

    bool fast; /* false for the reference, which gets no texture cache and no shortcuts */

    /* A culled primitive covers nothing. */
    void (*cover)(struct sim_tile *tile, const uint32_t *primitives, uint32_t count,
                  struct sim_footprint *footprints);

    /* `writes` is a set of sim_depth_write. */
    void (*test_depth)(struct sim_tile *tile, struct sim_footprint *footprint,
                       enum sim_depth_mode mode, uint32_t writes);

    /*
     * Sorts into tile->layers the fragments that are in front of what their pixels hold. False if a
     * pixel had no room, so that it lost its nearest.
     */
    bool (*insert)(struct sim_tile *tile, const struct sim_footprint *footprint);

    /* Puts in layers->peeled each of these pixels' fragment that has `nearer` others in front. */
    void (*peel)(struct sim_layers *layers, uint32_t nearer, const struct sim_mask *pixels);

    /* Makes a layer's fragments these pixels' own. */
    void (*take_layer)(struct sim_tile *tile, const struct sim_layer *layer,
                       const struct sim_mask *pixels);

    /* Pixels that differ from the one on their left. The word before `values` must be readable. */
    void (*find_changes)(const uint32_t values[SIM_TILE_PIXELS], struct sim_mask *changes);
    void (*find_above)(const uint32_t values[SIM_TILE_PIXELS], uint32_t limit,
                       struct sim_mask *above);

    /* Up to SIM_MAX_RUNS, and at least one. `flags` is a set of sim_pass_flag. */
    void (*shade)(struct sim_tile *tile, const struct sim_run *runs, uint32_t count,
                  uint32_t flags);

    /*
     * Shortcuts, which may be NULL. The first looks at up to SIM_FOOTPRINT_BATCH footprints that
     * are about to be shaded in turn, and returns a bit for each that the second can shade without
     * runs. It may empty a footprint into the one before, if that is of the same draw.
     */
    uint32_t (*find_copies)(struct sim_tile *tile, struct sim_footprint *const *footprints,
                            uint32_t count, struct sim_copy *copies);
    void (*shade_copy)(struct sim_tile *tile, const struct sim_footprint *footprint,
                       const struct sim_copy *copy);

    /* Dithers and packs rows of a tile from line `y` on. Rows are SIM_TILE words apart in both. */
    void (*pack)(const uint32_t *argb, uint32_t rows, uint32_t fb_w_ctrl, uint32_t y,
                 uint32_t *packed);

    /* Bytes of memory, aligned to 64, that `shade` wants at tile->shader_memory. */
    size_t shader_memory;
};

extern const struct sim_kernels sim_kernels_reference;

#endif
