#include "texture/residency.h"

#include "texture/error.h"
#include "texture/evict.h"
#include "texture/fill.h"
#include "texture/listener.h"
#include "texture/slice.h"
#include "texture/store.h"
#include "texture/timeline.h"

dctex_result dct_writable_store(struct slice *slice, bool rather_wait, struct store **store)
{
    dctex_context *ctx = slice->texture->ctx;
    uint32_t bytes = slice->texture->shape.vram_bytes;
    struct store *own = slice->store;
    if (!own || dct_is_open_scene(ctx, own->used))
        return dct_make_room(ctx, bytes, store);
    if (dct_in_flight(ctx, own->used) && !rather_wait &&
        dct_store_create(ctx, bytes, store) == DCTEX_OK)
        return DCTEX_OK;
    *store = own;
    return dct_wait_for(ctx, own->used);
}

/* Takes what it writes off `budget`, and installs the store once it is full. */
static dctex_result continue_upload(struct slice *slice, uint32_t *budget)
{
    if (!slice->incoming) {
        struct store *store;
        TRY(dct_make_room(slice->texture->ctx, slice->texture->shape.vram_bytes, &store));
        slice->incoming = store;
        dct_store_adopt(store, slice);
    }
    struct fill fill = dct_slice_fill(slice, slice->incoming);
    uint32_t written = dct_fill_some(&fill, slice->progress, *budget);
    *budget -= written < *budget ? written : *budget;
    slice->progress += written;
    if (slice->progress == fill.shape->vram_bytes)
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
            dct_drop_store(slice);
        }
    }
}

dctex_result dctex_texture_acquire_vram(dctex_texture *texture, uint32_t slice, pvr_ptr_t *vram)
{
    TRY(dct_enter_texture(texture));
    struct slice *found;
    TRY(dct_find_slice(texture, slice, &found));
    if (dct_wants_store(texture, &texture->shape)) {
        TRY(dct_make_resident(found));
        dct_use_store(found);
    } else if (found->bakes) {
        dct_store_use(texture->ctx, found->bakes->store);
    } else {
        return REFUSE(texture->ctx, DCTEX_ERROR_NOT_RESIDENT,
                      "neither RG8 without a bake nor the palette texture is in video memory");
    }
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
