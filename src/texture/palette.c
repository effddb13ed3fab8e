/*
 * Palette RAM as a cache of palette rows. It is kept in slots of sixteen entries, so that 4-bit
 * banks can share an 8-bit one. Rows are told apart by their colours, so a change to one row of the
 * palette texture costs the others nothing.
 */
#include "texture/palette.h"

#include "texture/error.h"
#include "texture/host_texels.h"
#include "texture/shape.h"
#include "texture/slice.h"
#include "texture/timeline.h"

#include <string.h>

dctex_result dctex_context_set_palette(dctex_context *ctx, dctex_texture *palette)
{
    TRY(dct_enter(ctx));
    if (palette && palette->ctx != ctx)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the palette belongs to another context");
    if (palette && palette->is_target)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "a render target cannot be the palette texture");
    ctx->palette = palette;
    if (palette)
        dct_drop_all_stores(palette);
    return DCTEX_OK;
}

/* Takes it out of video memory, unless it has some other use. Accepts NULL. */
static void serve_as_palette(const dctex_texture *palette)
{
    if (!palette || palette->palette_only || palette->sampled || palette->subscriptions ||
        palette->streaming)
        return;
    /* Where its texels are kept is no part of what the caller's `const` promises. */
    dctex_texture *kept = (dctex_texture *)palette;
    dct_drop_all_stores(kept);
    kept->palette_only = true;
}

static uint32_t index_limit(struct slice *slice)
{
    if (slice->index_limit)
        return slice->index_limit;
    const struct shape *shape = &slice->texture->shape;
    uint32_t step = shape->format == DCTEX_FORMAT_RG8 ? 2 : 1;
    for (uint32_t y = 0; y < shape->height; y++) {
        const uint8_t *row = dct_host_row(&slice->host, shape, y, slice->texture->ctx->row);
        for (uint32_t x = 0; x < shape->width; x++)
            if (row[x * step] >= slice->index_limit)
                slice->index_limit = row[x * step] + 1;
    }
    return slice->index_limit;
}

static dctex_result open_palette(dctex_context *ctx, const dctex_texture *palette,
                                 struct palette_row *row)
{
    if (!palette)
        return REFUSE(ctx, DCTEX_ERROR_NO_PALETTE,
                      "indices need a palette: name one, or label a texture \"Palettes\"");
    if (palette->ctx != ctx)
        return REFUSE(ctx, DCTEX_ERROR_ARGUMENT, "the palette belongs to another context");
    const uint8_t *texels = dctex_texture_pixels(palette, 0);
    if (dct_has_indices(&palette->shape) || palette->shape.ready_made)
        return REFUSE(ctx, DCTEX_ERROR_FORMAT, "a palette is uploaded as RGBA8, RGB8 or RGB565");
    if (!texels)
        return REFUSE(ctx, DCTEX_ERROR_NO_PALETTE, "the palette has no colours in main memory");
    *row = (struct palette_row){ .texels = texels,
                                 .format = palette->shape.format,
                                 .available = palette->shape.width * palette->shape.height,
                                 .version = palette->version };
    return DCTEX_OK;
}

dctex_result dct_find_row(struct slice *slice, const dctex_texture *palette, uint32_t offset,
                          struct palette_row *row)
{
    const dctex_texture *texture = slice->texture;
    dctex_context *ctx = texture->ctx;
    if (!palette && texture->own_palette.texels)
        *row = texture->own_palette;
    else
        TRY(open_palette(ctx, palette ? palette : ctx->palette, row));
    serve_as_palette(palette);
    row->offset = offset;
    row->entries = texture->shape.format == DCTEX_FORMAT_R4 ? SLOT_ENTRIES : BANK_ENTRIES;

    uint32_t left = offset < row->available ? row->available - offset : 0;
    if (left < row->entries && left < index_limit(slice))
        return REFUSE(ctx, DCTEX_ERROR_SIZE,
                      "index %" PRIu32 " at offset %" PRIu32 " is past the palette's %" PRIu32
                      " colours",
                      index_limit(slice) - 1, offset, row->available);
    return DCTEX_OK;
}

void dct_row_colors(const struct palette_row *row, uint32_t colors[BANK_ENTRIES])
{
    for (uint32_t i = 0; i < BANK_ENTRIES; i++) {
        bool exists = i < row->entries && row->offset + i < row->available;
        colors[i] = exists ? dct_row_color(row->texels, row->format, row->offset + i) : 0;
    }
}

