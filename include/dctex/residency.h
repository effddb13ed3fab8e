/*
 * What is in video memory. When it runs out, the least recently used stores and bakes are evicted,
 * and the next draw rebuilds them from the host store.
 */
#ifndef DCTEX_RESIDENCY_H
#define DCTEX_RESIDENCY_H

#include <dctex/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The address for a polygon header, or NULL if there is no store now. For RG8, its latest bake. */
DCTEX_API pvr_ptr_t dctex_texture_vram_pointer(const dctex_texture *texture, uint32_t slice);

/*
 * The same, after building the store or finishing its upload. Inside a scene, the texels stay there
 * until that scene is drawn; outside, until the next call that may stall. `vram` may be NULL.
 * May stall.
 */
DCTEX_API dctex_result dctex_texture_acquire_vram(dctex_texture *texture, uint32_t slice,
                                                  pvr_ptr_t *vram);

/*
 * Like that, for a twiddled 16-bit copy of an index texture with the palette's colours applied. RG8
 * keeps its own alpha. `palette` NULL means the default, as in a draw. A bake is cached until its
 * colours or the texels change.
 */
DCTEX_API dctex_result dctex_texture_ensure_baked(dctex_texture *texture, uint32_t slice,
                                                  const dctex_texture *palette,
                                                  uint32_t palette_offset, pvr_ptr_t *vram);

/*
 * A deferred texture is streamed in: its uploads wait in a queue that dctex_scene_begin() works
 * through under the frame's budget. Meanwhile draws show its earlier texels if it has any of that
 * size in video memory, and otherwise return DCTEX_ERROR_NOT_READY.
 */
DCTEX_API dctex_result dctex_texture_set_deferred(dctex_texture *texture, bool deferred);

/* Queues the slices of any texture that are not in video memory. */
DCTEX_API dctex_result dctex_texture_prefetch(dctex_texture *texture);

/* True if video memory has every slice's latest texels, or the texture needs no store there. */
DCTEX_API bool dctex_texture_is_ready(const dctex_texture *texture);

typedef enum dctex_reason {
    DCTEX_REASON_UNKNOWN = 0,                    /* never sent */
    DCTEX_REASON_FROM_STORAGE_TO_SYS_RAM = 1,    /* the texture gained a host store */
    DCTEX_REASON_FROM_SYS_RAM_TO_STORAGE = 2,    /* it gave that up, to be a render target */
    DCTEX_REASON_GAINED_RESIDENCY = 3,           /* a slice gained a VRAM store */
    DCTEX_REASON_LOST_RESIDENCY = 4,             /* it lost that, or its place in the queue */
    DCTEX_REASON_POOL_TEXTURE_SLOT_CHANGED = 5,  /* its store has a new address */
    DCTEX_REASON_RESIDENT_TO_SYS_RAM_SYNC = 6,   /* a target's texels were copied back */
    DCTEX_REASON_METADATA_CACHE_OUT_OF_DATE = 7, /* never sent */
    DCTEX_REASON_EXCEPTION_THROWN = 8,           /* streaming a slice in failed */
    DCTEX_REASON_FSAA_SETTING_ALTERED = 9,       /* never sent */
    DCTEX_REASON_READY_FOR_RENDERING = 10,       /* a slice's store has its latest texels */
    DCTEX_REASON_DELETED = 11,
} dctex_reason;

/* Later releases may add members at the end. */
typedef struct dctex_event {
    dctex_texture *texture;
    dctex_reason reason;
    uint32_t slice;
    dctex_result error; /* with DCTEX_REASON_EXCEPTION_THROWN */
} dctex_event;

/*
 * Either function may be NULL. They run in the middle of other calls, so they may use getters and
 * remove listeners; whatever else would change something returns DCTEX_ERROR_STATE.
 */
typedef struct dctex_listener {
    void (*texture_changed)(void *user, const dctex_event *event);
    bool (*should_stay_loaded)(void *user, const dctex_texture *texture); /* true bars eviction */
    void *user;
    uintptr_t reserved[2];
} dctex_listener;

/* Listeners are called in the order they were added. Removal finds one by its three members. */
DCTEX_API dctex_result dctex_texture_add_listener(dctex_texture *texture,
                                                  const dctex_listener *listener);
DCTEX_API dctex_result dctex_texture_remove_listener(dctex_texture *texture,
                                                     const dctex_listener *listener);

#ifdef __cplusplus
}
#endif

#endif
