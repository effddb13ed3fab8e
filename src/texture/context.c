/* The context's life, its counters and its texture units. */
#include "texture/error.h"
#include "texture/shape.h"
#include "texture/store.h"

#include <stdlib.h>

#define ALL_BANKS 15U
#define DEFAULT_UPLOAD_BUDGET (256U * 1024)

static dctex_result complete_desc(dctex_context_desc *desc)
{
    if (desc->palette_format == DCTEX_FORMAT_NONE)
        desc->palette_format = DCTEX_FORMAT_RGBA8;
    if (desc->upload_budget == 0)
        desc->upload_budget = DEFAULT_UPLOAD_BUDGET;
    if (desc->upload_budget < TILE_BYTES)
        return REFUSE(NULL, DCTEX_ERROR_SIZE, "the upload budget is under %u bytes", TILE_BYTES);
    if (desc->palette_format != DCTEX_FORMAT_RGBA8 &&
        dct_texel_format(desc->palette_format) > TEXEL_ARGB4444)
        return REFUSE(NULL, DCTEX_ERROR_FORMAT,
                      "banks hold RGBA8, ARGB1555, RGB565 or ARGB4444, and this is %s",
                      dct_format_name(desc->palette_format));
    if (desc->reserved_banks > ALL_BANKS)
        return REFUSE(NULL, DCTEX_ERROR_ARGUMENT, "reserved_banks has a bit beyond the four banks");
    if ((uint32_t)desc->bank_overflow > DCTEX_BANK_OVERFLOW_FAIL || !RESERVED_IS_ZERO(desc))
        return REFUSE(NULL, DCTEX_ERROR_ARGUMENT,
                      "bank_overflow is unknown, or the rest not zeroed");
    return DCTEX_OK;
}

static void set_palette_format(dctex_format format)
{
    pvr_set_pal_format(format == DCTEX_FORMAT_ARGB1555   ? PVR_PAL_ARGB1555
                       : format == DCTEX_FORMAT_RGB565   ? PVR_PAL_RGB565
                       : format == DCTEX_FORMAT_ARGB4444 ? PVR_PAL_ARGB4444
                                                         : PVR_PAL_ARGB8888);
}

static dctex_result create(dctex_context_desc settings, dctex_context **made)
{
    TRY(complete_desc(&settings));
    pvr_stats_t stats; /* KOS gives none before pvr_init() */
    if (pvr_get_stats(&stats) < 0)
        return REFUSE(NULL, DCTEX_ERROR_STATE, "call pvr_init() first");

    /* Whatever was drawn before may still be reading the palette. */
    if (pvr_wait_ready() < 0 || pvr_wait_render_done() < 0)
        return REFUSE(NULL, DCTEX_ERROR_TIMEOUT, "a scene is open, or the last one did not end");
    dctex_context *ctx = calloc(1, sizeof *ctx);
    if (!ctx)
        return NO_MEMORY(NULL);
    ctx->desc = settings;
    ctx->budget_left = settings.upload_budget;
    LIST_INIT(&ctx->textures);
    LIST_INIT(&ctx->tickets);
    TAILQ_INIT(&ctx->stores);
    TAILQ_INIT(&ctx->retired);
    TAILQ_INIT(&ctx->queue);
    if (settings.reserved_banks != ALL_BANKS)
        set_palette_format(settings.palette_format);
    *made = ctx;
    return DCTEX_OK;
}

dctex_context *dctex_context_create(const dctex_context_desc *desc)
{
    dctex_context *ctx = NULL;
    dct_note_creation("context", create(desc ? *desc : (dctex_context_desc){ 0 }, &ctx));
    return ctx;
}

dctex_result dctex_context_destroy(dctex_context *ctx)
{
    if (!ctx)
        return DCTEX_OK;
    TRY(dct_enter(ctx));
    if (ctx->scene_open)
        dctex_scene_finish(ctx);
    while (!LIST_EMPTY(&ctx->tickets))
        dctex_ticket_destroy(LIST_FIRST(&ctx->tickets));

    /* A PVR that has hung reads nothing any more. */
    if (dctex_context_wait(ctx) != DCTEX_OK)
        ctx->proved = ctx->scene;
    while (!LIST_EMPTY(&ctx->textures))
        dctex_texture_destroy(LIST_FIRST(&ctx->textures));
    dct_free_retired(ctx);
    free(ctx);
    return DCTEX_OK;
}

dctex_result dctex_set_unpack_alignment(dctex_context *ctx, uint32_t alignment)
{
    TRY(dct_enter(ctx));
    if (alignment != 1 && alignment != 2 && alignment != 4 && alignment != 8)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the alignment must be 1, 2, 4 or 8");
    return DCTEX_OK;
}

static uint64_t host_bytes(const dctex_context *ctx)
{
    uint64_t total = 0;
    for (dctex_texture *each = LIST_FIRST(&ctx->textures); each; each = LIST_NEXT(each, link))
        for (uint32_t i = 0; i < each->shape.slice_count; i++)
            total += each->slices[i].host.size;
    return total;
}

uint64_t dctex_context_counter(const dctex_context *ctx, dctex_counter counter)
{
    if (!ctx || (uint32_t)counter > DCTEX_COUNTER_HOST_BYTES)
        return 0;
    return counter == DCTEX_COUNTER_HOST_BYTES ? host_bytes(ctx) : ctx->counters[counter];
}

static dctex_result set_unit(dctex_context *ctx, uint32_t unit, dctex_texture *texture)
{
    if (unit >= DCTEX_MAX_TEXTURE_UNITS)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "texture units run from 0 to %u",
                      DCTEX_MAX_TEXTURE_UNITS - 1);
    ctx->units[unit] = texture;
    return DCTEX_OK;
}

dctex_result dctex_texture_bind(dctex_texture *texture, uint32_t unit)
{
    TRY(dct_enter_texture(texture));
    TRY(set_unit(texture->ctx, unit, texture));
    texture->unit = unit;
    return DCTEX_OK;
}

dctex_result dctex_texture_unbind(dctex_texture *texture)
{
    TRY(dct_enter_texture(texture));
    if (texture->ctx->units[texture->unit] == texture)
        texture->ctx->units[texture->unit] = NULL;
    return DCTEX_OK;
}

dctex_result dctex_unbind_unit(dctex_context *ctx, uint32_t unit)
{
    TRY(dct_enter(ctx));
    return set_unit(ctx, unit, NULL);
}

dctex_texture *dctex_bound_texture(const dctex_context *ctx, uint32_t unit)
{
    return ctx && unit < DCTEX_MAX_TEXTURE_UNITS ? ctx->units[unit] : NULL;
}
