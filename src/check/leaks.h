/* Blocks that are allocated and never freed, by the site that allocates them. */
#ifndef CHECK_LEAKS_H
#define CHECK_LEAKS_H

#include "check/memory.h"
#include "support/table.h"

struct holdings {
    uint32_t key; /* the site */
    uint32_t live_blocks, live_bytes, peak_bytes;
    uint32_t growths; /* frames in which it reached a new peak */
    uint32_t first_growth_frame, growth_frames[4];
    bool reported;
};

struct leaks {
    const struct memory *memory;
    TABLE(struct holdings) sites;
};

/* Both are for blocks of the heap. */
void leaks_allocated(struct leaks *leaks, const struct block *block);
void leaks_freed(struct leaks *leaks, const struct block *block);

uint32_t leaks_bytes_of(const struct leaks *leaks, uint32_t site);

void leaks_judge_growth(struct leaks *leaks);
void leaks_judge_shutdown(struct leaks *leaks);

#endif
