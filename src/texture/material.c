#include "texture/material.h"

#include "texture/bake.h"
#include "texture/error.h"
#include "texture/palette.h"
#include "texture/residency.h"
#include "texture/shape.h"
#include "texture/slice.h"

dctex_result dct_check_drawing(dctex_context *ctx, dctex_list list)
{
    if ((uint32_t)list > DCTEX_LIST_PUNCH_THROUGH)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the list is not a dctex_list");
    if (!ctx->scene_open)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "no scene is open: call dctex_scene_begin() first");
    return DCTEX_OK;
}

dctex_result dct_find_drawn_slice(dctex_context *ctx, const dctex_material *material,
                                  struct slice **slice)
{
    dctex_texture *texture =
        material->texture ? material->texture : dctex_bound_texture(ctx, material->unit);
    if (!texture)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "no texture is named, or bound to the unit");
    if (texture->ctx != ctx)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the texture belongs to another context");
    TRY(dct_check_drawing(ctx, material->list));
    if (texture == ctx->scene_target)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "a scene cannot sample its own target");
    if (texture == ctx->palette)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "the palette texture cannot be drawn");
    return dct_find_slice(texture, material->slice, slice);
}

static dctex_result sample_store(struct slice *slice, struct sampled *sampled)
{
    const dctex_texture *texture = slice->texture;
    if (!texture->deferred) {
        TRY(dct_make_resident(slice));
    } else if (!slice->store) {
        if (!slice->queued)
            dct_enqueue(slice);
        return REFUSE(texture->ctx, DCTEX_ERROR_NOT_READY, "the texture is being streamed in");
    }
    struct store *store = dct_use_store(slice);
    *sampled = (struct sampled){ .store = store,
                                 .base = dct_texture_address(store, &texture->shape),
                                 .format = dct_format_word(&texture->shape.layout),
                                 .mipmapped = texture->shape.layout.mipmapped };
    return DCTEX_OK;
}

static dctex_result sample_bake(struct slice *slice, const struct palette_row *row,
                                struct sampled *sampled)
{
    struct store *store;
    TRY(dct_use_bake(slice, row, &store));
    struct shape baked = dct_baked_shape(slice->texture);
    *sampled = (struct sampled){ .store = store,
                                 .base = store->vram,
                                 .format = dct_format_word(&baked.layout) };
    return DCTEX_OK;
}

dctex_result dct_sample(struct slice *slice, const dctex_material *material,
                        struct sampled *sampled)
{
    dctex_context *ctx = slice->texture->ctx;
    const struct shape *shape = &slice->texture->shape;
    if (!dct_has_indices(shape))
        return sample_store(slice, sampled);

    struct palette_row row;
    TRY(dct_find_row(slice, material->palette, material->palette_offset, &row));
    if (shape->format == DCTEX_FORMAT_RG8)
        return sample_bake(slice, &row, sampled);
    uint32_t slot;
    TRY(dct_load_bank(ctx, &row, &slot));
    if (slot == SLOT_COUNT && ctx->desc.bank_overflow == DCTEX_BANK_OVERFLOW_FAIL)
        return REFUSE(ctx, DCTEX_ERROR_NO_BANK, "other palettes of this scene have every bank");
    if (slot == SLOT_COUNT)
        return sample_bake(slice, &row, sampled);

    TRY(sample_store(slice, sampled));
    dct_use_bank(ctx, &row, slot);
    sampled->format |= row.entries == SLOT_ENTRIES ? PVR_TXRFMT_4BPP_PAL(slot)
                                                   : PVR_TXRFMT_8BPP_PAL(slot / SLOTS_PER_BANK);
    return DCTEX_OK;
}

/*
 * At the first row or column, a filter wraps round to the far end of the padding. Nothing writes
 * that in a target or a streaming map, and a target does not even own those rows.
 */
static uint32_t clamped_axes(const dctex_texture *texture)
{
    if (texture->wrap == DCTEX_WRAP_CLAMP)
        return PVR_UVCLAMP_UV;
    if (!texture->is_target && !texture->streaming)
        return PVR_UVCLAMP_NONE;
    return (texture->shape.width < dctex_texture_padded_width(texture) ? PVR_UVCLAMP_U : 0) |
           (texture->shape.height < dctex_texture_padded_height(texture) ? PVR_UVCLAMP_V : 0);
}

void dct_fill_context(pvr_poly_cxt_t *poly, const dctex_texture *texture, pvr_list_t list,
                      const struct sampled *sampled, bool filtered)
{
    pvr_poly_cxt_txr(poly, list, (int)sampled->format, (int)dctex_texture_padded_width(texture),
                     (int)dctex_texture_padded_height(texture), sampled->base,
                     filtered ? PVR_FILTER_BILINEAR : PVR_FILTER_NEAREST);
    poly->txr.mipmap = sampled->mipmapped;
    poly->txr.uv_clamp = clamped_axes(texture);
    poly->txr.uv_flip = texture->wrap == DCTEX_WRAP_MIRROR ? PVR_UVFLIP_UV : PVR_UVFLIP_NONE;
}

dctex_result dctex_poly_context(dctex_context *ctx, const dctex_material *material,
                                pvr_poly_cxt_t *poly)
{
    TRY(dct_enter(ctx));
    if (!material || !poly || !RESERVED_IS_ZERO(material))
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "a pointer is null, or the material not zeroed");
    struct slice *slice;
    TRY(dct_find_drawn_slice(ctx, material, &slice));
    struct sampled sampled;
    TRY(dct_sample(slice, material, &sampled));
    const dctex_texture *texture = slice->texture;
    dct_fill_context(poly, texture, dct_pvr_list(material->list), &sampled,
                     texture->min_filter == DCTEX_FILTER_LINEAR ||
                         texture->mag_filter == DCTEX_FILTER_LINEAR);
    return DCTEX_OK;
}
