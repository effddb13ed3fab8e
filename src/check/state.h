/*
 * What the checker knows. Memory is tracked in bitmaps with a bit for each 16-bit "cell". The
 * palette is one more page after the end of VRAM, so the same code watches texels and entries.
 */
#ifndef CHECK_STATE_H
#define CHECK_STATE_H

#include "check/bits.h"
#include "check/checker.h"
#include "check/ledger.h"
#include "check/rule.h"
#include "pvr_sim/observe.h"
#include "support/array.h"

#define PALETTE_ENTRIES 1024U
#define PALETTE_PAGE SIM_PAGE_COUNT
#define PAGE_COUNT (SIM_PAGE_COUNT + 1)
#define PAGE_MAP_WORDS ((PAGE_COUNT + 63) / 64)

#define PAGE_CELLS (SIM_PAGE_BYTES / 2)
#define VRAM_CELLS (PVRSIM_VRAM_SIZE / 2)
#define PAGE_CELL_WORDS (PAGE_CELLS / 64)
#define CELL_MAP_WORDS (PAGE_COUNT * PAGE_CELL_WORDS)

#define LABEL_BYTES 64U

/* A block of the heap or of the program's own allocator. It stays, freed, until it is replaced. */
struct block {
    struct ledger_record record;
    uint32_t offset, size;
    bool sub, live;
    bool may_fail;       /* it belongs to a cache */
    bool freed_by_reset; /* and not by a call of its own */
    bool unseen_stores;  /* code without hooks has written to it */
    uint32_t site, free_site;
    uint32_t view32_site; /* of a write at the same offset of the other window, plus 1 */
    uint32_t drawn_frame; /* 0 if it never was */
    uint64_t alloc_tick, free_tick;
    struct block *previous, *next; /* the live blocks of the heap */
    char label[LABEL_BYTES];
};

enum writer_kind {
    WRITER_UPLOAD,
    WRITER_STORE,
    WRITER_CONVERTER,
    WRITER_RENDER,
};

/* Who last wrote some bytes. The range means something only if the layout is known. */
struct writer {
    struct ledger_record record;
    enum writer_kind kind;
    uint32_t site;
    const char *call;
    bool layout_known, by_twiddler;
    uint32_t offset, size;
    struct texel_layout layout;
    uint32_t frame; /* of a render */
    bool sampled;
};

/* What is known about one line of the program. */
struct site_record {
    uint32_t live_blocks, live_bytes, peak_bytes;
    uint32_t growths; /* frames in which it reached a new peak */
    uint32_t first_growth_frame, growth_frames[4];
    bool leak_reported;

    bool visible;
    const char *invisible_because, *invisible_help;
};

struct blocks {
    struct ledger heap, subs;
    struct block *live;
    uint32_t floor; /* below this the heap has given out nothing; the end of VRAM until it does */
    bool next_may_fail;
    bool failed;
    uint32_t failure_site;
    size_t failure_size;
};

struct writes {
    uint64_t written[CELL_MAP_WORDS];
    uint64_t stored_pages[PAGE_MAP_WORDS]; /* whose next change the hooks have announced */
    struct ledger writers;
    struct writer *recent[16]; /* without a layout, by site */
    bool uploading;

    /* Addresses where a store needs only to be noted. Anything that happens empties the range. */
    uint32_t clear_first, clear_end;

    bool unseen_stores;
};

struct dma {
    bool running, landed;
    struct event_upload upload;
    uint32_t site;
    const char *call;
};

/* A texture as pvr_poly_compile() was given it. */
struct compiled {
    uint32_t key_size, key_tcw; /* the first is 0 in a free slot */
    uint32_t site;
    bool bad_size, had_block, in_main_memory;
    uintptr_t base;
    uint64_t tick;
};

struct headers {
    struct compiled *table;
    uint32_t count, capacity;
    bool hand_made;    /* the program builds or patches headers, so the table can mislead */
    bool bank_spilled; /* which explains the reserved pixel format */
};

/* One of a draw's textures, when the program sent it. */
struct texture_use {
    struct block *block; /* held; NULL unless it was live */
    struct compiled compiled;
};

struct draw_facts {
    uint64_t tick;
    uint64_t end_tick; /* a buffered draw: when it was surely complete; otherwise 0 */
    uint32_t stride, palette_format;
    bool palette_format_set;
    struct texture_use textures[2];
};

struct buffered_header {
    uint32_t list, words[4];
    struct draw_facts facts;
    bool changed_before;
};

/* What a page held for the primitives sent since its previous snapshot. */
struct snapshot {
    uint32_t page, next; /* `next` is an index plus 1 */
    uint64_t tick;
    uint32_t primitives; /* how many had been sent */
    uint64_t written[PAGE_CELL_WORDS];
    uint8_t bytes[SIM_PAGE_BYTES];
};

struct page_part {
    uint16_t first, end;
};

struct watch {
    ARRAY(struct snapshot) snapshots;
    uint32_t first[PAGE_COUNT], last[PAGE_COUNT]; /* indices plus 1 */
    uint64_t declared[PAGE_MAP_WORDS];            /* by any header of the pass */
    uint64_t armed[PAGE_MAP_WORDS];               /* drawn from since their last snapshot */
    uint32_t armed_primitives;

    /* The bytes of an armed page that were drawn from, so that writes beside them cost nothing. */
    uint64_t armed_whole[PAGE_MAP_WORDS];
    struct page_part armed_parts[PAGE_COUNT];
};

