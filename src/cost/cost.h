/*
 * What a render gave the chip to do, counted exactly, and an estimate of how long a console would
 * take over it. The estimate leaves out the CPU, misses of the texture cache and the display's
 * share of the memory, so it runs low. Nothing here changes a picture or the virtual clock.
 */
#ifndef COST_COST_H
#define COST_COST_H

#include "pvr_sim/observe.h"
#include "support/phrase.h"

#define COST_CLOCKS_PER_MS 100000U

/* Ways to draw that were measured to take at least twice as long for each pixel. */
enum cost_cliff {
    COST_NO_CLIFF,
    COST_WIDE_PALETTE,    /* ARGB8888 entries */
    COST_FILTERED_YUV,    /* bilinear */
    COST_FILTERED_LINEAR, /* bilinear, and not twiddled */
    COST_MINIFIED,        /* four texels or more from pixel to pixel, without mipmaps */
};

#define COST_CLIFF_COUNT (COST_MINIFIED + 1)

/* Zeroed, it is nothing. */
struct cost {
    uint64_t clocks; /* the estimate; the rest is exact */
    uint64_t primitives[SIM_LIST_COUNT];
    uint64_t shaded[SIM_LIST_COUNT];         /* pixels; the background's count as opaque */
    uint64_t cliff_pixels[COST_CLIFF_COUNT]; /* the same pixels */
    uint64_t visits, visible; /* primitives, once for each tile: all, and those shaded */
    uint64_t runs;
    uint64_t sorted_layers; /* summed over the tiles */
    uint32_t deepest_sort;  /* the most in one tile */
};

/* The same by draw and by tile. The shader and the depth unit overlap, so draws sum to more. */
struct cost_detail {
    uint64_t *draw_clocks; /* the caller's, with room for each draw of the scene; or NULL */
    uint32_t tile_clocks[SIM_GRID_HEIGHT][SIM_GRID_WIDTH];
};

/* Straight after the render that was observed. It adds to `detail`, which may be NULL. */
struct cost cost_of_render(const pvrsim_device *device, const struct sim_observation *observation,
                           struct cost_detail *detail);

void cost_add(struct cost *total, const struct cost *part);
uint64_t cost_shaded_pixels(const struct cost *cost);

struct cost_rate {
    float clocks;       /* for each pixel; 1 at best */
    float minification; /* texels from one pixel to the next, on average; 0 if untextured */
    enum cost_cliff cliff;
};

/* Of a draw of the device's scene. */
struct cost_rate cost_rate_of(const pvrsim_device *device, uint32_t index);

/* Such as "its palette is ARGB8888"; "" for none. */
const char *cost_cliff_name(enum cost_cliff cliff);

struct cost_range {
    double low, estimate, high;
};

/* Always show all three. */
struct cost_range cost_render_ms(uint64_t clocks);

/* "about 12.3 ms (10.5 to 22.1)". Say COST_CAVEAT once beside it. */
struct phrase cost_describe(uint64_t clocks);

#define COST_CAVEAT "The estimate is of the chip alone, without the CPU, and is usually low."

#endif
