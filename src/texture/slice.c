#include "texture/slice.h"

#include "texture/error.h"
#include "texture/fill.h"
#include "texture/listener.h"
#include "texture/store.h"

#include <stdlib.h>

uint32_t dct_next_version(void)
{
    /* Shared by all contexts, so that a version can serve as a key on its own. */
    static uint32_t last;
    return ++last;
}

dctex_result dct_find_slice(const dctex_texture *texture, uint32_t index, struct slice **slice)
{
    if (!texture->slices)
        return REFUSE(texture->ctx, DCTEX_ERROR_STATE, "the texture has no texels yet");
    if (index >= texture->shape.slice_count)
        return REFUSE(texture->ctx, DCTEX_ERROR_SIZE,
                      "the texture's last slice is %" PRIu32 ", not %" PRIu32,
                      texture->shape.slice_count - 1, index);
    *slice = &texture->slices[index];
    return DCTEX_OK;
}

bool dct_wants_store(const dctex_texture *texture, const struct shape *shape)
{
    return shape->format != DCTEX_FORMAT_RG8 && texture->ctx->palette != texture;
}

void dct_free_slices(struct slice *slices, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        free(slices[i].host.bytes);
    free(slices);
}

void dct_drop_bake(dctex_context *ctx, struct bake **link)
{
    struct bake *bake = *link;
    *link = bake->next;
    dct_store_release(ctx, bake->store);
    free(bake);
}

void dct_drop_bakes(struct slice *slice, const struct store *only)
{
    for (struct bake **link = &slice->bakes; *link;) {
        if (!only || (*link)->store == only)
            dct_drop_bake(slice->texture->ctx, link);
        else
            link = &(*link)->next;
    }
}

void dct_enqueue(struct slice *slice)
{
    if (!slice->queued)
        TAILQ_INSERT_TAIL(&slice->texture->ctx->queue, slice, queue_link);
    slice->texture->palette_only = false;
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

void dct_drop_store(struct slice *slice)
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
        dct_drop_store(slice);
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
        dct_drop_store(&texture->slices[i]);
    }
}

void dct_install(struct slice *slice, struct store *store)
{
    struct store *old = slice->store;
    dequeue(slice, store);
    slice->texture->palette_only = false;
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

struct store *dct_use_store(struct slice *slice)
{
    struct store *store = slice->store;
    if (store->mapped)
        dct_repeat_edges(store, &slice->texture->shape);
    store->mapped = false;
    slice->texture->sampled = true;
    dct_store_use(slice->texture->ctx, store);
    return store;
}
