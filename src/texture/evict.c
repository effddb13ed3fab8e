#include "texture/evict.h"

#include "texture/error.h"
#include "texture/listener.h"
#include "texture/slice.h"
#include "texture/store.h"
#include "texture/timeline.h"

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
    if (dct_store_is_bake(store))
        dct_drop_bakes(store->owner, store);
    else
        dct_evict_store(store);
    return true;
}

dctex_result dct_make_room(dctex_context *ctx, uint32_t bytes, struct store **store)
{
    uint32_t last_finished = ctx->scene - ctx->scene_open;
    dctex_result result = dct_store_create(ctx, bytes, store);
    bool hope = result == DCTEX_ERROR_VRAM_FULL && could_make_room(ctx, bytes);
    while (hope && result == DCTEX_ERROR_VRAM_FULL) {
        if (!evict_one(ctx)) {
            if (!dct_in_flight(ctx, last_finished))
                break;
            TRY(dct_wait_for(ctx, ctx->proved + 1));
        }
        result = dct_store_create(ctx, bytes, store);
    }
    if (result != DCTEX_ERROR_VRAM_FULL)
        return result == DCTEX_OK ? DCTEX_OK : NO_MEMORY(ctx);
    return REFUSE(ctx, DCTEX_ERROR_VRAM_FULL,
                  "video memory has no hole of %" PRIu32 " bytes beside what must stay there",
                  bytes);
}
