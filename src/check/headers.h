/* What a header shows by itself, and what its context held before it was packed into words. */
#ifndef CHECK_HEADERS_H
#define CHECK_HEADERS_H

#include "check/memory.h"
#include "support/table.h"

/* A texture as pvr_poly_compile() was given it. */
struct compiled {
    uint64_t key;
    bool known; /* false for a header that was made by hand */
    bool bad_size, had_block, in_main_memory;
    uint32_t site;
    uintptr_t base;
    uint64_t block_changes; /* that there had been */
};

struct headers {
    const struct memory *memory;
    TABLE(struct compiled) compiled;
    size_t next;    /* the one after the last that was looked up */
    bool hand_made; /* the program builds or patches headers, so the table can mislead */
};

/* One of a draw's textures, when the program sent it. */
struct texture_use {
    struct block *block; /* held; NULL unless it was live */
    struct compiled compiled;
};

void headers_compiled(struct headers *headers, const struct event *event);
void headers_bank_refused(struct report *report, uint32_t bank, uint32_t bits);

/* One that is not `known` if none was compiled so. It lasts until the next is. */
const struct compiled *headers_look_up(struct headers *headers, uint32_t tsp, uint32_t tcw);

/* `uses` has the draw's textures, and `stride` is the register's value. */
void headers_judge_draw(const struct memory *memory, uint32_t index, const struct sim_draw *draw,
                        const struct texture_use *uses, uint32_t stride);

void note_compiled(struct report *report, const struct texture_use *use, uint32_t draw_site);

#endif
