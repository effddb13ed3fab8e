/* From a texture and a palette to a polygon context, and quads drawn with it. */
#include "texture/internal.h"

#include <math.h>

/* Each default depth is this much nearer than the last: well above the depth unit's rounding. */
#define DEPTH_STEP (1 + 1.0F / 1024)

/* What a header needs to know. */
struct sampled {
    struct store *store;
    pvr_ptr_t base;
    uint32_t format;
    bool mipmapped;
};

static dctex_result find_drawn_slice(dctex_context *ctx, const dctex_material *material,
                                     struct slice **slice)
{
    dctex_texture *texture =
        material->texture ? material->texture : dctex_bound_texture(ctx, material->unit);
    if (!texture)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "no texture is named, or bound to the unit");
    if (texture->ctx != ctx)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the texture belongs to another context");
    if ((uint32_t)material->list > DCTEX_LIST_PUNCH_THROUGH)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the list is not a dctex_list");
    if (!ctx->scene_open)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "no scene is open: call dctex_scene_begin() first");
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
                                 .base = (uint8_t *)store->vram - texture->shape.codebook_gap,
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

static dctex_result sample(struct slice *slice, const dctex_material *material,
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

static void fill_context(pvr_poly_cxt_t *poly, const dctex_texture *texture, dctex_list list,
                         const struct sampled *sampled, bool filtered)
{
    pvr_poly_cxt_txr(poly,
                     list == DCTEX_LIST_OPAQUE          ? PVR_LIST_OP_POLY
                     : list == DCTEX_LIST_PUNCH_THROUGH ? PVR_LIST_PT_POLY
                                                        : PVR_LIST_TR_POLY,
                     (int)sampled->format, (int)dctex_texture_padded_width(texture),
                     (int)dctex_texture_padded_height(texture), sampled->base,
                     filtered ? PVR_FILTER_BILINEAR : PVR_FILTER_NEAREST);
    poly->txr.mipmap = sampled->mipmapped;
    poly->txr.uv_clamp = texture->wrap == DCTEX_WRAP_CLAMP ? PVR_UVCLAMP_UV : PVR_UVCLAMP_NONE;
    poly->txr.uv_flip = texture->wrap == DCTEX_WRAP_MIRROR ? PVR_UVFLIP_UV : PVR_UVFLIP_NONE;
}

dctex_result dctex_poly_context(dctex_context *ctx, const dctex_material *material,
                                pvr_poly_cxt_t *poly)
{
    TRY(dct_enter(ctx));
    if (!material || !poly || !RESERVED_IS_ZERO(material))
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "a pointer is null, or the material not zeroed");
    struct slice *slice;
    TRY(find_drawn_slice(ctx, material, &slice));
    struct sampled sampled;
    TRY(sample(slice, material, &sampled));
    const dctex_texture *texture = slice->texture;
    fill_context(poly, texture, material->list, &sampled,
                 texture->min_filter == DCTEX_FILTER_LINEAR ||
                     texture->mag_filter == DCTEX_FILTER_LINEAR);
    return DCTEX_OK;
}

/* ---- Quads ---- */

/* One axis of a quad. */
struct span {
    float at, length;    /* in pixels */
    float first, texels; /* of the source */
    float size, padded;  /* of the texture */
    bool flip;
};

/* Fills in the defaults. False if the span has no meaning. */
static bool complete_span(struct span *span, bool wraps)
{
    if (span->texels == 0)
        span->texels = span->size - span->first;
    if (span->length == 0)
        span->length = span->texels;
    bool tiles = wraps && span->size == span->padded;
    return isfinite(span->at + span->length) && isfinite(span->first + span->texels) &&
           span->length > 0 && span->texels > 0 &&
           (tiles || (span->first >= 0 && span->first + span->texels <= span->size));
}

static bool is_texel_for_pixel(const struct span *span)
{
    return span->length == span->texels && span->at == floorf(span->at) &&
           span->first == floorf(span->first);
}

/* Gives the pixel coordinates of both ends, then their texture coordinates. */
static void place_span(struct span span, bool filtered, bool edges_repeat, float ends[2],
                       float coordinates[2])
{
    /*
     * The chip's divide comes out slightly low, so a pixel centre on a texel's border may read
     * either side. Whole pixels show the same texels and keep the centres half a texel clear.
     */
    if (!filtered && span.length == span.texels && span.first == floorf(span.first))
        span.at = ceilf(span.at - 0.5F);
    float last = span.first + span.texels;
    if (filtered && !edges_repeat && span.size < span.padded && last > span.size - 0.5F)
        last = span.size - 0.5F;
    ends[0] = span.at;
    ends[1] = span.at + span.length;
    coordinates[span.flip] = span.first / span.padded;
    coordinates[!span.flip] = last / span.padded;
}

