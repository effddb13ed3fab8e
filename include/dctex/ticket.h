/* A ticket brings texels back from video memory without making the program wait for a render. */
#ifndef DCTEX_TICKET_H
#define DCTEX_TICKET_H

#include <dctex/residency.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum dctex_ticket_status {
    DCTEX_TICKET_READY = 0,
    DCTEX_TICKET_DOWNLOADING = 1,
    DCTEX_TICKET_MAPPED = 2,
} dctex_ticket_status;

typedef struct dctex_ticket_desc {
    uint32_t width, height;
    uint32_t depth_or_slices; /* each cube counts six; default 1, or one cube */
    dctex_target target;
    dctex_format format; /* RGBA8 (default), or the store's own; R8 for 4-bit indices too */
    uintptr_t reserved[4];
} dctex_ticket_desc;

/* NULL on failure; dctex_check_errors() says why. */
DCTEX_API dctex_ticket *dctex_ticket_create(dctex_context *ctx, const dctex_ticket_desc *desc);

/* Allowed in any status. */
DCTEX_API dctex_result dctex_ticket_destroy(dctex_ticket *ticket);

/* A zero width, height or number of slices reaches the end. */
typedef struct dctex_region {
    uint32_t x, y, slice;
    uint32_t width, height, slices;
} dctex_region;

typedef struct dctex_download_desc {
    uint32_t level;
    dctex_region region; /* of that level; it must have exactly the ticket's size */

    /* Lets the query ask the PVR. Without it, the answer is false until another scene begins. */
    bool accurate_tracking;

    /* Takes the texels that are in video memory now, even if newer ones are being streamed in. */
    bool immediate;

    /* As in a draw: the colours for indices read as RGBA8, or the bake to read. */
    const dctex_texture *palette;
    uint32_t palette_offset;
    uintptr_t reserved[4];
} dctex_download_desc;

/*
 * Never stalls. The ticket gets what the scenes finished so far leave in the texture, or what is
 * being streamed into it. It replaces any earlier download. `desc` may be NULL.
 */
DCTEX_API dctex_result dctex_ticket_download(dctex_ticket *ticket, dctex_texture *texture,
                                             const dctex_download_desc *desc);

/* Never stalls. True if a map would not either; a ticket that was downloading is then ready. */
DCTEX_API bool dctex_ticket_query_is_done(dctex_ticket *ticket);

typedef struct dctex_box {
    const void *data; /* aligned to a texel; the ticket's, until it is unmapped */
    uint32_t width, height;
    uint32_t slices; /* from the mapped one to the last */
    uint32_t bytes_per_pixel, bytes_per_row;
    size_t bytes_per_image;
    uintptr_t reserved[2];
} dctex_box;

/*
 * Completes the download, stalling or finishing an upload if it has to. If the download was
 * cancelled, returns DCTEX_ERROR_CANCELLED or the error that stopped the upload.
 */
DCTEX_API dctex_result dctex_ticket_map(dctex_ticket *ticket, uint32_t slice, dctex_box *box);
DCTEX_API dctex_result dctex_ticket_unmap(dctex_ticket *ticket);

DCTEX_API dctex_ticket_status dctex_ticket_get_status(const dctex_ticket *ticket);
DCTEX_API bool dctex_ticket_can_map_more_than_one_slice(const dctex_ticket *ticket); /* always */
DCTEX_API dctex_format dctex_ticket_format(const dctex_ticket *ticket);
DCTEX_API uint32_t dctex_ticket_width(const dctex_ticket *ticket);
DCTEX_API uint32_t dctex_ticket_height(const dctex_ticket *ticket);
DCTEX_API uint32_t dctex_ticket_depth_or_slices(const dctex_ticket *ticket);
DCTEX_API uint32_t dctex_ticket_depth(const dctex_ticket *ticket);  /* 1 unless it is 3D */
DCTEX_API uint32_t dctex_ticket_slices(const dctex_ticket *ticket); /* 1 if it is 3D */
DCTEX_API uint32_t dctex_ticket_bytes_per_row(const dctex_ticket *ticket);
DCTEX_API size_t dctex_ticket_bytes_per_image(const dctex_ticket *ticket);

/* What the ticket adds to a texture while it waits for it. It does not bar eviction. */
DCTEX_API const dctex_listener *dctex_ticket_listener(const dctex_ticket *ticket);

#ifdef __cplusplus
}
#endif

#endif
