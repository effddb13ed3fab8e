/*
 * Readback tickets. The PVR has no copy engine to leave the work to, so a download is a promise to
 * copy at the first moment that the texels are final: at once, when a render is known to be over,
 * or when the last slice has been streamed in.
 */
#include "texture/bake.h"
#include "texture/error.h"
#include "texture/listener.h"
#include "texture/palette.h"
#include "texture/readback.h"
#include "texture/residency.h"
#include "texture/shape.h"
#include "texture/timeline.h"

#include <stdlib.h>

struct dctex_ticket {
    dctex_context *ctx;
    LIST_ENTRY(dctex_ticket) link;
    dctex_ticket_desc desc;
    dctex_ticket_status status;
    uint8_t *data;

    /* The latest download. */
    dctex_result outcome;
    dctex_texture *awaited; /* NULL once it is copied or cancelled */
    struct subscription subscription;
    dctex_download_desc download; /* with its region filled in; its palette is in `colors` */
    uint32_t issued;              /* the latest scene to have begun then */
    uint32_t colors[BANK_ENTRIES];
};

/* ---- Copying ---- */

static struct slice *slice_of(const dctex_ticket *ticket, const dctex_texture *texture, uint32_t i)
{
    return &texture->slices[ticket->download.region.slice + i];
}

static void copy_slice(dctex_ticket *ticket, uint32_t i, const struct store *store,
                       const struct shape *shape)
{
    const dctex_region *region = &ticket->download.region;
    dct_read_rect(dct_store_reader(store, shape), ticket->download.level,
                  (struct texel_rect){ region->x, region->y, region->width, region->height },
                  ticket->desc.format, ticket->colors,
                  ticket->data + i * dctex_ticket_bytes_per_image(ticket));
}

static void settle(dctex_ticket *ticket, dctex_result outcome)
{
    if (ticket->awaited)
        dct_unsubscribe(ticket->awaited, &ticket->subscription);
    ticket->awaited = NULL;
    ticket->outcome = outcome;
    if (outcome != DCTEX_OK)
        ticket->status = DCTEX_TICKET_READY;
}

/* Copies, cancels or goes on waiting, as the texture's slices now call for. */
static void reconsider(dctex_ticket *ticket)
{
    const dctex_texture *texture = ticket->awaited;
    bool final = true;
    for (uint32_t i = 0; i < ticket->desc.depth_or_slices; i++) {
        const struct slice *slice = slice_of(ticket, texture, i);
        if (!slice->store && !slice->queued) {
            settle(ticket, DCTEX_ERROR_CANCELLED);
            return;
        }
        final = final && slice->store && (!slice->queued || ticket->download.immediate) &&
                !dct_in_flight(ticket->ctx, slice->store->rendered);
    }
    if (!final)
        return;
    for (uint32_t i = 0; i < ticket->desc.depth_or_slices; i++)
        copy_slice(ticket, i, slice_of(ticket, texture, i)->store, &texture->shape);
    settle(ticket, DCTEX_OK);
}

static void texture_changed(void *user, const dctex_event *event)
{
    dctex_ticket *ticket = user;
    if (!ticket->awaited || event->texture != ticket->awaited)
        return;
    bool in_region = event->slice - ticket->download.region.slice < ticket->desc.depth_or_slices;
    if (event->reason == DCTEX_REASON_DELETED)
        settle(ticket, DCTEX_ERROR_CANCELLED);
    else if (event->reason == DCTEX_REASON_EXCEPTION_THROWN && in_region)
        settle(ticket, event->error);
    else
        reconsider(ticket);
}

static bool should_stay_loaded(void *user, const dctex_texture *texture)
{
    (void)user, (void)texture;
    return false;
}

/* Copies out the targets whose render is over. */
static void complete_downloads(dctex_context *ctx)
{
    for (dctex_ticket *each = LIST_FIRST(&ctx->tickets); each; each = LIST_NEXT(each, link))
        if (each->awaited && each->awaited->is_target)
            reconsider(each);
}

/* ---- Life ---- */

