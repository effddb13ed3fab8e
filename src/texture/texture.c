/* A texture's life, its label and sampler state, and the facts that it can be asked. */
#include "texture/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PALETTE_LABEL "Palettes"

/* Shared by all contexts, so that either can serve as a key on its own. */
static uint32_t last_id, last_version;

uint32_t dct_next_version(void)
{
    return ++last_version;
}

static dctex_result create(dctex_context *ctx, dctex_target target, dctex_texture **made)
{
    TRY(dct_enter(ctx));
    if ((uint32_t)target > DCTEX_TARGET_3D)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the target is not a dctex_target");
    dctex_texture *texture = malloc(sizeof *texture);
    if (!texture)
        return NO_MEMORY(ctx);
    *texture = (dctex_texture){
        .ctx = ctx,
        .id = ++last_id,
        .target = target,
        .narrow_format = TEXEL_ARGB4444,
        .swizzle = { DCTEX_SWIZZLE_RED, DCTEX_SWIZZLE_GREEN, DCTEX_SWIZZLE_BLUE,
                     DCTEX_SWIZZLE_ALPHA },
    };
    LIST_INSERT_HEAD(&ctx->textures, texture, link);
    *made = texture;
    return DCTEX_OK;
}

dctex_texture *dctex_texture_create(dctex_context *ctx, dctex_target target)
{
    dctex_texture *texture = NULL;
    create(ctx, target, &texture);
    return texture;
}

void dct_free_slices(struct slice *slices, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        free(slices[i].host.bytes);
    free(slices);
}

dctex_result dctex_texture_destroy(dctex_texture *texture)
{
    if (!texture)
        return DCTEX_OK;
    dctex_context *ctx = texture->ctx;
    TRY(dct_enter(ctx));
    dct_notify(texture, DCTEX_REASON_DELETED);
    while (texture->subscriptions)
        dct_unsubscribe(texture, texture->subscriptions);
    dct_drop_all_stores(texture);

    for (uint32_t unit = 0; unit < DCTEX_MAX_TEXTURE_UNITS; unit++)
        if (ctx->units[unit] == texture)
            ctx->units[unit] = NULL;
    if (ctx->palette == texture)
        ctx->palette = NULL;
    if (ctx->scene_target == texture)
        ctx->scene_target = NULL;
    LIST_REMOVE(texture, link);
    dct_free_slices(texture->slices, texture->shape.slice_count);
    free((void *)texture->own_palette.texels);
    free(texture);
    return DCTEX_OK;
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

static void label_stores(const struct slice *slice)
{
    if (slice->store)
        dct_store_label(slice->store);
    if (slice->incoming)
        dct_store_label(slice->incoming);
    for (const struct bake *bake = slice->bakes; bake; bake = bake->next)
        dct_store_label(bake->store);
}

dctex_result dctex_texture_set_label(dctex_texture *texture, const char *label)
{
    TRY(dct_enter_texture(texture));
    dctex_context *ctx = texture->ctx;
    char copy[sizeof texture->label];
    snprintf(copy, sizeof copy, "%s", label ? label : "");
    if (!strcmp(copy, PALETTE_LABEL))
        TRY(dctex_context_set_palette(ctx, texture));
    else if (ctx->palette == texture && !strcmp(texture->label, PALETTE_LABEL))
        ctx->palette = NULL;
    strcpy(texture->label, copy);
    for (uint32_t i = 0; i < texture->shape.slice_count; i++)
        label_stores(&texture->slices[i]);
    return DCTEX_OK;
}

dctex_result dctex_texture_set_store_format(dctex_texture *texture, dctex_format format)
{
    TRY(dct_enter_texture(texture));
    enum texel_format narrow = dct_texel_format(format);
    if (narrow > TEXEL_ARGB4444)
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT,
                      "texels narrow to ARGB4444, ARGB1555 or RGB565, and this is %s",
                      dct_format_name(format));
    if (narrow == texture->narrow_format)
        return DCTEX_OK;
    texture->narrow_format = narrow;
    if (dct_texel_format(texture->shape.format) == TEXEL_RESERVED) {
        dct_drop_all_stores(texture);
        texture->shape.layout.format = narrow;
    }
    for (uint32_t i = 0; i < texture->shape.slice_count; i++)
        dct_drop_bakes(&texture->slices[i], NULL);
    return DCTEX_OK;
}

static dctex_result check_filter(const dctex_texture *texture, dctex_filter filter)
{
    TRY(dct_enter_texture(texture));
    if ((uint32_t)filter > DCTEX_FILTER_LINEAR)
        return REFUSE(texture->ctx, DCTEX_ERROR_ARGUMENT, "the filter is not a dctex_filter");
    return DCTEX_OK;
}

dctex_result dctex_texture_set_min_filter(dctex_texture *texture, dctex_filter filter)
{
    TRY(check_filter(texture, filter));
    texture->min_filter = filter;
    return DCTEX_OK;
}

dctex_result dctex_texture_set_mag_filter(dctex_texture *texture, dctex_filter filter)
{
    TRY(check_filter(texture, filter));
    texture->mag_filter = filter;
    return DCTEX_OK;
}

