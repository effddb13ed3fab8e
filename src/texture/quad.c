/* Quads: where their corners go, and sending them. */
#include "texture/error.h"
#include "texture/material.h"
#include "texture/scene.h"

#include <math.h>
#include <string.h>

/* Each default depth is this much nearer than the last: well above the depth unit's rounding. */
#define DEPTH_STEP (1 + 1.0F / 1024)

#define WHITE 0xFFFFFFFFU
#define HEADER_BYTES_USED 16U /* KOS may leave the rest as it finds it */

/* A quad before it is turned: its edges in pixels and in texture coordinates. */
struct edges {
    float x[2], y[2], u[2], v[2];
};

/* What one call has sent so far. */
struct sender {
    pvr_poly_hdr_t header;
    bool has_header;
};

/* One axis of a quad. */
struct quad_axis {
    float at, length;    /* in pixels */
    float first, texels; /* of the source */
    float size, padded;  /* of the texture */
    bool flip, turned;
};

/* Fills in the defaults. False if the span has no meaning. */
static bool complete_span(struct quad_axis *span, bool wraps)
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

static bool is_texel_for_pixel(const struct quad_axis *span)
{
    return !span->turned && span->length == span->texels && span->at == floorf(span->at) &&
           span->first == floorf(span->first);
}

/* Gives the pixel coordinates of both ends, then their texture coordinates. */
static void place_span(struct quad_axis span, bool filtered, bool edges_repeat, float ends[2],
                       float coordinates[2])
{
    /*
     * The chip's divide comes out slightly low, so a pixel centre on a texel's border may read
     * either side. Whole pixels show the same texels and keep the centres half a texel clear.
     */
    if (!filtered && !span.turned && span.length == span.texels && span.first == floorf(span.first))
        span.at = ceilf(span.at - 0.5F);
    float last = span.first + span.texels;
    if (filtered && !edges_repeat && span.size < span.padded && last > span.size - 0.5F)
        last = span.size - 0.5F;
    ends[0] = span.at;
    ends[1] = span.at + span.length;
    coordinates[span.flip] = span.first / span.padded;
    coordinates[!span.flip] = last / span.padded;
}

static bool is_filtered(const dctex_texture *texture, const struct quad_axis *across,
                        const struct quad_axis *down)
{
    /* Filtering would change nothing here, but for the same error of the divide. */
    if (is_texel_for_pixel(across) && is_texel_for_pixel(down))
        return false;
    bool shrinks = across->length < across->texels || down->length < down->texels;
    return (shrinks ? texture->min_filter : texture->mag_filter) == DCTEX_FILTER_LINEAR;
}

static dctex_result place_textured(dctex_context *ctx, const dctex_quad *quad, pvr_list_t list,
                                   pvr_poly_cxt_t *poly, struct edges *edges)
{
    dctex_material material = { .texture = quad->texture,
                                .list = quad->list,
                                .palette = quad->palette,
                                .palette_offset = quad->palette_offset,
                                .slice = quad->slice,
                                .unit = quad->unit };
    struct slice *slice;
    TRY(dct_find_drawn_slice(ctx, &material, &slice));
    const dctex_texture *texture = slice->texture;
    if (texture->shape.format == DCTEX_FORMAT_BUMP)
        return REFUSE(ctx, DCTEX_ERROR_FORMAT, "a bump map needs a light: use a polygon context");

    struct quad_axis across = { quad->x,
                                quad->width,
                                quad->source.x,
                                quad->source.width,
                                (float)texture->shape.width,
                                (float)dctex_texture_padded_width(texture),
                                quad->flip_x,
                                quad->angle != 0 };
    struct quad_axis down = { quad->y,
                              quad->height,
                              quad->source.y,
                              quad->source.height,
                              (float)texture->shape.height,
                              (float)dctex_texture_padded_height(texture),
                              quad->flip_y,
                              quad->angle != 0 };
    bool wraps = texture->wrap != DCTEX_WRAP_CLAMP;
    if (!complete_span(&across, wraps) || !complete_span(&down, wraps))
        return REFUSE(
            ctx, DCTEX_ERROR_SIZE,
            "the quad's size is negative or not finite, or its source leaves the texture");

    struct sampled sampled;
    TRY(dct_sample(slice, &material, &sampled));
    bool filtered = is_filtered(texture, &across, &down);
    place_span(across, filtered, sampled.store->edges_repeat, edges->x, edges->u);
    place_span(down, filtered, sampled.store->edges_repeat, edges->y, edges->v);
    dct_fill_context(poly, texture, list, &sampled, filtered);
    return DCTEX_OK;
}

static dctex_result place_solid(dctex_context *ctx, const dctex_quad *quad, pvr_list_t list,
                                pvr_poly_cxt_t *poly, struct edges *edges)
{
    TRY(dct_check_drawing(ctx, quad->list));
    *edges = (struct edges){ .x = { quad->x, quad->x + quad->width },
                             .y = { quad->y, quad->y + quad->height } };
    if (!isfinite(edges->x[1] + edges->y[1]) || quad->width < 0 || quad->height < 0)
        return REFUSE(ctx, DCTEX_ERROR_SIZE, "the quad's size is negative or not finite");
    if (!quad->solid && (quad->width == 0 || quad->height == 0))
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the quad has neither a texture nor a size");
    pvr_poly_cxt_col(poly, list);
    return DCTEX_OK;
}