static dctex_result complete_desc(dctex_context *ctx, dctex_ticket_desc *desc)
{
    if (desc->depth_or_slices == 0)
        desc->depth_or_slices = dct_fewest_slices(desc->target);
    if (desc->format == DCTEX_FORMAT_NONE)
        desc->format = DCTEX_FORMAT_RGBA8;
    if ((uint32_t)desc->target > DCTEX_TARGET_3D || !RESERVED_IS_ZERO(desc))
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the target is unknown, or the rest not zeroed");
    if (desc->format == DCTEX_FORMAT_R4 ||
        (desc->format != DCTEX_FORMAT_RGBA8 && dct_texel_format(desc->format) == TEXEL_RESERVED))
        return REFUSE(ctx, DCTEX_ERROR_FORMAT,
                      "a ticket holds RGBA8, R8 or one of the PVR's 16-bit formats, and this is %s",
                      dct_format_name(desc->format));
    return dct_check_size(ctx, desc->target, desc->width, desc->height, desc->depth_or_slices);
}

static dctex_result create(dctex_context *ctx, const dctex_ticket_desc *desc, dctex_ticket **made)
{
    TRY(dct_enter(ctx));
    if (!desc)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the description is null");
    dctex_ticket_desc complete = *desc;
    TRY(complete_desc(ctx, &complete));
    dctex_ticket *ticket = calloc(1, sizeof *ticket);
    if (!ticket)
        return NO_MEMORY(ctx);
    ticket->desc = complete;
    ticket->data = calloc(complete.depth_or_slices, dctex_ticket_bytes_per_image(ticket));
    if (!ticket->data) {
        free(ticket);
        return NO_MEMORY(ctx);
    }
    ticket->ctx = ctx;
    ticket->outcome = DCTEX_ERROR_STATE;
    ticket->subscription.listener = (dctex_listener){ .texture_changed = texture_changed,
                                                      .should_stay_loaded = should_stay_loaded,
                                                      .user = ticket };
    ticket->subscription.of_ticket = true;
    ctx->on_proof = complete_downloads;
    LIST_INSERT_HEAD(&ctx->tickets, ticket, link);
    *made = ticket;
    return DCTEX_OK;
}

dctex_ticket *dctex_ticket_create(dctex_context *ctx, const dctex_ticket_desc *desc)
{
    dctex_ticket *ticket = NULL;
    dct_note_creation("ticket", create(ctx, desc, &ticket));
    return ticket;
}

static dctex_result enter_ticket(const dctex_ticket *ticket)
{
    return ticket ? dct_enter(ticket->ctx) : IS_NULL("ticket");
}

dctex_result dctex_ticket_destroy(dctex_ticket *ticket)
{
    if (!ticket)
        return DCTEX_OK;
    TRY(enter_ticket(ticket));
    settle(ticket, DCTEX_ERROR_CANCELLED);
    LIST_REMOVE(ticket, link);
    free(ticket->data);
    free(ticket);
    return DCTEX_OK;
}

/* ---- Downloads ---- */

static bool complete_extent(uint32_t start, uint32_t *length, uint32_t limit, uint32_t wanted)
{
    if (*length == 0 && start < limit)
        *length = limit - start;
    return *length == wanted && start < limit && wanted <= limit - start;
}

static dctex_result complete_region(const dctex_ticket *ticket, const struct shape *shape,
                                    dctex_download_desc *download)
{
    if (download->level >= texel_level_count(&shape->layout))
        return REFUSE(ticket->ctx, DCTEX_ERROR_NOT_RESIDENT, "level %" PRIu32 " is not stored",
                      download->level);
    uint32_t width = texel_level_side(shape->width, download->level);
    uint32_t height = texel_level_side(shape->height, download->level);
    dctex_region *region = &download->region;
    const dctex_ticket_desc *desc = &ticket->desc;
    if (complete_extent(region->x, &region->width, width, desc->width) &&
        complete_extent(region->y, &region->height, height, desc->height) &&
        complete_extent(region->slice, &region->slices, shape->slice_count, desc->depth_or_slices))
        return DCTEX_OK;
    return REFUSE(ticket->ctx, DCTEX_ERROR_SIZE,
                  "the region must be the ticket's %" PRIu32 "x%" PRIu32 "x%" PRIu32
                  " and lie inside the level's %" PRIu32 "x%" PRIu32 "x%" PRIu32,
                  desc->width, desc->height, desc->depth_or_slices, width, height,
                  shape->slice_count);
}