dctex_result dctex_texture_set_wrap(dctex_texture *texture, dctex_wrap wrap)
{
    TRY(dct_enter_texture(texture));
    if ((uint32_t)wrap > DCTEX_WRAP_MIRROR)
        return REFUSE(texture->ctx, DCTEX_ERROR_ARGUMENT, "the mode is not a dctex_wrap");
    texture->wrap = wrap;
    return DCTEX_OK;
}

dctex_result dctex_texture_set_swizzle(dctex_texture *texture, dctex_swizzle r, dctex_swizzle g,
                                       dctex_swizzle b, dctex_swizzle a)
{
    TRY(dct_enter_texture(texture));
    const dctex_swizzle channels[4] = { r, g, b, a };
    for (size_t i = 0; i < 4; i++)
        if ((uint32_t)channels[i] > DCTEX_SWIZZLE_ONE)
            return REFUSE(texture->ctx, DCTEX_ERROR_ARGUMENT, "a channel is not a dctex_swizzle");
    memcpy(texture->swizzle, channels, sizeof channels);
    return DCTEX_OK;
}

dctex_result dctex_texture_set_max_level(dctex_texture *texture, uint32_t level)
{
    (void)level;
    return dct_enter_texture(texture);
}

const char *dctex_texture_label(const dctex_texture *texture)
{
    return texture ? texture->label : "";
}

const dctex_swizzle *dctex_texture_swizzle(const dctex_texture *texture)
{
    return texture ? texture->swizzle : NULL;
}

dctex_filter dctex_texture_min_filter(const dctex_texture *texture)
{
    return texture ? texture->min_filter : DCTEX_FILTER_NEAREST;
}

dctex_filter dctex_texture_mag_filter(const dctex_texture *texture)
{
    return texture ? texture->mag_filter : DCTEX_FILTER_NEAREST;
}

dctex_wrap dctex_texture_wrap_s(const dctex_texture *texture)
{
    return texture ? texture->wrap : DCTEX_WRAP_CLAMP;
}

dctex_wrap dctex_texture_wrap_t(const dctex_texture *texture)
{
    return dctex_texture_wrap_s(texture);
}

uint32_t dctex_texture_id(const dctex_texture *texture)
{
    return texture ? texture->id : 0;
}

uint32_t dctex_texture_content_version(const dctex_texture *texture)
{
    return texture ? texture->version : 0;
}

dctex_target dctex_texture_target(const dctex_texture *texture)
{
    return texture ? texture->target : DCTEX_TARGET_2D;
}

uint32_t dctex_texture_width(const dctex_texture *texture)
{
    return texture ? texture->shape.width : 0;
}

uint32_t dctex_texture_height(const dctex_texture *texture)
{
    return texture ? texture->shape.height : 0;
}

uint32_t dctex_texture_slices(const dctex_texture *texture)
{
    return texture ? texture->shape.slice_count : 0;
}

uint32_t dctex_texture_levels(const dctex_texture *texture)
{
    return dctex_texture_slices(texture) ? texel_level_count(&texture->shape.layout) : 0;
}

dctex_format dctex_texture_upload_format(const dctex_texture *texture)
{
    return texture ? texture->shape.format : DCTEX_FORMAT_NONE;
}

dctex_format dctex_texture_format(const dctex_texture *texture)
{
    return texture && !texture->shape.ready_made ? texture->shape.format : DCTEX_FORMAT_NONE;
}

uint32_t dctex_texture_stride_bytes(const dctex_texture *texture)
{
    return dctex_texture_width(texture) * dctex_bytes_per_pixel(dctex_texture_format(texture));
}

bool dctex_texture_is_indexed(const dctex_texture *texture)
{
    return texture && dct_has_indices(&texture->shape) && dct_wants_store(texture, &texture->shape);
}

bool dctex_texture_needs_palette_bake(const dctex_texture *texture)
{
    return dctex_texture_upload_format(texture) == DCTEX_FORMAT_RG8;
}

bool dctex_texture_is_palette(const dctex_texture *texture)
{
    return texture && texture->ctx->palette == texture;
}

uint32_t dctex_texture_vram_format(const dctex_texture *texture)
{
    return dctex_texture_slices(texture) ? dct_format_word(&texture->shape.layout) : 0;
}

uint32_t dctex_texture_padded_width(const dctex_texture *texture)
{
    return dctex_texture_slices(texture) ? 1U << texture->shape.layout.log2_width : 0;
}

uint32_t dctex_texture_padded_height(const dctex_texture *texture)
{
    return dctex_texture_slices(texture) ? 1U << texture->shape.layout.log2_height : 0;
}

float dctex_texture_u_scale(const dctex_texture *texture)
{
    uint32_t padded = dctex_texture_padded_width(texture);
    return padded ? (float)texture->shape.width / (float)padded : 0;
}

float dctex_texture_v_scale(const dctex_texture *texture)
{
    uint32_t padded = dctex_texture_padded_height(texture);
    return padded ? (float)texture->shape.height / (float)padded : 0;
}
