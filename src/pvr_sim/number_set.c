#include "pvr_sim/number_set.h"

#include "support/bits.h"

#define LEVELS 3U

static const uint32_t first_word[LEVELS] = { 0, 64 * 64, 64 * 64 + 64 };

void sim_numbers_add(struct sim_number_set *set, uint32_t number)
{
    for (uint32_t level = 0; level < LEVELS; level++, number /= 64)
        set->words[first_word[level] + number / 64] |= UINT64_C(1) << number % 64;
}

void sim_numbers_remove(struct sim_number_set *set, uint32_t number)
{
    for (uint32_t level = 0; level < LEVELS; level++, number /= 64) {
        uint64_t *word = &set->words[first_word[level] + number / 64];
        *word &= ~(UINT64_C(1) << number % 64);
        if (*word)
            return;
    }
}

/* From a set bit of `level` down to a member, by the bit that `pick` chooses in each word. */
static uint32_t descend(const struct sim_number_set *set, uint32_t level, uint32_t bit,
                        uint32_t (*pick)(uint64_t word))
{
    while (level-- > 0)
        bit = 64 * bit + pick(set->words[first_word[level] + bit]);
    return bit;
}

uint32_t sim_numbers_above(const struct sim_number_set *set, uint32_t number)
{
    if (number >= SIM_NUMBER_LIMIT)
        return 0;
    for (uint32_t level = 0; level < LEVELS; level++, number /= 64) {
        uint64_t above = set->words[first_word[level] + number / 64] & ~UINT64_C(1) << number % 64;
        if (above)
            return descend(set, level, number / 64 * 64 + bits_lowest(above), bits_lowest);
    }
    return 0;
}

uint32_t sim_numbers_below(const struct sim_number_set *set, uint32_t number)
{
    if (number >= SIM_NUMBER_LIMIT)
        return set->words[first_word[LEVELS - 1]] ? descend(set, LEVELS, 0, bits_highest) : 0;
    for (uint32_t level = 0; level < LEVELS; level++, number /= 64) {
        uint64_t below = set->words[first_word[level] + number / 64] & ~(UINT64_MAX << number % 64);
        if (below)
            return descend(set, level, number / 64 * 64 + bits_highest(below), bits_highest);
    }
    return 0;
}
