/* Each call gets all the memory it needs before it changes anything. */
#include "texture/image.h"

#include "texture/error.h"
#include "texture/evict.h"
#include "texture/fill.h"
#include "texture/host_texels.h"
#include "texture/listener.h"
#include "texture/residency.h"
#include "texture/shape.h"
#include "texture/slice.h"
#include "texture/store.h"
#include "texture/target.h"
#include "texture/timeline.h"

#include <stdlib.h>

static dctex_result check_level(const dctex_texture *texture, uint32_t level)
{
    TRY(dct_enter_texture(texture));
    if (level >= TEXEL_MAX_LEVELS)
        return REFUSE(texture->ctx, DCTEX_ERROR_SIZE, "no texture has a level %" PRIu32, level);
    return DCTEX_OK;
}

static bool may_pack(const dctex_texture *texture)
{
    return !texture->dynamic && texture->ctx->palette != texture;
}

/* ---- New slices ---- */

dctex_result dct_check_replaceable(const dctex_texture *texture, const struct shape *shape)
{
    if (texture->immutable)
        return REFUSE(texture->ctx, DCTEX_ERROR_STATE, "the texture's storage is immutable");
    if (texture->ctx->scene_target == texture)
        return REFUSE(texture->ctx, DCTEX_ERROR_STATE, "the texture is the open scene's target");
    return texture->is_target ? dct_check_target_shape(texture, shape) : DCTEX_OK;
}

/* They wait in `incoming`, where nothing can evict them. */
static dctex_result create_stores(dctex_context *ctx, const struct shape *shape,
                                  struct slice *slices)
{
    dctex_result result = DCTEX_OK;
    for (uint32_t i = 0; i < shape->slice_count && result == DCTEX_OK; i++)
        result = dct_make_room(ctx, shape->vram_bytes, &slices[i].incoming);
    if (result != DCTEX_OK)
        for (uint32_t i = 0; i < shape->slice_count; i++)
            dct_store_release(ctx, slices[i].incoming);
    return result;
}

static void fill_new_store(struct slice *slice)
{
    struct fill fill = dct_slice_fill(slice, slice->incoming);
    dct_fill_all(&fill);
    if (slice->texture->is_target)
        dct_host_free(&slice->host);
    dct_install(slice, slice->incoming);
}

dctex_result dct_replace_slices(dctex_texture *texture, const struct shape *shape,
                                struct slice *slices, bool upload)
{
    upload = upload && dct_uploads_early(texture, shape);
    bool now = texture->is_target || (upload && !texture->deferred);
    dctex_result result = dct_finish_downloads(texture);
    if (result == DCTEX_OK && now)
        result = create_stores(texture->ctx, shape, slices);
    if (result != DCTEX_OK) {
        dct_free_slices(slices, shape->slice_count);
        return result;
    }

    bool first = !texture->slices;
    dct_drop_all_stores(texture);
    dct_free_slices(texture->slices, texture->shape.slice_count);
    free((void *)texture->own_palette.texels);
    texture->own_palette.texels = NULL;
    texture->shape = *shape;
    texture->slices = slices;
    texture->version = dct_next_version();
    for (uint32_t i = 0; i < shape->slice_count; i++)
        slices[i].texture = texture;
    if (first)
        dct_notify(texture, DCTEX_REASON_FROM_STORAGE_TO_SYS_RAM);
    for (uint32_t i = 0; i < shape->slice_count; i++) {
        if (now)
            fill_new_store(&slices[i]);
        else if (upload)
            dct_enqueue(&slices[i]);
    }
    return DCTEX_OK;
}

static dctex_result replace_with_rows(dctex_texture *texture, const struct shape *shape, bool bgr,
                                      const uint8_t *data)
{
    struct slice *slices = calloc(shape->slice_count, sizeof *slices);
    if (!slices)
        return NO_MEMORY(texture->ctx);
    size_t slice_bytes = dct_row_bytes(shape) * shape->height;
    for (uint32_t i = 0; i < shape->slice_count; i++) {
        if (!dct_host_create(&slices[i].host, shape, data ? data + i * slice_bytes : NULL, bgr,
                             may_pack(texture))) {
            dct_free_slices(slices, i);
            return NO_MEMORY(texture->ctx);
        }
    }
    return dct_replace_slices(texture, shape, slices, data != NULL);
}

/* ---- Changes to a slice ---- */

static bool is_whole(const struct shape *shape, struct texel_rect area)
{
    return area.width == shape->width && area.height == shape->height;
}

/* Gives NULL if nothing is to be written to video memory now. */
static dctex_result begin_change(struct slice *slice, struct texel_rect area, struct store **store)
{
    const dctex_texture *texture = slice->texture;
    const struct shape *shape = &texture->shape;
    *store = NULL;
    if (texture->deferred || !dct_uploads_early(texture, shape))
        return DCTEX_OK;
    /* Another block has to be filled whole, which for a small change costs more than the wait. */
    bool small = 4 * area.width * area.height < shape->width * shape->height;
    return dct_writable_store(slice, small, store);
}

