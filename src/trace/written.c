#include "trace/written.h"

#include "pvr_sim/surface.h"
#include "support/bits.h"

static uint32_t end_in_vram(uint64_t offset, uint32_t size)
{
    return offset + size < PVRSIM_VRAM_SIZE ? (uint32_t)offset + size : PVRSIM_VRAM_SIZE;
}

void written_set(struct written_map *map, uint32_t offset, uint32_t size, bool value)
{
    uint32_t end = size ? (end_in_vram(offset, size) + 1) / 2 : 0;
    if (value)
        bits_set_range(map->words, offset / 2, end);
    else
        bits_clear_range(map->words, offset / 2, end);
}

uint32_t written_render(struct written_map *map, const pvrsim_surface *target)
{
    uint32_t row_bytes = target->width * sim_pack_bytes(target->pack_mode);
    uint32_t row = target->address % PVRSIM_VRAM_SIZE, end = row;
    for (uint32_t y = 0; y < target->height && row < PVRSIM_VRAM_SIZE; y++, row += target->pitch) {
        written_set(map, row, row_bytes, true);
        end = end_in_vram(row, row_bytes);
    }
    return end;
}

bool written_get(const struct written_map *map, uint32_t offset)
{
    return bits_test(map->words, offset % PVRSIM_VRAM_SIZE / 2);
}
