/* One thread's tile: the ISP's and TSP's buffers. */
#ifndef PVR_SIM_KERNELS_TILE_H
#define PVR_SIM_KERNELS_TILE_H

#include "pvr_sim/kernels/kernels.h"
#include "pvr_sim/kernels/paths.h"
#include "pvr_sim/preview.h"

/* Vectors may overhang a buffer by this many words. */
#define SIM_OVERHANG 16U
#define SIM_MAX_RUNS (2 * SIM_TILE_PIXELS)

/* Looks on while the reference kernels render. */
struct sim_probe {
    /* Before the depth test. Unlike the kernels' own, a culled footprint has its pixels. */
    void (*covered)(struct sim_probe *probe, const struct sim_tile *tile, enum sim_list list,
                    const struct sim_footprint *footprint);
    void (*shaded)(struct sim_probe *probe, const struct sim_tile *tile, uint32_t pixel,
                   uint32_t primitive, const struct sim_sample *sample, bool passed);
};

struct sim_layer {
    int32_t depths[SIM_TILE_PIXELS];
    uint32_t owners[SIM_TILE_PIXELS];
    uint32_t padding[16]; /* keeps a pixel's layers out of one another's cache sets */
};

/* Each pixel's fragments in front of what it holds, from the farthest to the nearest. */
struct sim_layers {
    _Alignas(64) uint32_t counts[SIM_TILE_PIXELS];
    struct sim_layer peeled; /* punch-through counts from the other end */
    uint32_t capacity;
    struct sim_layer *items;
};

struct sim_tile {
    _Alignas(64) uint32_t colors[2][SIM_TILE_PIXELS + SIM_OVERHANG];
    int32_t depth[SIM_TILE_PIXELS];
    uint32_t owners[SIM_TILE_PIXELS]; /* the primitive whose tag the pixel holds */
    struct sim_layers layers;
    struct sim_mask in_volume, passed;

    const struct sim_frame *frame;
    const struct sim_region *region;
    const struct sim_kernels *kernels;
    uint32_t *primary, *secondary;

    struct sim_probe *probe;
    struct sim_tally *tally; /* filled only if `observed` */
    bool observed;
    bool watch_offsets, shaded_offset; /* for the hidden light of later frames */

    bool ordered; /* shade runs in the span sorter's order, and keep the next two */
    uint32_t bump_light;
    bool alpha_stuck;
    bool shaded_any;

    uint32_t run_count;
    struct sim_run runs[SIM_MAX_RUNS];
    ARRAY(uint64_t) sort_keys;
    ARRAY(uint32_t) sorted;
    ARRAY(struct sim_footprint) footprints; /* of an auto-sorted list that may be in order */

    void *shader_memory;
    /* The sides that are set up there are numbered on from one region to the next. */
    uint32_t first_number, planes_count; /* the second is zeroed for each region */
    ARRAY(uint32_t) side_numbers;        /* the latest that each was given, or 0 */

    uint64_t paths[SIM_PATH_COUNT];
};

static inline uint32_t sim_tag_of(const struct sim_tile *tile, uint32_t primitive)
{
    return sim_frame_primitive(tile->frame, primitive)->tag;
}

#endif
