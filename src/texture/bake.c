#include "texture/bake.h"

#include "texture/error.h"
#include "texture/evict.h"
#include "texture/fill.h"
#include "texture/palette.h"
#include "texture/shape.h"
#include "texture/slice.h"
#include "texture/store.h"

#include <stdlib.h>
#include <string.h>

/* Beyond this a slice gives up its oldest, so that a cycling palette does not fill video memory. */
#define BAKES_KEPT 8U

static struct bake **find_link(struct slice *slice, const struct palette_row *row)
{
    struct bake **link;
    for (link = &slice->bakes; *link; link = &(*link)->next)
        if ((*link)->version == row->version && (*link)->offset == row->offset)
            return link;

    uint32_t colors[BANK_ENTRIES];
    dct_row_colors(row, colors);
    link = &slice->bakes;
    while (*link && memcmp((*link)->colors, colors, sizeof colors) != 0)
        link = &(*link)->next;
    return link;
}

struct store *dct_find_bake(struct slice *slice, const struct palette_row *row)
{
    const struct bake *bake = *find_link(slice, row);
    return bake ? bake->store : NULL;
}

/* Spares what this scene and the last have used, however many that is. */
static void trim(struct slice *slice)
{
    dctex_context *ctx = slice->texture->ctx;
    uint32_t kept = 0;
    for (struct bake **link = &slice->bakes; *link;) {
        uint32_t used = (*link)->store->used;
        if (++kept > BAKES_KEPT && (used == 0 || used + 1 < ctx->scene))
            dct_drop_bake(ctx, link);
        else
            link = &(*link)->next;
    }
}

static dctex_result make_bake(struct slice *slice, const struct palette_row *row,
                              struct bake **made)
{
    dctex_context *ctx = slice->texture->ctx;
    struct shape shape = dct_baked_shape(slice->texture);
    struct bake *bake = malloc(sizeof *bake);
    if (!bake)
        return NO_MEMORY(ctx);
    dctex_result result = dct_make_room(ctx, shape.vram_bytes, &bake->store);
    if (result != DCTEX_OK) {
        free(bake);
        return result;
    }
    dct_store_adopt(bake->store, slice);
    dct_row_colors(row, bake->colors);
    dct_fill_all(&(struct fill){
        .slice = slice, .shape = &shape, .colors = bake->colors, .store = bake->store });
    ctx->counters[DCTEX_COUNTER_BAKES]++;
    *made = bake;
    return DCTEX_OK;
}

dctex_result dct_use_bake(struct slice *slice, const struct palette_row *row, struct store **store)
{
    struct bake **link = find_link(slice, row);
    struct bake *bake = *link;
    bool cached = bake != NULL;
    if (cached)
        *link = bake->next;
    else
        TRY(make_bake(slice, row, &bake));
    bake->version = row->version;
    bake->offset = row->offset;
    bake->next = slice->bakes;
    slice->bakes = bake;
    *store = bake->store;
    dct_store_use(slice->texture->ctx, *store);
    if (!cached)
        trim(slice);
    return DCTEX_OK;
}

dctex_result dctex_texture_ensure_baked(dctex_texture *texture, uint32_t slice,
                                        const dctex_texture *palette, uint32_t palette_offset,
                                        pvr_ptr_t *vram)
{
    TRY(dct_enter_texture(texture));
    struct slice *found;
    TRY(dct_find_slice(texture, slice, &found));
    if (!dct_has_indices(&texture->shape))
        return REFUSE(texture->ctx, DCTEX_ERROR_FORMAT, "%s has no indices to bake",
                      dct_format_name(texture->shape.format));
    struct palette_row row;
    TRY(dct_find_row(found, palette, palette_offset, &row));
    struct store *store;
    TRY(dct_use_bake(found, &row, &store));
    if (vram)
        *vram = store->vram;
    return DCTEX_OK;
}
