/* One thread's tile: the ISP's and TSP's buffers, and the passes that fill them. */
#ifndef PVR_SIM_CORE_TILE_H
#define PVR_SIM_CORE_TILE_H

#include "pvr_sim/core/kernels.h"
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
    int32_t nearest[SIM_TILE_PIXELS]; /* no fragment that the pixel was given is nearer */
    uint32_t latest_tag;              /* and none has a higher tag */
    uint32_t capacity;
    struct sim_layer *items;
    struct sim_layer peeled; /* punch-through counts from the other end */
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
    ARRAY(struct sim_draw_result) draw_results;
    uint32_t background_pixels;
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

    void *shader_memory;
    uint32_t shader_slot_count;   /* zeroed for each region */
    ARRAY(uint16_t) shader_slots; /* for each side of each primitive, with any contents */
};

struct sim_tile *sim_tile_create(const struct sim_kernels *kernels);
void sim_tile_destroy(struct sim_tile *tile);

/* Reserves all that rendering will need. False if memory runs out. */
bool sim_tile_prepare(struct sim_tile *tile, const struct sim_frame *frame, bool observed);

void sim_tile_load(struct sim_tile *tile, const struct sim_carry *carry);
void sim_tile_save(const struct sim_tile *tile, struct sim_carry *carry);

/* Leaves the picture in tile->primary. The floating-point mode must be SIM_ROUND_TOWARD_ZERO. */
void sim_tile_render(struct sim_tile *tile, const struct sim_region *region);

/* As after a write-out. */
void sim_tile_swap_buffers(struct sim_tile *tile);

/* Goes through a list, a footprint at a time. */
struct sim_walk {
    struct sim_tile *tile;
    enum sim_list list;
    const uint32_t *primitives;
    uint32_t remaining, next, count;
    bool again; /* these were seen before, so observers are not told */
    struct sim_footprint batch[SIM_FOOTPRINT_BATCH];
};

void sim_walk_begin(struct sim_walk *walk, struct sim_tile *tile, enum sim_list list);
void sim_walk_refill(struct sim_walk *walk);
void sim_walk_report(struct sim_walk *walk, const struct sim_footprint *footprint);

static inline struct sim_footprint *sim_walk_next(struct sim_walk *walk)
{
    if (walk->next == walk->count) {
        if (!walk->remaining)
            return NULL;
        sim_walk_refill(walk);
    }
    struct sim_footprint *footprint = &walk->batch[walk->next++];
    if (walk->tile->observed || walk->tile->probe)
        sim_walk_report(walk, footprint);
    return footprint;
}

/* By the primitive's own compare mode, writing depth unless it forbids that. */
static inline void sim_test_depth_as_asked(struct sim_tile *tile, struct sim_footprint *footprint,
                                           uint32_t writes)
{
    tile->kernels->test_depth(tile, footprint, ISP_DEPTH_MODE(footprint->isp),
                              writes | (ISP_Z_WRITE_DISABLE(footprint->isp) ? 0 : SIM_WRITE_DEPTH));
}

/* Sets tile->in_volume from a modifier list and tile->depth. */
void sim_apply_volumes(struct sim_tile *tile, enum sim_list list, bool again);

/* Each has a file. Punch-through adds the pixels that it takes to `won`. */
void sim_render_presorted(struct sim_tile *tile);
void sim_render_punch_through(struct sim_tile *tile, struct sim_mask *won);
void sim_render_autosorted(struct sim_tile *tile);

/* runs.c */
struct sim_pass {
    const uint32_t *owners;
    const struct sim_mask *present; /* the pixels that shape the runs */
    const struct sim_mask *drawn;   /* those of them that are shaded */
    const struct sim_mask *in_volume;
    bool volumes_split;
    uint32_t flags;
};

void sim_shade_pass(struct sim_tile *tile, const struct sim_pass *pass);

/* What is left of a walk's batch after the depth test, in order. */
struct sim_visible {
    uint32_t count;
    uint32_t copied; /* a bit for each that has a copy */
    struct sim_footprint *footprints[SIM_FOOTPRINT_BATCH];
    struct sim_copy copies[SIM_FOOTPRINT_BATCH];
};

/* Fills `copied` and `copies`. It may empty a footprint into the one before. */
void sim_find_copies(struct sim_tile *tile, struct sim_visible *visible);

/* Queues one of them as a pass of its own. Runs also end at `breaks`, which may be NULL. */
void sim_queue_visible(struct sim_tile *tile, const struct sim_visible *visible, uint32_t index,
                       const struct sim_mask *breaks);
void sim_shade_queued(struct sim_tile *tile, uint32_t flags);

#endif
