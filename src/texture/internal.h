/*
 * What dctex's files share. A game links these names statically, so they have a prefix too.
 *
 * Scenes are numbered from 1. Whatever a render reads or writes carries the number of the last
 * scene that uses it, and is left alone until the context has proved that scene over.
 */
#ifndef TEXTURE_INTERNAL_H
#define TEXTURE_INTERNAL_H

#include "texel/layout.h"

#include <dctex/dctex.h>

#include <inttypes.h>
#include <stdalign.h>
#include <sys/queue.h>

#define BANK_ENTRIES 256U
#define SLOT_ENTRIES 16U /* a 4-bit bank */
#define SLOTS_PER_BANK (BANK_ENTRIES / SLOT_ENTRIES)
#define SLOT_COUNT 64U
#define TILE_SIDE 16U /* uploads move squares of at most this side */
#define TILE_BYTES (2 * TILE_SIDE * TILE_SIDE)

/* A texture's format and size, and how each of its slices lies in video memory. */
struct shape {
    dctex_format format; /* as uploaded; NONE before the first upload */
    uint32_t width, height, slice_count;
    struct texel_layout layout; /* for RG8, that of its bakes */
    uint32_t vram_bytes;        /* a multiple of 32 */
    bool ready_made;            /* the host store is a copy of the VRAM store */
    uint32_t codebook_gap;      /* the texture's address is this far before its block */
};

struct host_store {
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
    uint32_t version; /* of the palette; no two palettes share one */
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
    struct host_store host;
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
    bool allocated; /* a ticket's is part of the ticket */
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
    bool immutable, dynamic, deferred, streaming;

    bool is_target, dither, has_clear_color;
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
    dctex_texture *palette;
    dctex_texture *units[DCTEX_MAX_TEXTURE_UNITS];
    bool in_listener;

    uint32_t scene;  /* the latest to begin */
    uint32_t proved; /* this one and those before it are over */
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
    char error_detail[240];

    /* Working space, which a console's thread stack is too small for. */
    alignas(8) uint16_t band[TILE_SIDE * DCTEX_MAX_SIDE];
    uint8_t row[2 * DCTEX_MAX_SIDE];
};

struct area {
    uint32_t x, y, width, height;
};

/* ---- error.c ---- */

