/*
 * Textures decoded into plain rows, for the vector kernels. Paletted ones keep their indices, so a
 * change of palette costs nothing. An entry lasts until the VRAM under it changes.
 */
#ifndef PVR_SIM_CORE_TEXTURE_CACHE_H
#define PVR_SIM_CORE_TEXTURE_CACHE_H

#include "pvr_sim/kernels/frame.h"

#define SIM_CACHE_BUCKETS 16384U

struct sim_texture_cache {
    struct sim_cached_texture *buckets[SIM_CACHE_BUCKETS];
    struct sim_cached_texture *newest, *oldest; /* by last use */
    size_t bytes;
    uint64_t render;
    uint64_t page_synced_in[SIM_PAGE_COUNT]; /* the render */
};

/*
 * Sets `decoded` in the materials. Those that get no room or memory are left to read VRAM. It looks
 * for changes under each texture, unless all of VRAM has just been `synced`.
 */
void sim_texture_cache_fill(struct sim_texture_cache *cache, pvrsim_device *device,
                            struct sim_frame *frame, bool synced);
void sim_texture_cache_free(struct sim_texture_cache *cache);

#endif
