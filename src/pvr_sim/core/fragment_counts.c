#include "pvr_sim/core/fragment_counts.h"

#include "texel/vector.h"

#include <assert.h>

static texel_u32x4 four_rows(const struct sim_mask *mask, uint32_t row)
{
    return (texel_u32x4)texel_load(mask->rows + row);
}

void sim_count_fragments(struct sim_fragment_counts *counts, const struct sim_footprint *footprint)
{
    if (++counts->footprints >> counts->digit_count) {
        assert(counts->digit_count < SIM_COUNT_DIGITS);
        counts->digits[counts->digit_count++] = (struct sim_mask){ 0 };
    }
    struct sim_mask *end = counts->digits + counts->digit_count;
    uint32_t first_row = footprint->first_row, height = footprint->end_row - first_row;
    for (uint32_t row = first_row & ~3U; row < first_row + height; row += 4) {
        texel_u32x4 down = (texel_u32x4){ 0, 1, 2, 3 } + (row - first_row);
        texel_u32x4 carry = four_rows(&footprint->covered, row) & (texel_u32x4)(down < height);
        for (struct sim_mask *digit = counts->digits; digit < end; digit++) {
            texel_u32x4 before = four_rows(digit, row);
            texel_store(digit->rows + row, (texel_u8x16)(before ^ carry));
            carry &= before;
        }
    }
}

void sim_find_count_changes(const struct sim_fragment_counts *counts, struct sim_mask *changes)
{
    for (uint32_t row = 0; row < SIM_TILE; row += 4) {
        texel_u32x4 changed = { 0 };
        for (uint32_t i = 0; i < counts->digit_count; i++)
            changed |= four_rows(&counts->digits[i], row) ^ four_rows(&counts->digits[i], row) << 1;
        texel_store(changes->rows + row, (texel_u8x16)changed);
    }
}

/* From the highest digit down, only the pixels that have it stay in the running, if any do. */
uint32_t sim_greatest_count(const struct sim_fragment_counts *counts)
{
    struct sim_mask leaders, ahead;
    memset(&leaders, 0xFF, sizeof leaders);
    uint32_t greatest = 0;
    for (uint32_t i = counts->digit_count; i-- > 0;) {
        for (uint32_t row = 0; row < SIM_TILE; row++)
            ahead.rows[row] = leaders.rows[row] & counts->digits[i].rows[row];
        if (!sim_mask_is_empty(&ahead)) {
            leaders = ahead;
            greatest |= 1U << i;
        }
    }
    return greatest;
}
