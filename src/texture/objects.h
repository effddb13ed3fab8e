/*
 * The objects that dctex's files work on. meson.build lists those files from the bottom up, and
 * each calls only the ones before it. A game links their names statically, so they have a prefix.
 *
 * Scenes are numbered from 1. Whatever a render reads or writes carries the number of the last
 * scene that uses it, and is left alone until the context has proved that scene over.
 */
#ifndef TEXTURE_OBJECTS_H
#define TEXTURE_OBJECTS_H

#include "texel/layout.h"

/* Not dctex.h, whose macros are for callers. */
#include <dctex/context.h>
#include <dctex/draw.h>
#include <dctex/texture.h>
#include <dctex/ticket.h>

#include <inttypes.h>
#include <stdalign.h>
#include <sys/queue.h>

#define BANK_ENTRIES 256U
#define SLOT_ENTRIES 16U /* a 4-bit bank */
#define SLOTS_PER_BANK (BANK_ENTRIES / SLOT_ENTRIES)
#define SLOT_COUNT 64U
#define ERROR_DETAIL_BYTES 320U
#define TILE_SIDE 16U /* uploads move squares of at most this side */
#define TILE_BYTES (2 * TILE_SIDE * TILE_SIDE)

/* A texture's format and size, and how each of its slices lies in video memory. */
struct shape {
    dctex_format format; /* as uploaded; NONE before the first upload */
    uint32_t width, height, slice_count;
    struct texel_layout layout; /* for RG8, that of its bakes */
    uint32_t vram_bytes;        /* a multiple of 32 */
    bool ready_made;            /* the host store is a copy of the VRAM store */

    /* Of its address from its block: before a short codebook, or after, to align mip levels. */
    int32_t base_offset;
};

struct host_texels {
    uint8_t *bytes;
    uint32_t size;
    bool packed;
};

/* The colours that a draw's indices select: 16 or 256 texels of a palette, from `offset` on. */
struct palette_row {
    const uint8_t *texels;
    dctex_format format;
    uint32_t available; /* texels in the whole palette */
    uint32_t offset, entries;
    uint32_t version; /* of the palette; those that share one have the same colours */
};

/* A block of video memory. */
struct store {
    TAILQ_ENTRY(store) link; /* in the context's `stores` or `retired` */
    struct slice *owner;     /* NULL before it is adopted and once it is retired */
    pvr_ptr_t vram;
    uint32_t bytes;
    uint32_t used, rendered; /* the last scene that needs it, and the last that writes it */
    bool edges_repeat;       /* the padding beside the image matches its edge */
    bool mapped;             /* the caller has been writing it */
};

struct bake {
    struct bake *next;
    struct store *store;
    uint32_t version, offset; /* of the latest row seen to have these colours */
    uint32_t colors[BANK_ENTRIES];
};

struct slice {
    dctex_texture *texture;
    struct host_texels host;
    struct store *store;
    struct bake *bakes;   /* most recently used first */
    uint32_t index_limit; /* one more than the highest index; 0 until it is needed */

    bool queued;
    TAILQ_ENTRY(slice) queue_link;
    struct store *incoming; /* takes the place of `store` once it is full */
    uint32_t progress;      /* bytes of it */
};

struct subscription {
    struct subscription *next;
    dctex_listener listener;
    bool of_ticket; /* and so part of it, not allocated */
};

struct dctex_texture {
    dctex_context *ctx;
    LIST_ENTRY(dctex_texture) link;
    uint32_t id, version;
    dctex_target target;
    char label[64];

    struct shape shape;
    struct slice *slices;
    struct palette_row own_palette; /* from its file; the texture frees the texels */
    enum texel_format narrow_format;
    bool immutable, dynamic, deferred, streaming, mipmaps;
    bool sampled;      /* ever */
    bool palette_only; /* it has served as a palette alone, and gets no store until it is drawn */

    bool is_target, has_dither, dither, has_clear_color;
    uint32_t clear_color;

    dctex_filter min_filter, mag_filter;
    dctex_wrap wrap;
    dctex_swizzle swizzle[4];
    uint32_t unit;

    struct subscription *subscriptions;
    struct subscription *next_to_call; /* lets a listener remove any listener */
};

/* Sixteen entries of palette RAM. */
struct palette_slot {
    uint32_t version, offset; /* version 0: never loaded */
    uint32_t used;
    uint32_t colors[SLOT_ENTRIES];
};

struct dctex_context {
    dctex_context_desc desc;
    LIST_HEAD(, dctex_texture) textures;
    LIST_HEAD(, dctex_ticket) tickets;
    void (*on_proof)(dctex_context *ctx); /* lets tickets copy a render's texels; may be NULL */
    dctex_texture *palette;
    dctex_texture *units[DCTEX_MAX_TEXTURE_UNITS];
    bool in_listener;

    uint32_t scene;                         /* the latest to begin */
    uint32_t proved;                        /* this one and those before it are over */
    uint32_t frame_start, last_frame_start; /* their first scenes */
    bool scene_open;
    dctex_texture *scene_target;
    bool scene_on_screen, background_borrowed;
    uint32_t background;
    bool output_borrowed; /* the write-out mode is a target's, and `screen_output` is owed */
    uint32_t screen_output;
    float next_depth;

    TAILQ_HEAD(, store) stores; /* least recently used first */
    TAILQ_HEAD(, store) retired;
    TAILQ_HEAD(, slice) queue;
    uint32_t budget_left;
    struct palette_slot slots[SLOT_COUNT];

    uint64_t counters[DCTEX_COUNTER_VRAM_BYTES + 1];
    dctex_result error;
    char error_detail[ERROR_DETAIL_BYTES];

    /* Working space, which a console's thread stack is too small for. */
    alignas(8) uint16_t band[TILE_SIDE * DCTEX_MAX_SIDE];
    uint8_t row[4 * DCTEX_MAX_SIDE];
};

struct texel_rect {
    uint32_t x, y, width, height;
};

static inline bool dct_in_flight(const dctex_context *ctx, uint32_t scene)
{
    return scene > ctx->proved;
}

static inline bool dct_is_open_scene(const dctex_context *ctx, uint32_t scene)
{
    return ctx->scene_open && scene == ctx->scene;
}

#endif