/* By where the slots came from, or with `colors` by what they hold. */
static bool bank_holds(const struct palette_slot *slots, const struct palette_row *row,
                       const uint32_t *colors)
{
    for (uint32_t at = 0; at < row->entries; at += SLOT_ENTRIES, slots++) {
        bool same =
            colors ? slots->version && !memcmp(slots->colors, colors + at, sizeof slots->colors)
                   : slots->version == row->version && slots->offset == row->offset + at;
        if (!same)
            return false;
    }
    return true;
}

static uint32_t find_bank(const dctex_context *ctx, const struct palette_row *row,
                          const uint32_t *colors)
{
    uint32_t first = 0;
    while (first < SLOT_COUNT && !bank_holds(&ctx->slots[first], row, colors))
        first += row->entries / SLOT_ENTRIES;
    return first;
}

static uint32_t last_use(const dctex_context *ctx, uint32_t first, uint32_t count)
{
    uint32_t scene = 0;
    for (uint32_t i = first; i < first + count; i++)
        if (ctx->slots[i].used > scene)
            scene = ctx->slots[i].used;
    return scene;
}

/* Among the slots from `first` up to `end`; SLOT_COUNT if the open scene has all of them. */
static uint32_t least_recently_used(const dctex_context *ctx, uint32_t first, uint32_t end,
                                    uint32_t count)
{
    uint32_t best = SLOT_COUNT;
    uint32_t best_use = UINT32_MAX;
    for (uint32_t slot = first; slot < end; slot += count) {
        uint32_t use = last_use(ctx, slot, count);
        bool reserved = ctx->desc.reserved_banks >> slot / SLOTS_PER_BANK & 1;
        if (!reserved && !dct_is_open_scene(ctx, use) && use < best_use) {
            best = slot;
            best_use = use;
        }
    }
    return best;
}

/*
 * Whole banks fill from the bottom. Small ones keep together at the top, and spread to another bank
 * only when this frame and the last need all sixteen slots.
 */
static uint32_t choose_victim(const dctex_context *ctx, uint32_t count)
{
    for (uint32_t end = SLOT_COUNT; count == 1 && end > 0; end -= SLOTS_PER_BANK) {
        uint32_t slot = least_recently_used(ctx, end - SLOTS_PER_BANK, end, 1);
        uint32_t use = slot < SLOT_COUNT ? ctx->slots[slot].used : UINT32_MAX;
        if ((use == 0 || use < ctx->last_frame_start) && !dct_in_flight(ctx, use))
            return slot;
    }
    return least_recently_used(ctx, 0, SLOT_COUNT, count);
}

static void write_bank(dctex_context *ctx, uint32_t first, const uint32_t *colors, uint32_t entries)
{
    enum texel_format format = dct_texel_format(ctx->desc.palette_format);
    for (uint32_t i = 0; i < entries; i++) {
        ctx->slots[first + i / SLOT_ENTRIES].colors[i % SLOT_ENTRIES] = colors[i];
        pvr_set_pal_entry(first * SLOT_ENTRIES + i,
                          format == TEXEL_RESERVED ? colors[i] : texel_pack(format, colors[i]));
    }
    ctx->counters[DCTEX_COUNTER_BANK_LOADS]++;
}

dctex_result dct_load_bank(dctex_context *ctx, const struct palette_row *row, uint32_t *slot)
{
    *slot = find_bank(ctx, row, NULL);
    if (*slot < SLOT_COUNT)
        return DCTEX_OK;

    uint32_t count = row->entries / SLOT_ENTRIES;
    uint32_t colors[BANK_ENTRIES];
    dct_row_colors(row, colors);
    *slot = find_bank(ctx, row, colors);
    if (*slot == SLOT_COUNT) {
        *slot = choose_victim(ctx, count);
        if (*slot == SLOT_COUNT)
            return DCTEX_OK;
        TRY(dct_wait_for(ctx, last_use(ctx, *slot, count)));
        write_bank(ctx, *slot, colors, row->entries);
    }
    for (uint32_t i = 0; i < count; i++) {
        ctx->slots[*slot + i].version = row->version;
        ctx->slots[*slot + i].offset = row->offset + i * SLOT_ENTRIES;
    }
    return DCTEX_OK;
}

void dct_use_bank(dctex_context *ctx, const struct palette_row *row, uint32_t slot)
{
    for (uint32_t i = 0; i < row->entries / SLOT_ENTRIES; i++)
        ctx->slots[slot + i].used = ctx->scene;
}
