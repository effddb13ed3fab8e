/* Which slices have a VRAM store, and the queue that streams them in. */
#include "texture/internal.h"

void dct_enqueue(struct slice *slice)
{
    if (!slice->queued)
        TAILQ_INSERT_TAIL(&slice->texture->ctx->queue, slice, queue_link);
    slice->queued = true;
    slice->progress = 0;
}

/* Releases the incoming store, unless it is `kept`. */
static void dequeue(struct slice *slice, const struct store *kept)
{
    dctex_context *ctx = slice->texture->ctx;
    if (slice->queued)
        TAILQ_REMOVE(&ctx->queue, slice, queue_link);
    if (slice->incoming != kept)
        dct_store_release(ctx, slice->incoming);
    slice->queued = false;
    slice->incoming = NULL;
    slice->progress = 0;
}

/* Takes the slice out of video memory and of the queue, but for its bakes. */
static void drop_store(struct slice *slice)
{
    if (!slice->store && !slice->queued)
        return;
    dequeue(slice, NULL);
    dct_store_release(slice->texture->ctx, slice->store);
    slice->store = NULL;
    dct_notify_slice(slice, DCTEX_REASON_LOST_RESIDENCY, DCTEX_OK);
}

void dct_evict_store(struct store *store)
{
    struct slice *slice = store->owner;
    if (store != slice->store || !slice->queued) {
        drop_store(slice);
        return;
    }
    /* The upload that was to replace it goes on. */
    dct_store_release(slice->texture->ctx, store);
    slice->store = NULL;
    dct_notify_slice(slice, DCTEX_REASON_LOST_RESIDENCY, DCTEX_OK);
}

void dct_drop_all_stores(dctex_texture *texture)
{
    texture->streaming = false;
    for (uint32_t i = 0; i < texture->shape.slice_count; i++) {
        dct_drop_bakes(&texture->slices[i], NULL);
        drop_store(&texture->slices[i]);
    }
}

dctex_result dct_writable_store(struct slice *slice, bool rather_wait, struct store **store)
{
    dctex_context *ctx = slice->texture->ctx;
    uint32_t bytes = slice->texture->shape.vram_bytes;
    struct store *own = slice->store;
    if (!own || dct_is_open_scene(ctx, own->used))
        return dct_store_create(ctx, bytes, true, store);
    if (dct_in_flight(ctx, own->used) && !rather_wait &&
        dct_store_create(ctx, bytes, false, store) == DCTEX_OK)
        return DCTEX_OK;
    *store = own;
    return dct_wait_for(ctx, own->used);
}

void dct_install(struct slice *slice, struct store *store)
{
    struct store *old = slice->store;
    dequeue(slice, store);
    slice->store = store;
    dct_store_adopt(store, slice);
    if (old != store) {
        dctex_reason reason =
            old ? DCTEX_REASON_POOL_TEXTURE_SLOT_CHANGED : DCTEX_REASON_GAINED_RESIDENCY;
        dct_store_release(slice->texture->ctx, old);
        dct_notify_slice(slice, reason, DCTEX_OK);
    }
    if (!store->mapped)
        dct_notify_slice(slice, DCTEX_REASON_READY_FOR_RENDERING, DCTEX_OK);
}

/* Takes what it writes off `budget`, and installs the store once it is full. */
static dctex_result continue_upload(struct slice *slice, uint32_t *budget)
{
    if (!slice->incoming) {
        struct store *store;
        TRY(dct_store_create(slice->texture->ctx, slice->texture->shape.vram_bytes, true, &store));
        slice->incoming = store;
        dct_store_adopt(store, slice);
    }
    struct upload upload = dct_slice_upload(slice, slice->incoming);
    uint32_t written = dct_upload_some(&upload, slice->progress, *budget);
    *budget -= written;
    slice->progress += written;
    if (slice->progress == upload.shape->vram_bytes)
        dct_install(slice, slice->incoming);
    return DCTEX_OK;
}

dctex_result dct_make_resident(struct slice *slice)
{
    uint32_t unlimited = UINT32_MAX;
    return slice->store && !slice->queued ? DCTEX_OK : continue_upload(slice, &unlimited);
}

void dct_work_queue(dctex_context *ctx)
{
    while (!TAILQ_EMPTY(&ctx->queue) && ctx->budget_left >= TILE_BYTES) {
        struct slice *slice = TAILQ_FIRST(&ctx->queue);
        dctex_result result = continue_upload(slice, &ctx->budget_left);
        if (result != DCTEX_OK) {
            dct_notify_slice(slice, DCTEX_REASON_EXCEPTION_THROWN, result);
            drop_store(slice);
        }
    }
}

struct store *dct_use_store(struct slice *slice)
{
    struct store *store = slice->store;
    if (store->mapped)
        dct_repeat_edges(store, &slice->texture->shape);
    store->mapped = false;
    dct_store_use(slice->texture->ctx, store);
    return store;
}

pvr_ptr_t dctex_texture_vram_pointer(const dctex_texture *texture, uint32_t slice)
{
    if (!texture || slice >= texture->shape.slice_count || !texture->slices[slice].store)
        return NULL;
    return (uint8_t *)texture->slices[slice].store->vram - texture->shape.codebook_gap;
}

dctex_result dctex_texture_acquire_vram(dctex_texture *texture, uint32_t slice, pvr_ptr_t *vram)
{
    TRY(dct_enter_texture(texture));
    struct slice *found;
    TRY(dct_find_slice(texture, slice, &found));
    if (!dct_wants_store(texture, &texture->shape))
        return REFUSE(texture->ctx, DCTEX_ERROR_NOT_RESIDENT,
                      "neither RG8 nor the palette texture has a VRAM store");
    TRY(dct_make_resident(found));
    dct_use_store(found);
    if (vram)
        *vram = dctex_texture_vram_pointer(texture, slice);
    return DCTEX_OK;
}

dctex_result dctex_texture_set_deferred(dctex_texture *texture, bool deferred)
{
    TRY(dct_enter_texture(texture));
    texture->deferred = deferred;
    return DCTEX_OK;
}

dctex_result dctex_texture_prefetch(dctex_texture *texture)
{
    TRY(dct_enter_texture(texture));
    struct slice *slices;
    TRY(dct_find_slice(texture, 0, &slices));
    if (dct_wants_store(texture, &texture->shape))
        for (uint32_t i = 0; i < texture->shape.slice_count; i++)
            if (!slices[i].store && !slices[i].queued)
                dct_enqueue(&slices[i]);
    return DCTEX_OK;
}

bool dctex_texture_is_ready(const dctex_texture *texture)
{
    if (!texture || !texture->slices)
        return false;
    if (dct_wants_store(texture, &texture->shape))
        for (uint32_t i = 0; i < texture->shape.slice_count; i++)
            if (!texture->slices[i].store || texture->slices[i].queued)
                return false;
    return true;
}