static dctex_result check_format(const dctex_ticket *ticket, enum texel_format stored)
{
    dctex_format own = stored == TEXEL_PAL4 ? DCTEX_FORMAT_R8 : dct_public_format(stored);
    dctex_format wanted = ticket->desc.format;
    if (wanted == own || (wanted == DCTEX_FORMAT_RGBA8 && stored != TEXEL_BUMP))
        return DCTEX_OK;
    return REFUSE(ticket->ctx, DCTEX_ERROR_FORMAT, "a store of %s cannot be read as %s",
                  dct_format_name(dct_public_format(stored)), dct_format_name(wanted));
}

/* Checks that every slice can be read. `row` is filled in if the download needs colours. */
static dctex_result check_sources(const dctex_ticket *ticket, const dctex_texture *texture,
                                  const dctex_download_desc *download, bool baked,
                                  struct palette_row *row)
{
    bool needs_colors =
        baked || (dct_has_indices(&texture->shape) && ticket->desc.format == DCTEX_FORMAT_RGBA8);
    for (uint32_t i = 0; i < download->region.slices; i++) {
        struct slice *slice = &texture->slices[download->region.slice + i];
        if (needs_colors)
            TRY(dct_find_row(slice, download->palette, download->palette_offset, row));
        if (baked && !dct_find_bake(slice, row))
            return REFUSE(ticket->ctx, DCTEX_ERROR_NOT_RESIDENT,
                          "the texture has no bake with those colours: draw it, or call "
                          "dctex_texture_ensure_baked()");
        if (!baked && !slice->store && !slice->queued)
            return REFUSE(ticket->ctx, DCTEX_ERROR_NOT_RESIDENT,
                          "the texture is neither in video memory nor being streamed in");
    }
    return DCTEX_OK;
}

static dctex_result check_download(const dctex_ticket *ticket, const dctex_texture *texture,
                                   const dctex_download_desc *download)
{
    dctex_context *ctx = ticket->ctx;
    if (!texture || texture->ctx != ctx || !RESERVED_IS_ZERO(download))
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT,
                      "the texture is null or another context's, or the description not zeroed");
    if (ticket->status == DCTEX_TICKET_MAPPED)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "the ticket is mapped");
    if (texture == ctx->scene_target)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "the texture is the open scene's target");
    if (!texture->slices || texture == ctx->palette)
        return REFUSE(ctx, DCTEX_ERROR_NOT_RESIDENT, "the texture has no VRAM store");
    return DCTEX_OK;
}

dctex_result dctex_ticket_download(dctex_ticket *ticket, dctex_texture *texture,
                                   const dctex_download_desc *desc)
{
    TRY(enter_ticket(ticket));
    dctex_download_desc download = desc ? *desc : (dctex_download_desc){ 0 };
    TRY(check_download(ticket, texture, &download));
    bool baked = texture->shape.format == DCTEX_FORMAT_RG8 ||
                 (dct_has_indices(&texture->shape) &&
                  dct_texel_format(ticket->desc.format) == texture->narrow_format);
    struct shape shape = baked ? dct_baked_shape(texture) : texture->shape;
    TRY(check_format(ticket, shape.layout.format));
    TRY(complete_region(ticket, &shape, &download));
    struct palette_row row = { 0 };
    TRY(check_sources(ticket, texture, &download, baked, &row));

    settle(ticket, DCTEX_OK);
    ticket->status = DCTEX_TICKET_DOWNLOADING;
    ticket->download = download;
    ticket->issued = ticket->ctx->scene;
    if (baked) {
        for (uint32_t i = 0; i < download.region.slices; i++)
            copy_slice(ticket, i, dct_find_bake(slice_of(ticket, texture, i), &row), &shape);
        return DCTEX_OK;
    }
    if (row.texels)
        dct_row_colors(&row, ticket->colors);
    ticket->awaited = texture;
    dct_subscribe(texture, &ticket->subscription);
    reconsider(ticket);
    return DCTEX_OK;
}

bool dctex_ticket_query_is_done(dctex_ticket *ticket)
{
    if (!ticket || ticket->status != DCTEX_TICKET_DOWNLOADING)
        return ticket != NULL;
    dctex_context *ctx = ticket->ctx;
    bool accurate = ticket->download.accurate_tracking;
    if (accurate && ticket->awaited && !ctx->in_listener)
        dct_poll(ctx);
    if (ticket->awaited || (!accurate && ticket->issued == ctx->scene))
        return false;
    ticket->status = DCTEX_TICKET_READY;
    return true;
}

