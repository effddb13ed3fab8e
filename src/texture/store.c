#include "texture/store.h"

#include <kos/dbglog.h>
#include <kos/version.h>
#include <pvrsim/annotate.h>

#include <stdio.h>
#include <stdlib.h>

#if KOS_VERSION_MAJOR == 2 && KOS_VERSION_MINOR < 3
extern int dbglog_level; /* which its header does not declare */
#endif

static void free_store(dctex_context *ctx, struct store *store)
{
    ctx->counters[DCTEX_COUNTER_VRAM_BYTES] -= store->bytes;
    pvr_mem_free(store->vram);
    free(store);
}

void dct_store_release(dctex_context *ctx, struct store *store)
{
    if (!store)
        return;
    if (store->owner)
        TAILQ_REMOVE(&ctx->stores, store, link);
    store->owner = NULL;
    if (dct_in_flight(ctx, store->used))
        TAILQ_INSERT_TAIL(&ctx->retired, store, link);
    else
        free_store(ctx, store);
}

void dct_free_retired(dctex_context *ctx)
{
    for (struct store *store = TAILQ_FIRST(&ctx->retired), *next; store; store = next) {
        next = TAILQ_NEXT(store, link);
        if (!dct_in_flight(ctx, store->used)) {
            TAILQ_REMOVE(&ctx->retired, store, link);
            free_store(ctx, store);
        }
    }
}

bool dct_store_is_bake(const struct store *store)
{
    return store != store->owner->store && store != store->owner->incoming;
}

void dct_store_label(const struct store *store)
{
    const dctex_texture *texture = store->owner->texture;
    if (!texture->label[0]) {
        pvrsim_label(store->vram, NULL);
        return;
    }
    char slice[16] = "";
    if (texture->shape.slice_count > 1)
        snprintf(slice, sizeof slice, " [%d]", (int)(store->owner - texture->slices));
    char label[sizeof texture->label + 32];
    snprintf(label, sizeof label, "%s%s%s", texture->label, slice,
             dct_store_is_bake(store) ? " (bake)" : "");
    pvrsim_label(store->vram, label);
}

void dct_store_adopt(struct store *store, struct slice *owner)
{
    dctex_context *ctx = owner->texture->ctx;
    if (store->owner)
        TAILQ_REMOVE(&ctx->stores, store, link);
    store->owner = owner;
    TAILQ_INSERT_TAIL(&ctx->stores, store, link);
    if (owner->texture->label[0])
        dct_store_label(store);
}

void dct_store_use(dctex_context *ctx, struct store *store)
{
    if (ctx->scene_open)
        store->used = ctx->scene;
    TAILQ_REMOVE(&ctx->stores, store, link);
    TAILQ_INSERT_TAIL(&ctx->stores, store, link);
}

/* KOS logs each failure as a corrupt heap, which over a serial cable takes longer than a frame. */
static pvr_ptr_t allocate_quietly(uint32_t bytes)
{
    int level = dbglog_level;
    if (level >= DBG_ERROR)
        dbglog_set_level(DBG_CRITICAL);
    pvrsim_next_alloc_may_fail();
    pvr_ptr_t vram = pvr_mem_malloc(bytes);
    dbglog_set_level(level);
    return vram;
}

dctex_result dct_store_create(dctex_context *ctx, uint32_t bytes, struct store **store)
{
    if (pvr_mem_available() < bytes + BLOCK_OVERHEAD)
        return DCTEX_ERROR_VRAM_FULL;
    struct store *made = calloc(1, sizeof *made);
    if (!made)
        return DCTEX_ERROR_HOST_MEMORY;
    made->vram = allocate_quietly(bytes);
    if (!made->vram) {
        free(made);
        return DCTEX_ERROR_VRAM_FULL;
    }
    made->bytes = bytes;
    ctx->counters[DCTEX_COUNTER_VRAM_BYTES] += bytes;
    *store = made;
    return DCTEX_OK;
}