static void finish_change(struct slice *slice, struct texel_rect area, struct store *store)
{
    dctex_texture *texture = slice->texture;
    bool rest_is_current = store == slice->store && !slice->queued && !texture->streaming;
    texture->version = dct_next_version();
    texture->streaming = false;
    slice->index_limit = 0;
    dct_drop_bakes(slice, NULL);
    if (!store) {
        if (dct_uploads_early(texture, &texture->shape))
            dct_enqueue(slice);
        return;
    }
    struct fill fill = dct_slice_fill(slice, store);
    if (rest_is_current && !is_whole(&texture->shape, area))
        dct_fill_area(&fill, area);
    else
        dct_fill_all(&fill);
    dct_install(slice, store);
}

static dctex_result change_rows(struct slice *slice, struct texel_rect area, bool bgr,
                                const uint8_t *data)
{
    const dctex_texture *texture = slice->texture;
    const struct shape *shape = &texture->shape;
    bool recode = is_whole(shape, area) && dct_has_indices(shape) &&
                  (may_pack(texture) || slice->host.packed);
    struct host_texels fresh = { 0 };
    if (recode ? !dct_host_create(&fresh, shape, data, bgr, may_pack(texture))
               : slice->host.packed && !dct_host_unpack(&fresh, &slice->host, shape))
        return NO_MEMORY(texture->ctx);
    struct store *store;
    dctex_result result = begin_change(slice, area, &store);
    if (result != DCTEX_OK) {
        free(fresh.bytes);
        return result;
    }

    if (fresh.bytes) {
        free(slice->host.bytes);
        slice->host = fresh;
    }
    uint32_t unit = dctex_bytes_per_pixel(shape->format);
    for (uint32_t y = 0; !recode && y < area.height; y++)
        dct_copy_texels(slice->host.bytes + (area.y + y) * dct_row_bytes(shape) + area.x * unit,
                        data + y * area.width * unit, area.width, shape->format, bgr);
    finish_change(slice, area, store);
    return DCTEX_OK;
}

/* A slice whose host store holds rows, coded or not. */
static dctex_result find_rows(const dctex_texture *texture, uint32_t index, struct slice **slice)
{
    TRY(dct_find_slice(texture, index, slice));
    if (texture->is_target)
        return REFUSE(texture->ctx, DCTEX_ERROR_STATE, "a render target has no host store");
    if (texture->shape.ready_made)
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT, "ready-made data is not kept as rows");
    return DCTEX_OK;
}

static dctex_result check_transfer(const dctex_texture *texture, dctex_format format,
                                   const void *data)
{
    if (format != texture->shape.format)
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT, "the texture is %s, and this is %s",
                      dct_format_name(texture->shape.format), dct_format_name(format));
    if (!data)
        return REFUSE(texture->ctx, DCTEX_ERROR_ARGUMENT, "the pointer to the texels is null");
    return DCTEX_OK;
}

/* ---- The calls ---- */

dctex_result dctex_texture_image_slices(dctex_texture *texture, dctex_format format, bool bgr,
                                        uint32_t width, uint32_t height, uint32_t slices,
                                        const void *data)
{
    TRY(dct_enter_texture(texture));
    struct shape shape;
    TRY(dct_shape_of_rows(texture, format, width, height, slices, &shape));
    TRY(dct_check_replaceable(texture, &shape));

    struct texel_rect whole = { 0, 0, width, height };
    bool same_shape = slices == 1 && texture->shape.slice_count == 1 &&
                      dctex_texture_format(texture) == format && is_whole(&texture->shape, whole);
    if (same_shape && data && !texture->is_target)
        return change_rows(texture->slices, whole, bgr, data);
    return replace_with_rows(texture, &shape, bgr, data);
}

dctex_result dctex_texture_image(dctex_texture *texture, uint32_t level, dctex_format format,
                                 bool bgr, uint32_t width, uint32_t height, const void *data)
{
    TRY(check_level(texture, level));
    if (level > 0)
        return DCTEX_OK;
    return dctex_texture_image_slices(texture, format, bgr, width, height, 1, data);
}

dctex_result dctex_texture_storage(dctex_texture *texture, uint32_t levels, dctex_format format,
                                   uint32_t width, uint32_t height)
{
    TRY(dct_enter_texture(texture));
    if (levels == 0 || levels > TEXEL_MAX_LEVELS)
        return REFUSE(texture->ctx, DCTEX_ERROR_SIZE, "a texture has from 1 to %u levels",
                      TEXEL_MAX_LEVELS);
    uint32_t slices = dct_fewest_slices(texture->target);
    TRY(dctex_texture_image_slices(texture, format, false, width, height, slices, NULL));
    texture->immutable = true;
    return DCTEX_OK;
}