static bool is_filtered(const dctex_texture *texture, const struct span *across,
                        const struct span *down)
{
    /* Filtering would change nothing here, but for the same error of the divide. */
    if (is_texel_for_pixel(across) && is_texel_for_pixel(down))
        return false;
    bool shrinks = across->length < across->texels || down->length < down->texels;
    return (shrinks ? texture->min_filter : texture->mag_filter) == DCTEX_FILTER_LINEAR;
}

static dctex_result send_quad(dctex_context *ctx, const dctex_quad *quad, pvr_poly_cxt_t *poly,
                              const float x[2], const float y[2], const float u[2],
                              const float v[2])
{
    uint32_t color = quad->tinted || quad->tint ? quad->tint : 0xFFFFFFFF;
    /* Multiplying by white would darken every channel by one. */
    poly->txr.env = color == 0xFFFFFFFF ? PVR_TXRENV_REPLACE : PVR_TXRENV_MODULATEALPHA;
    poly->gen.culling = PVR_CULLING_NONE;
    poly->depth.comparison = PVR_DEPTHCMP_GEQUAL;

    struct {
        pvr_poly_hdr_t header;
        pvr_vertex_t corners[4];
    } packets;
    pvr_poly_compile(&packets.header, poly);
    float z = quad->z > 0 ? quad->z : ctx->next_depth;
    for (uint32_t i = 0; i < 4; i++)
        packets.corners[i] = (pvr_vertex_t){ .flags = i < 3 ? PVR_CMD_VERTEX : PVR_CMD_VERTEX_EOL,
                                             .x = x[i & 1],
                                             .y = y[i >> 1],
                                             .z = z,
                                             .u = u[i & 1],
                                             .v = v[i >> 1],
                                             .argb = color };
    if (pvr_prim(&packets, sizeof packets) < 0)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "no list is open: call pvr_list_begin() first");
    if (z * DEPTH_STEP > ctx->next_depth)
        ctx->next_depth = z * DEPTH_STEP;
    return DCTEX_OK;
}

dctex_result dctex_draw_quad(dctex_context *ctx, const dctex_quad *quad)
{
    TRY(dct_enter(ctx));
    if (!quad || !RESERVED_IS_ZERO(quad))
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the quad is null or not zeroed");
    if (!isfinite(quad->z) || quad->z < 0)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the depth is 1/w, and must be positive");
    dctex_material material = { .texture = quad->texture,
                                .list = quad->list,
                                .palette = quad->palette,
                                .palette_offset = quad->palette_offset,
                                .slice = quad->slice,
                                .unit = quad->unit };
    struct slice *slice;
    TRY(find_drawn_slice(ctx, &material, &slice));
    const dctex_texture *texture = slice->texture;
    if (texture->shape.format == DCTEX_FORMAT_BUMP)
        return REFUSE(ctx, DCTEX_ERROR_FORMAT, "a bump map needs a light: use a polygon context");

    struct span across = { quad->x,
                           quad->width,
                           quad->source.x,
                           quad->source.width,
                           (float)texture->shape.width,
                           (float)dctex_texture_padded_width(texture),
                           quad->flip_x };
    struct span down = { quad->y,
                         quad->height,
                         quad->source.y,
                         quad->source.height,
                         (float)texture->shape.height,
                         (float)dctex_texture_padded_height(texture),
                         quad->flip_y };
    bool wraps = texture->wrap != DCTEX_WRAP_CLAMP;
    if (!complete_span(&across, wraps) || !complete_span(&down, wraps))
        return REFUSE(
            ctx, DCTEX_ERROR_SIZE,
            "the quad's size is negative or not finite, or its source leaves the texture");

    struct sampled sampled;
    TRY(sample(slice, &material, &sampled));
    bool filtered = is_filtered(texture, &across, &down);
    float x[2], y[2], u[2], v[2];
    place_span(across, filtered, sampled.store->edges_repeat, x, u);
    place_span(down, filtered, sampled.store->edges_repeat, y, v);
    pvr_poly_cxt_t poly;
    fill_context(&poly, texture, quad->list, &sampled, filtered);
    return send_quad(ctx, quad, &poly, x, y, u, v);
}
