#include "texture/target.h"

#include "texture/error.h"
#include "texture/evict.h"
#include "texture/fill.h"
#include "texture/host_texels.h"
#include "texture/listener.h"
#include "texture/readback.h"
#include "texture/residency.h"
#include "texture/shape.h"
#include "texture/slice.h"
#include "texture/store.h"
#include "texture/timeline.h"

#include <dc/video.h>

static dctex_result check_in_place(const dctex_texture *texture)
{
    if (texture->target != DCTEX_TARGET_2D || texture->ctx->palette == texture)
        return REFUSE(texture->ctx, DCTEX_ERROR_STATE,
                      "only a 2D texture other than the palette can be written in place");
    return DCTEX_OK;
}

dctex_result dct_check_target_shape(const dctex_texture *texture, const struct shape *shape)
{
    TRY(check_in_place(texture));
    if (dct_has_indices(shape) || shape->format == DCTEX_FORMAT_BUMP)
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT, "a target holds colours, and this is %s",
                      dct_format_name(shape->format));
    if (shape->ready_made && texture->is_target)
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT,
                      "ready-made data can become a target, but cannot be loaded into one");
    if (vid_mode->pm != PM_RGB565 && vid_mode->pm != PM_RGB555)
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT,
                      "KOS renders to textures only in a 16-bit video mode");
    if (shape->width > vid_mode->width || shape->height > vid_mode->height)
        return REFUSE(texture->ctx, DCTEX_ERROR_SIZE,
                      "the target is %" PRIu32 "x%" PRIu32
                      ", but KOS draws nothing beyond the screen's %dx%d",
                      shape->width, shape->height, vid_mode->width, vid_mode->height);
    if (!DCTEX_SIZED_TARGETS &&
        (shape->width < vid_mode->width || shape->height < vid_mode->height))
        return REFUSE(texture->ctx, DCTEX_ERROR_SIZE,
                      "a target smaller than the screen's %dx%d needs pvr_scene_begin_rtt(), "
                      "which this KOS lacks",
                      vid_mode->width, vid_mode->height);
    return DCTEX_OK;
}

/* Gives the texture another layout, in a new store. A target then lets its host store go. */
static void move_to(struct slice *slice, struct store *store, const struct shape *shape,
                    bool as_target)
{
    dct_fill_all(&(struct fill){ .slice = slice, .shape = shape, .store = store });
    if (as_target)
        dct_host_free(&slice->host);
    slice->texture->shape = *shape;
    dct_install(slice, store);
}

static dctex_result become_target(dctex_texture *texture, struct slice *slice)
{
    TRY(dct_check_target_shape(texture, &texture->shape));
    struct shape shape = dct_lay_out(texture, texture->shape, true);
    if (texture->shape.ready_made)
        shape.format = DCTEX_FORMAT_RGBA8;

    /* A mapped store has the only copy of its texels, and downloads may wait for queued ones. */
    bool stays = texture->streaming ||
                 (!texture->shape.ready_made && dct_same_layout(&shape, &texture->shape));
    if (stays || slice->queued)
        TRY(dct_make_resident(slice));
    if (!stays) {
        struct store *store;
        TRY(dct_make_room(texture->ctx, shape.vram_bytes, &store));
        move_to(slice, store, &shape, true);
    }
    dct_host_free(&slice->host);
    texture->streaming = false;
    texture->is_target = true;
    dct_notify(texture, DCTEX_REASON_FROM_SYS_RAM_TO_STORAGE);
    return DCTEX_OK;
}

static dctex_result stop_being_target(dctex_texture *texture, struct slice *slice)
{
    const struct shape *shape = &texture->shape;
    if (texture->ctx->scene_target == texture)
        return REFUSE(texture->ctx, DCTEX_ERROR_STATE, "the texture is the open scene's target");
    TRY(dct_wait_for(texture->ctx, slice->store->rendered));
    if (!dct_host_create(&slice->host, shape, NULL, false, false))
        return NO_MEMORY(texture->ctx);
    dct_read_rect(dct_store_reader(slice->store, shape), 0,
                  (struct texel_rect){ 0, 0, shape->width, shape->height }, shape->format, NULL,
                  slice->host.bytes);
    texture->is_target = false;

    struct shape plain = dct_lay_out(texture, *shape, false);
    struct store *store;
    bool moves = !dct_same_layout(&plain, shape);
    if (moves && dct_store_create(texture->ctx, plain.vram_bytes, &store) == DCTEX_OK) {
        move_to(slice, store, &plain, false);
    } else if (moves) {
        dct_drop_store(slice);
        texture->shape = plain;
    }
    dct_notify(texture, DCTEX_REASON_RESIDENT_TO_SYS_RAM_SYNC);
    return DCTEX_OK;
}

dctex_result dctex_texture_set_render_target(dctex_texture *texture, bool is_target)
{
    TRY(dct_enter_texture(texture));
    if (is_target == texture->is_target)
        return DCTEX_OK;
    struct slice *slice;
    TRY(dct_find_slice(texture, 0, &slice));
    return is_target ? become_target(texture, slice) : stop_being_target(texture, slice);
}

dctex_result dctex_texture_set_clear_color(dctex_texture *texture, uint32_t rgb)
{
    TRY(dct_enter_texture(texture));
    texture->clear_color = rgb;
    texture->has_clear_color = true;
    return DCTEX_OK;
}

dctex_result dctex_texture_set_dithering(dctex_texture *texture, bool dither)
{
    TRY(dct_enter_texture(texture));
    texture->dither = dither;
    texture->has_dither = true;
    return DCTEX_OK;
}

dctex_result dctex_texture_map_streaming(dctex_texture *texture, void **texels, uint32_t *stride)
{
    TRY(dct_enter_texture(texture));
    if (!texels || !stride)
        return REFUSE(texture->ctx, DCTEX_ERROR_ARGUMENT, "a pointer for the results is null");
    struct slice *slice;
    TRY(dct_find_slice(texture, 0, &slice));
    TRY(check_in_place(texture));
    if (texture->is_target)
        return REFUSE(texture->ctx, DCTEX_ERROR_STATE, "a render target cannot be mapped");
    if (!texture->shape.layout.linear || texture->shape.ready_made)
        return REFUSE(
            texture->ctx, DCTEX_ERROR_FORMAT,
            "only a texture uploaded as rows of RGB565, without mip levels, can be mapped");

    /* Downloads that wait for queued texels must get them before the caller writes over them. */
    if (slice->queued)
        TRY(dct_make_resident(slice));
    struct store *store;
    TRY(dct_writable_store(slice, false, &store));
    store->mapped = true;
    texture->streaming = true;
    texture->version = dct_next_version();
    dct_install(slice, store);
    *texels = store->vram;
    *stride = 2 * texture->shape.layout.pitch;
    return DCTEX_OK;
}
