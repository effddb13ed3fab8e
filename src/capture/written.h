/* A bit for each 16-bit word of VRAM, laid out as WRITTEN records carry them. */
#ifndef CAPTURE_WRITTEN_H
#define CAPTURE_WRITTEN_H

#include "capture/record.h"
#include "pvr_sim/vram.h"

struct written_map {
    uint8_t pages[SIM_PAGE_COUNT][RECORD_WRITTEN_BYTES];
};

/* Every word that the bytes touch. What lies past the end of VRAM is ignored. */
void written_set(struct written_map *map, uint32_t offset, uint32_t size, bool value);

bool written_get(const struct written_map *map, uint32_t offset);

#endif