void dct_record_error(dctex_context *ctx, dctex_result error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define REFUSE(ctx, error, ...) (dct_record_error(ctx, error, __VA_ARGS__), error)
#define NO_MEMORY(ctx) REFUSE(ctx, DCTEX_ERROR_HOST_MEMORY, "main memory ran out")

#define TRY(call)                    \
    do {                             \
        dctex_result tried = (call); \
        if (tried != DCTEX_OK)       \
            return tried;            \
    } while (0)

/* Every call that changes something starts with one of these. */
static inline dctex_result dct_enter(dctex_context *ctx)
{
    if (!ctx)
        return DCTEX_ERROR_ARGUMENT;
    if (ctx->in_listener)
        return REFUSE(ctx, DCTEX_ERROR_STATE, "a listener may only read, or remove listeners");
    return DCTEX_OK;
}

static inline dctex_result dct_enter_texture(const dctex_texture *texture)
{
    return texture ? dct_enter(texture->ctx) : DCTEX_ERROR_ARGUMENT;
}

bool dct_all_zero(const uintptr_t *words, size_t size);

#define RESERVED_IS_ZERO(desc) dct_all_zero((desc)->reserved, sizeof((desc)->reserved))

/* ---- format.c ---- */

const char *dct_format_name(dctex_format format);

/* TEXEL_RESERVED for a format that the PVR does not have. */
enum texel_format dct_texel_format(dctex_format format);
dctex_format dct_public_format(enum texel_format format);

/* A texel of an RGB8, RGBA8 or RGB565 row, as ARGB8888. */
uint32_t dct_row_color(const uint8_t *row, dctex_format format, uint32_t x);

static inline void dct_put_rgba8(uint8_t *out, uint32_t argb)
{
    out[0] = argb >> 16;
    out[1] = argb >> 8;
    out[2] = argb;
    out[3] = argb >> 24;
}

/* Copies texels, perhaps onto themselves. */
void dct_copy_texels(void *to, const void *from, size_t count, dctex_format format, bool bgr);

/* Checks the size, and lays out a texture that is uploaded as rows. */
dctex_result dct_shape_of_rows(const dctex_texture *texture, dctex_format format, uint32_t width,
                               uint32_t height, uint32_t slices, struct shape *shape);
dctex_result dct_check_size(dctex_context *ctx, dctex_target target, uint32_t width,
                            uint32_t height, uint32_t slices);

uint32_t dct_fewest_slices(dctex_target target);

/* The same texels, as a bake holds them. */
struct shape dct_baked_shape(const dctex_texture *texture);
uint32_t dct_format_word(const struct texel_layout *layout);

static inline bool dct_has_indices(const struct shape *shape)
{
    return shape->format == DCTEX_FORMAT_R8 || shape->format == DCTEX_FORMAT_RG8 ||
           shape->format == DCTEX_FORMAT_R4;
}

static inline uint32_t dct_row_bytes(const struct shape *shape)
{
    return shape->width * dctex_bytes_per_pixel(shape->format);
}

/* ---- texture.c ---- */

uint32_t dct_next_version(void);

/* Fails unless the texture has texels, and such a slice. */
dctex_result dct_find_slice(const dctex_texture *texture, uint32_t index, struct slice **slice);

/* False for RG8 and for the palette texture. */
bool dct_wants_store(const dctex_texture *texture, const struct shape *shape);

void dct_free_slices(struct slice *slices, uint32_t count);

/* ---- image.c ---- */

/*
 * Gives a texture new slices, of which only the host stores are filled in. They are the texture's,
 * or freed, afterwards. With `upload` they get VRAM stores too.
 */
dctex_result dct_replace_slices(dctex_texture *texture, const struct shape *shape,
                                struct slice *slices, bool upload);
dctex_result dct_check_replaceable(const dctex_texture *texture, const struct shape *shape);

/* ---- host_store.c ---- */

/* `texels` NULL gives zeros. With `may_pack`, it is run-length coded if that is smaller. */
bool dct_host_create(struct host_store *host, const struct shape *shape, const void *texels,
                     bool bgr, bool may_pack);

/* A row in the upload format, or a byte for each ready-made index. It may be put in `spare`. */
const uint8_t *dct_host_row(const struct host_store *host, const struct shape *shape, uint32_t y,
                            uint8_t *spare);

bool dct_host_unpack(struct host_store *rows, const struct host_store *packed,
                     const struct shape *shape);

/* ---- scene.c ---- */

static inline bool dct_in_flight(const dctex_context *ctx, uint32_t scene)
{
    return scene > ctx->proved;
}

static inline bool dct_is_open_scene(const dctex_context *ctx, uint32_t scene)
{
    return ctx->scene_open && scene == ctx->scene;
}

/* Stalls, if it has to, until a finished scene is over. */
dctex_result dct_wait_for(dctex_context *ctx, uint32_t scene);

/* Learns what it can without waiting. */
void dct_poll(dctex_context *ctx);

/* ---- store.c ---- */

/* With `evict` it may evict and stall; without, its failure is not recorded as an error. */
dctex_result dct_store_create(dctex_context *ctx, uint32_t bytes, bool evict, struct store **store);

/* From now on it can be evicted. */
void dct_store_adopt(struct store *store, struct slice *owner);
void dct_store_label(const struct store *store);

/* Makes it the most recently used, and the open scene's if there is one. */
void dct_store_use(dctex_context *ctx, struct store *store);

/* Frees it as soon as no render needs it. Accepts NULL. */
void dct_store_release(dctex_context *ctx, struct store *store);
void dct_free_retired(dctex_context *ctx);

/* ---- upload.c ---- */

/* A bake has `colors`, and a shape other than its texture's. */
struct upload {
    const struct slice *slice;
    const struct shape *shape;
    const uint32_t *colors;
    struct store *store;
};

static inline struct upload dct_slice_upload(const struct slice *slice, struct store *store)
{
    return (struct upload){ .slice = slice, .shape = &slice->texture->shape, .store = store };
}

/* The first leaves out tiles that neither `area` nor the padding that repeats it touches. */
void dct_upload_area(const struct upload *upload, struct area area);
void dct_upload_all(const struct upload *upload);

/* Goes on from `done` bytes, by at most `budget`. Returns how many it wrote. */
uint32_t dct_upload_some(const struct upload *upload, uint32_t done, uint32_t budget);

/* Repeats the edge of a linear 16-bit store as far as filtering reaches. */
void dct_repeat_edges(struct store *store, const struct shape *shape);

/* ---- readback.c ---- */

/* Stored texels, in video or main memory. Zero the last two members. */
struct texel_reader {
    const volatile uint32_t *words;
    const struct shape *shape;
    uint32_t cached_end, cached_word;
};

uint16_t dct_read_texel(struct texel_reader *reader, uint32_t level, uint32_t x, uint32_t y);

/* Tight rows of the store's own texels, or of RGBA8 with `colors` for indices. */
void dct_read_area(const struct store *store, const struct shape *shape, uint32_t level,
                   struct area area, bool as_rgba8, const uint32_t *colors, uint8_t *out);

/* ---- residency.c ---- */

/* A store that no render needs: the slice's own, or else a new one. Give it to dct_install. */
dctex_result dct_writable_store(struct slice *slice, bool rather_wait, struct store **store);

/* The store has the slice's latest texels. */
void dct_install(struct slice *slice, struct store *store);

dctex_result dct_make_resident(struct slice *slice);

/* The slice's store, made ready to be sampled and marked as used. */
struct store *dct_use_store(struct slice *slice);

/* Starts the slice's upload again if it is queued already. */
void dct_enqueue(struct slice *slice);
void dct_work_queue(dctex_context *ctx);

void dct_drop_all_stores(dctex_texture *texture);
void dct_evict_store(struct store *store);

/* ---- palette.c ---- */

/* `palette` NULL means the texture's own, or else the context's. */
dctex_result dct_find_row(struct slice *slice, const dctex_texture *palette, uint32_t offset,
                          struct palette_row *row);

/* ARGB8888. Entries past the palette's end are zero. */
void dct_row_colors(const struct palette_row *row, uint32_t colors[BANK_ENTRIES]);

/* The first slot of a bank with the row's colours, or SLOT_COUNT if the scene has taken all. */
dctex_result dct_load_bank(dctex_context *ctx, const struct palette_row *row, uint32_t *slot);
void dct_use_bank(dctex_context *ctx, const struct palette_row *row, uint32_t slot);

/* ---- bake.c ---- */

struct store *dct_find_bake(struct slice *slice, const struct palette_row *row);

/* Finds or makes it, and marks it as used. */
dctex_result dct_use_bake(struct slice *slice, const struct palette_row *row, struct store **store);

/* `only` NULL drops them all. */
void dct_drop_bakes(struct slice *slice, const struct store *only);

/* ---- listener.c ---- */

void dct_subscribe(dctex_texture *texture, struct subscription *subscription);
void dct_unsubscribe(dctex_texture *texture, struct subscription *subscription);
void dct_notify(dctex_texture *texture, dctex_reason reason);
void dct_notify_slice(const struct slice *slice, dctex_reason reason, dctex_result error);
bool dct_must_stay_loaded(dctex_texture *texture);

/* ---- target.c ---- */

dctex_result dct_check_target_shape(const dctex_texture *texture, const struct shape *shape);

/* ---- ticket.c ---- */

/* Copies out the targets whose render is over. */
void dct_complete_downloads(dctex_context *ctx);

/* Stalls if a download still waits for a render into the texture. */
dctex_result dct_finish_downloads(dctex_texture *texture);

#endif
