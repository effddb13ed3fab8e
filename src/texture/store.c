/* Blocks of video memory: allocating them, evicting them, and freeing them once it is safe. */
#include "texture/internal.h"

#include <pvrsim/annotate.h>

#include <stdio.h>
#include <stdlib.h>

/* What KOS's allocator adds to each block. */
#define BLOCK_OVERHEAD 32U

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

static bool is_bake(const struct store *store)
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
    snprintf(label, sizeof label, "%s%s%s", texture->label, slice, is_bake(store) ? " (bake)" : "");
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

/* Now, or after a stall. */
static bool can_evict(const dctex_context *ctx, const struct store *store)
{
    dctex_texture *texture = store->owner->texture;
    return !dct_is_open_scene(ctx, store->used) && !texture->is_target && !texture->streaming &&
           !dct_must_stay_loaded(texture);
}

/* Keeps a request that cannot be met from emptying the cache first. */
static bool could_make_room(const dctex_context *ctx, uint32_t bytes)
{
    size_t room = pvr_mem_available();
    const struct store *store;
    for (store = TAILQ_FIRST(&ctx->retired); store; store = TAILQ_NEXT(store, link))
        if (!dct_is_open_scene(ctx, store->used))
            room += store->bytes + BLOCK_OVERHEAD;
    for (store = TAILQ_FIRST(&ctx->stores); store && room <= bytes; store = TAILQ_NEXT(store, link))
        if (can_evict(ctx, store))
            room += store->bytes + BLOCK_OVERHEAD;
    return room > bytes;
}

static bool evict_one(dctex_context *ctx)
{
    struct store *store = TAILQ_FIRST(&ctx->stores);
    while (store && (dct_in_flight(ctx, store->used) || !can_evict(ctx, store)))
        store = TAILQ_NEXT(store, link);
    if (!store)
        return false;
    ctx->counters[DCTEX_COUNTER_EVICTIONS]++;
    if (is_bake(store))
        dct_drop_bakes(store->owner, store);
    else
        dct_evict_store(store);
    return true;
}

static pvr_ptr_t try_allocation(uint32_t bytes)
{
    /* KOS logs each failure, which over a serial cable takes longer than a frame. */
    if (pvr_mem_available() < bytes + BLOCK_OVERHEAD)
        return NULL;
    pvrsim_next_alloc_may_fail();
    return pvr_mem_malloc(bytes);
}

static dctex_result make_room_and_allocate(dctex_context *ctx, uint32_t bytes, pvr_ptr_t *vram)
{
    uint32_t last_finished = ctx->scene - ctx->scene_open;
    for (bool hope = could_make_room(ctx, bytes); hope;) {
        if (!evict_one(ctx)) {
            if (!dct_in_flight(ctx, last_finished))
                break;
            TRY(dct_wait_for(ctx, ctx->proved + 1));
        }
        *vram = try_allocation(bytes);
        if (*vram)
            return DCTEX_OK;
    }
    return REFUSE(ctx, DCTEX_ERROR_VRAM_FULL,
                  "video memory has no hole of %" PRIu32 " bytes beside what must stay there",
                  bytes);
}

dctex_result dct_store_create(dctex_context *ctx, uint32_t bytes, bool evict, struct store **store)
{
    struct store *made = calloc(1, sizeof *made);
    if (!made)
        return evict ? NO_MEMORY(ctx) : DCTEX_ERROR_HOST_MEMORY;
    made->bytes = bytes;
    made->vram = try_allocation(bytes);
    if (!made->vram) {
        dctex_result result =
            evict ? make_room_and_allocate(ctx, bytes, &made->vram) : DCTEX_ERROR_VRAM_FULL;
        if (result != DCTEX_OK) {
            free(made);
            return result;
        }
    }
    ctx->counters[DCTEX_COUNTER_VRAM_BYTES] += bytes;
    *store = made;
    return DCTEX_OK;
}
