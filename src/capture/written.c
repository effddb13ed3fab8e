#include "capture/written.h"

#define WORD_COUNT (PVRSIM_VRAM_SIZE / 2)

static void set_bit(uint8_t *bits, uint64_t word, bool value)
{
    uint8_t bit = (uint8_t)(1U << word % 8);
    bits[word / 8] = value ? bits[word / 8] | bit : bits[word / 8] & ~bit;
}

void written_set(struct written_map *map, uint32_t offset, uint32_t size, bool value)
{
    uint8_t *bits = (uint8_t *)map;
    uint64_t word = offset / 2, end = size ? ((uint64_t)offset + size + 1) / 2 : 0;
    end = end < WORD_COUNT ? end : WORD_COUNT;
    for (; word < end && word % 8; word++)
        set_bit(bits, word, value);
    for (; word < end && end % 8; end--)
        set_bit(bits, end - 1, value);
    if (word < end)
        memset(bits + word / 8, value ? 0xFF : 0, (end - word) / 8);
}

bool written_get(const struct written_map *map, uint32_t offset)
{
    uint32_t word = offset / 2 % WORD_COUNT;
    return ((const uint8_t *)map)[word / 8] >> word % 8 & 1;
}
