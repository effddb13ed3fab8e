/* The account of what has been written since it was allocated: a bit for each 16-bit "cell". */
#ifndef TRACE_WRITTEN_H
#define TRACE_WRITTEN_H

#include "pvr_sim/vram.h"
#include "trace/record.h"

/* The palette is one more page after VRAM, so the same code serves texels and entries. */
#define PALETTE_ENTRIES 1024U
#define PALETTE_OFFSET(entry) (PVRSIM_VRAM_SIZE + 4 * (entry))
#define WRITTEN_PAGES (SIM_PAGE_COUNT + 1)

enum writer_kind {
    WRITER_UPLOAD,
    WRITER_STORE, /* through a pointer; without store checks, its site is unknown */
    WRITER_RENDER,
    WRITER_REGISTER, /* a palette entry */
};

struct written_map {
    union {
        uint64_t words[WRITTEN_PAGES * RECORD_WRITTEN_BYTES / 8];
        uint8_t pages[WRITTEN_PAGES][RECORD_WRITTEN_BYTES]; /* as WRITTEN records carry them */
    };
};

/* Every cell that the bytes touch. What lies past the end of VRAM is ignored. */
void written_set(struct written_map *map, uint32_t offset, uint32_t size, bool value);

/* Marks the rows of a target in the 64-bit view, and returns where the last one ends. */
uint32_t written_render(struct written_map *map, const pvrsim_surface *target);

bool written_get(const struct written_map *map, uint32_t offset);

#endif