dctex_result dctex_texture_sub_image_slice(dctex_texture *texture, uint32_t slice, uint32_t x,
                                           uint32_t y, uint32_t width, uint32_t height,
                                           dctex_format format, bool bgr, const void *data)
{
    TRY(dct_enter_texture(texture));
    struct slice *found;
    TRY(find_rows(texture, slice, &found));
    TRY(check_transfer(texture, format, data));
    const struct shape *shape = &texture->shape;
    if (x > shape->width || width > shape->width - x || y > shape->height ||
        height > shape->height - y)
        return REFUSE(texture->ctx, DCTEX_ERROR_SIZE,
                      "%" PRIu32 "x%" PRIu32 " texels at (%" PRIu32 ", %" PRIu32
                      ") do not fit a texture of %" PRIu32 "x%" PRIu32,
                      width, height, x, y, shape->width, shape->height);
    if (width == 0 || height == 0)
        return DCTEX_OK;
    return change_rows(found, (struct texel_rect){ x, y, width, height }, bgr, data);
}

dctex_result dctex_texture_sub_image(dctex_texture *texture, uint32_t level, uint32_t x, uint32_t y,
                                     uint32_t width, uint32_t height, dctex_format format, bool bgr,
                                     const void *data)
{
    TRY(check_level(texture, level));
    if (level > 0)
        return DCTEX_OK;
    return dctex_texture_sub_image_slice(texture, 0, x, y, width, height, format, bgr, data);
}

dctex_result dctex_texture_compressed_image(dctex_texture *texture, uint32_t level, uint32_t format,
                                            uint32_t width, uint32_t height, size_t size,
                                            const void *data)
{
    return dctex_texture_compressed_sub_image(texture, level, 0, 0, width, height, format, size,
                                              data);
}

dctex_result dctex_texture_compressed_sub_image(dctex_texture *texture, uint32_t level, uint32_t x,
                                                uint32_t y, uint32_t width, uint32_t height,
                                                uint32_t format, size_t size, const void *data)
{
    (void)x, (void)y, (void)width, (void)height, (void)format, (void)size, (void)data;
    return check_level(texture, level);
}

dctex_result dctex_texture_mark_changed(dctex_texture *texture, uint32_t slice)
{
    TRY(dct_enter_texture(texture));
    struct slice *found;
    TRY(find_rows(texture, slice, &found));
    struct texel_rect whole = { 0, 0, texture->shape.width, texture->shape.height };
    struct store *store;
    TRY(begin_change(found, whole, &store));
    finish_change(found, whole, store);
    return DCTEX_OK;
}

/* Leaves `fresh` empty if the store is as it should be. */
static bool recode(struct host_texels *fresh, const struct slice *slice, bool dynamic)
{
    const struct shape *shape = &slice->texture->shape;
    if (slice->host.packed != dynamic)
        return true;
    return dynamic ? dct_host_unpack(fresh, &slice->host, shape)
                   : dct_host_create(fresh, shape, slice->host.bytes, false, true);
}

dctex_result dctex_texture_set_dynamic(dctex_texture *texture, bool dynamic)
{
    TRY(dct_enter_texture(texture));
    uint32_t count = texture->shape.slice_count;
    if (dct_has_indices(&texture->shape) && !texture->shape.ready_made) {
        struct host_texels *fresh = calloc(count, sizeof *fresh);
        bool made = fresh != NULL;
        for (uint32_t i = 0; i < count && made; i++)
            made = recode(&fresh[i], &texture->slices[i], dynamic);
        for (uint32_t i = 0; fresh && i < count; i++) {
            bool replaces = made && fresh[i].bytes;
            free(replaces ? texture->slices[i].host.bytes : fresh[i].bytes);
            if (replaces)
                texture->slices[i].host = fresh[i];
        }
        free(fresh);
        if (!made)
            return NO_MEMORY(texture->ctx);
    }
    texture->dynamic = dynamic;
    return DCTEX_OK;
}

dctex_result dctex_texture_get_image(const dctex_texture *texture, uint32_t level,
                                     dctex_format format, bool bgr, void *pixels)
{
    if (!texture)
        return IS_NULL("texture");
    struct slice *slices;
    TRY(find_rows(texture, 0, &slices));
    TRY(check_transfer(texture, format, pixels));
    if (level > 0)
        return REFUSE(texture->ctx, DCTEX_ERROR_SIZE, "the host store holds level 0 alone");
    const struct shape *shape = &texture->shape;
    uint8_t *out = pixels;
    for (uint32_t i = 0; i < shape->slice_count; i++)
        for (uint32_t y = 0; y < shape->height; y++, out += dct_row_bytes(shape))
            dct_copy_texels(out, dct_host_row(&slices[i].host, shape, y, out), shape->width, format,
                            bgr);
    return DCTEX_OK;
}
