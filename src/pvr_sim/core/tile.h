/* The passes that fill a tile. */
#ifndef PVR_SIM_CORE_TILE_H
#define PVR_SIM_CORE_TILE_H

#include "pvr_sim/core/frame.h"
#include "pvr_sim/core/tally.h"
#include "pvr_sim/kernels/tile.h"

/* An auto-sorted list with more primitives in a tile is always sorted for each pixel. */
#define SIM_MAX_IN_ORDER 4096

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

/* Tells the tally and the probe, if there are any, that a list has come to this footprint. */
void sim_report_footprint(struct sim_tile *tile, enum sim_list list,
                          const struct sim_footprint *footprint);

static inline struct sim_footprint *sim_walk_next(struct sim_walk *walk)
{
    if (walk->next == walk->count) {
        if (!walk->remaining)
            return NULL;
        sim_walk_refill(walk);
    }
    struct sim_footprint *footprint = &walk->batch[walk->next++];
    if ((walk->tile->observed || walk->tile->probe) && !walk->again)
        sim_report_footprint(walk->tile, walk->list, footprint);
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

static inline void sim_empty_layers(struct sim_tile *tile)
{
    memset(tile->layers.counts, 0, sizeof tile->layers.counts);
}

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
    struct sim_footprint apart[SIM_FOOTPRINT_BATCH]; /* if observed: before any were joined */
};

/* Fills `copied` and `copies`. It may empty a footprint into the one before. */
void sim_find_copies(struct sim_tile *tile, struct sim_visible *visible);

/* Queues one of them as a pass of its own. Runs also end at `breaks`, which may be NULL. */
void sim_queue_visible(struct sim_tile *tile, const struct sim_visible *visible, uint32_t index,
                       const struct sim_mask *breaks);
void sim_shade_queued(struct sim_tile *tile, uint32_t flags);

#endif