/* The tile accelerator's pass, from TA_LIST_INIT to its render. */
struct pass {
    ARRAY(struct draw_facts) draws;
    ARRAY(struct buffered_header) buffered; /* of the scene being built, perhaps the next one */
    size_t buffered_cursor, buffered_last[SIM_LIST_COUNT];
    uint32_t group;
    bool changed_since_draw;
    bool reads_destination_alpha;

    uint64_t finish_tick; /* 0 while it is open */
    uint32_t scene, target_site;
    bool derailed;
    uint32_t dma_offset, dma_size; /* of a transfer that still ran at the finish */

    bool buffers_judged, vertices_full, lists_full;
    uint32_t vertices_full_site, lists_full_site;
};

/* The scene that the program is building. */
struct stream {
    uint32_t begin_site;
    bool list_open, sending_buffer, list_refused;
    uint32_t list, list_site;
    uint32_t closed_sites[SIM_LIST_COUNT];
    bool lone_vertex; /* a strip of one, whose finding waits for the next block */
    struct sim_fault lone_vertex_fault;
    bool derailed;  /* the TA is out of step, so further faults are only consequences */
    bool explained; /* a finding has said why the scene stalls */
};

struct flight_texture {
    uint32_t site, tsp, tcw;
    uint32_t first_cell, end_cell;
};

/* A scene that the model has rendered and a console may still be rendering. */
struct flight {
    uint32_t scene; /* 0 for none */
    uint64_t pages[PAGE_MAP_WORDS];
    uint64_t cells[CELL_MAP_WORDS];
    ARRAY(struct flight_texture) textures;
    bool reported;
    uint32_t reported_site;
};

struct registers {
    const uint32_t *palette; /* the device's */
    uint32_t entry_sites[PALETTE_ENTRIES];
    uint32_t palette_format_site, stride_site;
    uint64_t palette_format_tick;
    bool palette_format_set, threshold_set, stride_refused;
};

/* One word of a cell bitmap. */
struct span {
    uint32_t index;
    uint64_t cells;
};

typedef ARRAY(struct span) span_list;

/* The texture coordinates that one primitive spans. */
struct reach {
    uint32_t draw, primitive;
    float low[2], high[2];
    uint32_t first_texel, last_texel; /* no texel of it has a number outside these */
};

/* A fetch set while it is judged. */
struct sample {
    const struct sim_fetch_set *set;
    const struct texel_layout *layout;
    const struct draw_facts *facts;
    const struct texture_use *use;
    uint32_t site, base;
    uint32_t slot; /* 1 inside a modifier volume */

    uint32_t data_cell;     /* where texel 0, or its index, lies */
    uint32_t log2_per_cell; /* texels */
    uint32_t first_offset;  /* of the first fetched cell */
    span_list data, codebook, palette;
    uint64_t code_texels[64]; /* the codebook, as the texels of a texture of its own */
    bool values_known;
    uint64_t values[4]; /* a bit for each index, or high byte of a 16-bit texel, that occurs */

    struct block *block; /* that it is taken to be in; may be freed, or NULL */
    bool reaches_known;
    ARRAY(struct reach) reaches;
    uint32_t visits;
};

struct report;

struct checker {
    pvrsim_device *device;
    const uint8_t *vram;
    struct checker_host host;
    struct sim_observation *observation;
    struct report *report;

    uint64_t tick; /* orders draws, allocations and the ends of scenes */
    uint32_t frame, renders;
    bool running; /* between pvr_init and pvr_shutdown */
    struct event_init init;
    uint32_t init_site;

    ARRAY(struct site_record) sites;
    struct blocks blocks;
    struct writes writes;
    struct dma dma;
    struct headers headers;
    struct registers registers;
    struct stream stream;
    struct pass pass;
    struct watch watch;
    struct flight flights[2];
    struct sample sample;
};

static inline uint32_t site_now(const struct checker *checker)
{
    return checker->host.current_site(checker->host.user);
}

static inline const char *call_now(const struct checker *checker)
{
    return checker->host.current_call(checker->host.user);
}

static inline bool stores_hooked(const struct checker *checker)
{
    return checker->host.stores_hooked && checker->host.stores_hooked(checker->host.user);
}

/* Whether memory can change with no hook or upload to say so. */
static inline bool stores_can_hide(const struct checker *checker)
{
    return checker->writes.unseen_stores || !stores_hooked(checker);
}

static inline const struct sim_scene *scene_of(const struct checker *checker)
{
    return sim_device_scene(checker->device);
}

static inline const uint8_t *page_bytes(const struct checker *checker, uint32_t page)
{
    return page == PALETTE_PAGE ? (const uint8_t *)checker->registers.palette
                                : checker->vram + page * SIM_PAGE_BYTES;
}

static inline uint32_t palette_cell(uint32_t entry)
{
    return VRAM_CELLS + 2 * entry;
}

static inline bool is_paletted(enum texel_format format)
{
    return format == TEXEL_PAL4 || format == TEXEL_PAL8;
}

static inline uint32_t texture_count(const struct sim_draw *draw)
{
    if (draw->kind == SIM_DRAW_VOLUME || !PCW_TEXTURE(draw->pcw))
        return 0;
    return draw->kind == SIM_DRAW_POLYGON && PCW_VOLUME(draw->pcw) ? 2 : 1;
}

/* An address that must be in the texture's own block; a short codebook's base is not. */
static inline uint32_t texture_anchor(uint32_t tcw)
{
    return (TCW_ADDRESS(tcw) + (TCW_VQ(tcw) ? TEXEL_CODEBOOK_BYTES : 0)) % PVRSIM_VRAM_SIZE;
}

static inline bool block_holds(const struct block *block, uint32_t offset)
{
    return offset - block->offset < block->size;
}

static inline uint32_t block_end(const struct block *block)
{
    return block->offset + block->size;
}

#endif
