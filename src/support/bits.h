/* Bitmaps of 64-bit words. Ranges run from `first` up to, but not including, `end`. */
#ifndef SUPPORT_BITS_H
#define SUPPORT_BITS_H

#include <stdbool.h>
#include <stdint.h>

/* Runs its body with `bit` as the position of each set bit of `word`, lowest first. */
#define FOR_EACH_BIT(bit, word)                                                                   \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name */                        \
    for (uint64_t bit##_rest = (word), bit = 0; bit##_rest && (bit = bits_lowest(bit##_rest), 1); \
         bit##_rest &= bit##_rest - 1)

static inline uint32_t bits_lowest(uint64_t word)
{
    return (uint32_t)__builtin_ctzll(word);
}

static inline uint32_t bits_highest(uint64_t word)
{
    return 63 - (uint32_t)__builtin_clzll(word);
}

static inline bool bits_test(const uint64_t *map, uint32_t bit)
{
    return map[bit / 64] >> bit % 64 & 1;
}

static inline void bits_set(uint64_t *map, uint32_t bit)
{
    map[bit / 64] |= UINT64_C(1) << bit % 64;
}

static inline void bits_clear(uint64_t *map, uint32_t bit)
{
    map[bit / 64] &= ~(UINT64_C(1) << bit % 64);
}

/* The part of a range that falls in word `index`. */
static inline uint64_t bits_of_range(uint32_t index, uint32_t first, uint32_t end)
{
    uint32_t low = 64 * index;
    if (first >= low + 64 || end <= low)
        return 0;
    return (first > low ? UINT64_MAX << (first - low) : UINT64_MAX) &
           (end < low + 64 ? UINT64_MAX >> (low + 64 - end) : UINT64_MAX);
}

static inline void bits_set_range(uint64_t *map, uint32_t first, uint32_t end)
{
    for (uint32_t i = first / 64; 64 * i < end; i++)
        map[i] |= bits_of_range(i, first, end);
}

static inline void bits_clear_range(uint64_t *map, uint32_t first, uint32_t end)
{
    for (uint32_t i = first / 64; 64 * i < end; i++)
        map[i] &= ~bits_of_range(i, first, end);
}

/* 32 bits, each set if either of a pair of neighbours is. */
static inline uint64_t bits_halve(uint64_t word)
{
    word = (word | word >> 1) & 0x5555555555555555U;
    word = (word | word >> 1) & 0x3333333333333333U;
    word = (word | word >> 2) & 0x0F0F0F0F0F0F0F0FU;
    word = (word | word >> 4) & 0x00FF00FF00FF00FFU;
    word = (word | word >> 8) & 0x0000FFFF0000FFFFU;
    return (word | word >> 16) & 0xFFFFFFFFU;
}

#endif
