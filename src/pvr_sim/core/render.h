/* The core: from a write to STARTRENDER to pixels in VRAM. */
#ifndef PVR_SIM_CORE_RENDER_H
#define PVR_SIM_CORE_RENDER_H

#include "pvr_sim/core/output.h"
#include "pvr_sim/core/texture_cache.h"
#include "pvr_sim/core/tile.h"

#define SIM_MAX_THREADS 64U

/* Threads, scratch memory and the texture cache, kept from one render to the next. */
struct sim_renderer {
    const struct sim_kernels *kernels;
    struct sim_workers *workers;
    uint32_t thread_count;
    struct sim_tile *tiles[SIM_MAX_THREADS];
    struct sim_frame frame;
    struct sim_texture_cache cache;
    ARRAY(struct sim_finished_tile) finished; /* one for each region, when write-out has to wait */
};

struct sim_renderer *sim_renderer_create(const struct sim_kernels *kernels);
void sim_renderer_destroy(struct sim_renderer *renderer);
pvrsim_result sim_renderer_set_threads(struct sim_renderer *renderer, uint32_t count);

pvrsim_result sim_render(pvrsim_device *device);

/* How often a path was taken, by all threads in all renders. */
uint64_t sim_path_count(const pvrsim_device *device, enum sim_path path);

/*
 * Where a region's picture goes, or NULL if nowhere. An entry that keeps Z and shades nothing
 * writes at the place of the entry before it, unless that one was written out.
 */
const struct sim_region *sim_written_region(const struct sim_tile *tile);

#endif