/* Zero means both "translucent" and "not given", so only the other two can disagree. */
static dctex_result choose_list(dctex_context *ctx, const dctex_quad *quad, pvr_list_t *list)
{
    int open = dct_open_list();
    *list = open == LIST_UNKNOWN ? dct_pvr_list(quad->list) : (pvr_list_t)open;
    if (*list == PVR_LIST_OP_MOD || *list == PVR_LIST_TR_MOD)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "the open list is for modifier volumes");
    if ((quad->list == DCTEX_LIST_OPAQUE || quad->list == DCTEX_LIST_PUNCH_THROUGH) &&
        *list != dct_pvr_list(quad->list))
        return REFUSE(ctx, DCTEX_ERROR_STATE, "the quad names the %s list, but another is open",
                      quad->list == DCTEX_LIST_OPAQUE ? "opaque" : "punch-through");
    if (quad->additive && *list != PVR_LIST_TR_POLY)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "an additive quad belongs in the translucent list");
    return DCTEX_OK;
}

static void turn(pvr_vertex_t corners[4], const dctex_quad *quad)
{
    float sine = sinf(quad->angle), cosine = cosf(quad->angle);
    float pivot_x = (corners[0].x + corners[3].x) / 2 + quad->pivot_x;
    float pivot_y = (corners[0].y + corners[3].y) / 2 + quad->pivot_y;
    for (uint32_t i = 0; i < 4; i++) {
        float x = corners[i].x - pivot_x, y = corners[i].y - pivot_y;
        corners[i].x = pivot_x + x * cosine - y * sine;
        corners[i].y = pivot_y + x * sine + y * cosine;
    }
}

static dctex_result send_quad(dctex_context *ctx, const dctex_quad *quad, pvr_poly_cxt_t *poly,
                              const struct edges *edges, struct sender *sender)
{
    uint32_t color = quad->tinted || quad->tint ? quad->tint : WHITE;
    /* Multiplying by white would darken every channel by one. */
    poly->txr.env = color == WHITE ? PVR_TXRENV_REPLACE : PVR_TXRENV_MODULATEALPHA;
    poly->gen.culling = PVR_CULLING_NONE;
    poly->depth.comparison = PVR_DEPTHCMP_GEQUAL;
    if (quad->additive)
        poly->blend.dst = PVR_BLEND_ONE;

    struct {
        pvr_poly_hdr_t header;
        pvr_vertex_t corners[4];
    } packets;
    pvr_poly_compile(&packets.header, poly);
    float z = quad->z > 0 ? quad->z : ctx->next_depth;
    for (uint32_t i = 0; i < 4; i++)
        packets.corners[i] = (pvr_vertex_t){ .flags = i < 3 ? PVR_CMD_VERTEX : PVR_CMD_VERTEX_EOL,
                                             .x = edges->x[i & 1],
                                             .y = edges->y[i >> 1],
                                             .z = z,
                                             .u = edges->u[i & 1],
                                             .v = edges->v[i >> 1],
                                             .argb = color };
    if (quad->angle != 0)
        turn(packets.corners, quad);

    bool shared =
        sender->has_header && !memcmp(&sender->header, &packets.header, HEADER_BYTES_USED);
    if ((shared ? pvr_prim(packets.corners, sizeof packets.corners)
                : pvr_prim(&packets, sizeof packets)) < 0)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "no list is open: call pvr_list_begin() first");
    *sender = (struct sender){ packets.header, true };
    if (z * DEPTH_STEP > ctx->next_depth)
        ctx->next_depth = z * DEPTH_STEP;
    return DCTEX_OK;
}

static dctex_result draw_quad(dctex_context *ctx, const dctex_quad *quad, struct sender *sender)
{
    if (!quad || !RESERVED_IS_ZERO(quad))
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the quad is null or not zeroed");
    if (!isfinite(quad->z) || quad->z < 0)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the depth is 1/w, and must be positive");
    if (!isfinite(quad->angle + quad->pivot_x + quad->pivot_y))
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the angle or the pivot is not finite");
    pvr_list_t list;
    TRY(choose_list(ctx, quad, &list));

    bool solid = quad->solid || (!quad->texture && (quad->tint || quad->tinted) &&
                                 !dctex_bound_texture(ctx, quad->unit));
    pvr_poly_cxt_t poly;
    struct edges edges;
    TRY((solid ? place_solid : place_textured)(ctx, quad, list, &poly, &edges));
    return send_quad(ctx, quad, &poly, &edges, sender);
}

dctex_result dctex_draw_quads(dctex_context *ctx, const dctex_quad *quads, size_t count)
{
    TRY(dct_enter(ctx));
    struct sender sender = { .has_header = false };
    for (size_t i = 0; i < count; i++)
        TRY(draw_quad(ctx, quads ? &quads[i] : NULL, &sender));
    return DCTEX_OK;
}

dctex_result dctex_draw_quad(dctex_context *ctx, const dctex_quad *quad)
{
    return dctex_draw_quads(ctx, quad, 1);
}
