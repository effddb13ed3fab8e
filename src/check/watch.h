/*
 * Keeps what a page held for the polygons sent so far, by copying it just before it is written.
 * Where stores can hide, it has to copy each page when the page is first drawn from.
 */
#ifndef CHECK_WATCH_H
#define CHECK_WATCH_H

#include "check/memory.h"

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
    const struct memory *memory;

    uint64_t tick;        /* orders draws, snapshots and the ends of scenes */
    uint64_t finish_tick; /* 0 while the scene is open */
    uint32_t draws;       /* that have been watched */
    bool changed_since_draw;

    ARRAY(struct snapshot) snapshots;
    uint32_t first[WRITTEN_PAGES], last[WRITTEN_PAGES]; /* indices plus 1 */
    uint64_t declared[PAGE_MAP_WORDS];                  /* by any header of the scene */
    uint64_t armed[PAGE_MAP_WORDS];                     /* drawn from since their last snapshot */
    uint32_t armed_primitives;

    /* The bytes of an armed page that were drawn from, so that writes beside them cost nothing. */
    uint64_t armed_whole[PAGE_MAP_WORDS];
    struct page_part armed_parts[WRITTEN_PAGES];
};

/* `block` is the live one that the texture is in, or NULL. */
void watch_texture(struct watch *watch, uint32_t tsp, uint32_t tcw, const struct block *block,
                   bool copy_now);
void watch_texture_again(struct watch *watch, uint32_t tsp, uint32_t tcw);

/* Before each draw's textures. */
void watch_next_draw(struct watch *watch);

/* The range may be in the palette's page. */
void watch_before_write(struct watch *watch, uint32_t offset, uint32_t size);
void watch_unseen_change(struct watch *watch, const struct sim_change *change);

void watch_finish(struct watch *watch);

/* Starts a scene, and keeps only the snapshots taken from `tick` on. */
void watch_begin(struct watch *watch, uint64_t tick);

static inline bool watch_follows_finish(const struct watch *watch, uint64_t tick)
{
    return watch->finish_tick && tick >= watch->finish_tick;
}

#endif