static dctex_result complete_download(dctex_ticket *ticket)
{
    /* Making room for one slice can take an earlier one's older store, so it may go round again. */
    for (uint32_t i = 0; ticket->awaited; i = (i + 1) % ticket->desc.depth_or_slices) {
        struct slice *slice = slice_of(ticket, ticket->awaited, i);
        if (slice->store && (!slice->queued || ticket->download.immediate))
            TRY(dct_wait_for(ticket->ctx, slice->store->rendered));
        else
            TRY(dct_make_resident(slice));
    }
    return DCTEX_OK;
}

dctex_result dctex_ticket_map(dctex_ticket *ticket, uint32_t slice, dctex_box *box)
{
    TRY(enter_ticket(ticket));
    dctex_context *ctx = ticket->ctx;
    if (!box)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the box is null");
    if (ticket->status == DCTEX_TICKET_MAPPED)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "the ticket is mapped already");
    if (ticket->outcome == DCTEX_ERROR_STATE)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "nothing has been downloaded into the ticket");
    if (slice >= ticket->desc.depth_or_slices)
        return REFUSE(ctx, DCTEX_ERROR_SIZE, "the ticket's last slice is %" PRIu32 ", not %" PRIu32,
                      ticket->desc.depth_or_slices - 1, slice);
    TRY(complete_download(ticket));
    if (ticket->outcome != DCTEX_OK)
        return REFUSE(ctx, ticket->outcome, "%s", dctex_result_message(ticket->outcome));

    ticket->status = DCTEX_TICKET_MAPPED;
    size_t image = dctex_ticket_bytes_per_image(ticket);
    *box = (dctex_box){ .data = ticket->data + slice * image,
                        .width = ticket->desc.width,
                        .height = ticket->desc.height,
                        .slices = ticket->desc.depth_or_slices - slice,
                        .bytes_per_pixel = dctex_bytes_per_pixel(ticket->desc.format),
                        .bytes_per_row = dctex_ticket_bytes_per_row(ticket),
                        .bytes_per_image = image };
    return DCTEX_OK;
}

dctex_result dctex_ticket_unmap(dctex_ticket *ticket)
{
    TRY(enter_ticket(ticket));
    if (ticket->status != DCTEX_TICKET_MAPPED)
        return REFUSE(ticket->ctx, DCTEX_ERROR_STATE, "the ticket is not mapped");
    ticket->status = DCTEX_TICKET_READY;
    return DCTEX_OK;
}

/* ---- Facts ---- */

dctex_ticket_status dctex_ticket_get_status(const dctex_ticket *ticket)
{
    return ticket ? ticket->status : DCTEX_TICKET_READY;
}

bool dctex_ticket_can_map_more_than_one_slice(const dctex_ticket *ticket)
{
    return ticket != NULL;
}

dctex_format dctex_ticket_format(const dctex_ticket *ticket)
{
    return ticket ? ticket->desc.format : DCTEX_FORMAT_NONE;
}

uint32_t dctex_ticket_width(const dctex_ticket *ticket)
{
    return ticket ? ticket->desc.width : 0;
}

uint32_t dctex_ticket_height(const dctex_ticket *ticket)
{
    return ticket ? ticket->desc.height : 0;
}

uint32_t dctex_ticket_depth_or_slices(const dctex_ticket *ticket)
{
    return ticket ? ticket->desc.depth_or_slices : 0;
}

uint32_t dctex_ticket_depth(const dctex_ticket *ticket)
{
    return ticket && ticket->desc.target != DCTEX_TARGET_3D ? 1
                                                            : dctex_ticket_depth_or_slices(ticket);
}

uint32_t dctex_ticket_slices(const dctex_ticket *ticket)
{
    return ticket && ticket->desc.target == DCTEX_TARGET_3D ? 1
                                                            : dctex_ticket_depth_or_slices(ticket);
}

uint32_t dctex_ticket_bytes_per_row(const dctex_ticket *ticket)
{
    return dctex_ticket_width(ticket) * dctex_bytes_per_pixel(dctex_ticket_format(ticket));
}

size_t dctex_ticket_bytes_per_image(const dctex_ticket *ticket)
{
    return (size_t)dctex_ticket_bytes_per_row(ticket) * dctex_ticket_height(ticket);
}

const dctex_listener *dctex_ticket_listener(const dctex_ticket *ticket)
{
    return ticket ? &ticket->subscription.listener : NULL;
}
