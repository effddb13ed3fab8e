/* Textures that are written where they lie: render targets and streaming maps. */
#include "texture/internal.h"

#include <dc/video.h>

#include <stdlib.h>

static dctex_result check_linear(const dctex_texture *texture, const struct shape *shape)
{
    if (texture->target != DCTEX_TARGET_2D || texture->ctx->palette == texture)
        return REFUSE(texture->ctx, DCTEX_ERROR_STATE,
                      "only a 2D texture other than the palette can be written in place");
    if (shape->format != DCTEX_FORMAT_RGB565 || shape->ready_made)
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT,
                      "only a texture uploaded as rows of RGB565 can be written in place");
    return DCTEX_OK;
}

dctex_result dct_check_target_shape(const dctex_texture *texture, const struct shape *shape)
{
    TRY(check_linear(texture, shape));
    if (vid_mode->pm != PM_RGB565 && vid_mode->pm != PM_RGB555)
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT,
                      "KOS renders to textures only in a 16-bit video mode");
    if (shape->width > vid_mode->width || shape->height > vid_mode->height)
        return REFUSE(texture->ctx, DCTEX_ERROR_SIZE,
                      "the target is %" PRIu32 "x%" PRIu32
                      ", but KOS draws nothing beyond the screen's %dx%d",
                      shape->width, shape->height, vid_mode->width, vid_mode->height);
    return DCTEX_OK;
}

static dctex_result become_target(dctex_texture *texture, struct slice *slice)
{
    TRY(dct_check_target_shape(texture, &texture->shape));
    TRY(dct_make_resident(slice));
    free(slice->host.bytes);
    slice->host = (struct host_store){ 0 };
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
    dct_read_area(slice->store, shape, 0, (struct area){ 0, 0, shape->width, shape->height }, false,
                  NULL, slice->host.bytes);
    texture->is_target = false;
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

bool dctex_texture_is_render_target(const dctex_texture *texture)
{
    return texture && texture->is_target;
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
    return DCTEX_OK;
}

dctex_result dctex_texture_map_streaming(dctex_texture *texture, void **texels, uint32_t *stride)
{
    TRY(dct_enter_texture(texture));
    if (!texels || !stride)
        return REFUSE(texture->ctx, DCTEX_ERROR_ARGUMENT, "a pointer for the results is null");
    struct slice *slice;
    TRY(dct_find_slice(texture, 0, &slice));
    TRY(check_linear(texture, &texture->shape));
    if (texture->is_target)
        return REFUSE(texture->ctx, DCTEX_ERROR_STATE, "a render target cannot be mapped");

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
