/* A texture's life, its label and its settings. */
#include "texture/error.h"
#include "texture/listener.h"
#include "texture/shape.h"
#include "texture/slice.h"
#include "texture/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PALETTE_LABEL "Palettes"

/* Shared by all contexts, so that an id can serve as a key on its own. */
static uint32_t last_id;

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
    dct_note_creation("texture", create(ctx, target, &texture));
    return texture;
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

/* After a change of the settings that decide the layout. */
static void lay_out_again(dctex_texture *texture)
{
    if (!texture->slices || texture->shape.ready_made || texture->is_target)
        return;
    struct shape shape = dct_lay_out(texture, texture->shape, false);
    if (!dct_same_layout(&shape, &texture->shape))
        dct_drop_all_stores(texture);
    texture->shape = shape;
}

dctex_result dctex_texture_set_mipmaps(dctex_texture *texture, bool mipmaps)
{
    TRY(dct_enter_texture(texture));
    texture->mipmaps = mipmaps;
    lay_out_again(texture);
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
    lay_out_again(texture);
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
