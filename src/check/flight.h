/*
 * The model renders a scene in an instant, but a console goes on reading its textures and palette
 * until the program has waited for it. The scene is "in flight", and changes in that time are
 * races.
 */
#ifndef CHECK_FLIGHT_H
#define CHECK_FLIGHT_H

#include "check/memory.h"

/* KOS starts no scene until the one before the last is over. */
#define MAX_FLIGHTS 2U

#define HOW_TO_WAIT "call pvr_wait_ready() and then pvr_wait_render_done() first"

/* One word of a bitmap of cells. */
struct cell_span {
    uint32_t index;
    uint64_t cells;
};

typedef ARRAY(struct cell_span) span_list;

struct drawn_texture {
    uint32_t site, tsp, tcw;
};

/* The cells of one page that a texture was read from. */
struct flight_part {
    struct drawn_texture texture;
    uint32_t first_cell, end_cell;
    uint32_t earlier; /* in the same page, as an index plus 1 */
};

struct flight {
    uint32_t scene; /* 0 for none */
    uint64_t pages[PAGE_MAP_WORDS];
    uint64_t cells[WRITTEN_PAGES * PAGE_CELL_WORDS];
    uint32_t latest_part[WRITTEN_PAGES];
    ARRAY(struct flight_part) parts;
};

struct flights {
    const struct memory *memory;
    struct flight scenes[MAX_FLIGHTS];
};

struct flight *flights_begin(struct flights *flights, uint32_t scene);
void flights_add(const struct flights *flights, struct flight *flight, struct drawn_texture texture,
                 const span_list *cells);

/* Scenes up to this one are known to be over. */
void flights_end(struct flights *flights, uint32_t scene);
void flights_release(struct flights *flights);

void flights_vram_changed(const struct flights *flights, const struct sim_change *change);
void flights_palette_changes(const struct flights *flights, uint32_t first_entry, uint32_t count);
void flights_block_freed(const struct flights *flights, const struct block *block);

/* These also word the findings of a scene that renders late. PALETTE_ENTRIES means the format. */
void flight_report_texture(const struct memory *memory, uint32_t offset,
                           struct drawn_texture texture);
void flight_report_palette(struct report *report, uint32_t site, uint32_t entry,
                           uint32_t draw_site);
void flight_report_free(struct report *report, const struct block *block, uint32_t draw_site);

#endif
