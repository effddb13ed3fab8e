/*
 * Shaders set a byte for each texel that they fetch. Threads store only ones, and nothing reads
 * them until all have finished, so their stores may overlap and need no lock.
 */
#ifndef PVR_SIM_KERNELS_MARKS_H
#define PVR_SIM_KERNELS_MARKS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SIM_SUMMARY_TEXELS 64U

#define SIM_STORES_OVERLAP __attribute__((no_sanitize("thread")))

/* One material's, shared by all threads. */
struct sim_marks {
    uint8_t *texels;    /* laid out as sim_level_start() says */
    uint8_t *summaries; /* until dense: a byte for each SIM_SUMMARY_TEXELS, set if any of them is */

    /* Samples still to come before a search of every byte costs less than keeping summaries. */
    atomic_int until_dense;
    atomic_bool wrapped_u, wrapped_v;
};

static inline bool sim_marks_are_dense(const struct sim_marks *marks)
{
    return marks->until_dense <= 0;
}

/* Before that many samples are marked. */
static inline void sim_marks_count(struct sim_marks *marks, uint32_t samples)
{
    if (!sim_marks_are_dense(marks))
        marks->until_dense -= (int32_t)samples;
}

/* Several marks, at any address. */
typedef uint16_t __attribute__((may_alias, aligned(1))) sim_two_marks;
typedef uint32_t __attribute__((may_alias, aligned(1))) sim_four_marks;
typedef uint64_t __attribute__((may_alias, aligned(1))) sim_eight_marks;

SIM_STORES_OVERLAP static inline void sim_mark(uint8_t *bytes, size_t index)
{
    bytes[index] = 1;
}

SIM_STORES_OVERLAP static inline void sim_mark_pair(uint8_t *bytes, size_t index)
{
    *(sim_two_marks *)(bytes + index) = 0x0101;
}

/* `count` is from 1 to 32. */
SIM_STORES_OVERLAP static inline void sim_mark_row(uint8_t *start, uint32_t count)
{
    uint8_t *end = start + count;
    if (count >= 8) {
        size_t step = count > 16 ? 8 : 0;
        const uint64_t eight = 0x0101010101010101;
        *(sim_eight_marks *)start = eight;
        *(sim_eight_marks *)(start + step) = eight;
        *(sim_eight_marks *)(end - 8 - step) = eight;
        *(sim_eight_marks *)(end - 8) = eight;
    } else if (count >= 4) {
        *(sim_four_marks *)start = 0x01010101;
        *(sim_four_marks *)(end - 4) = 0x01010101;
    } else {
        start[0] = start[count / 2] = end[-1] = 1;
    }
}

/* Rows of up to 32 texels, `pitch` apart, with their summaries. */
static inline void sim_mark_texels(const struct sim_marks *marks, uint32_t first, uint32_t count,
                                   uint32_t rows, uint32_t pitch)
{
    uint8_t *texels = marks->texels, *summaries = marks->summaries;
    bool dense = sim_marks_are_dense(marks);
    for (uint32_t row = 0; row < rows; row++)
        sim_mark_row(texels + first + row * pitch, count);
    for (; !dense && rows; rows--, first += pitch) {
        sim_mark(summaries, first / SIM_SUMMARY_TEXELS);
        sim_mark(summaries, (first + count - 1) / SIM_SUMMARY_TEXELS);
    }
}

/* Read first, so that threads do not fight over the cache line. */
static inline void sim_mark_wraps(struct sim_marks *marks, bool u, bool v)
{
    if (u && !marks->wrapped_u)
        marks->wrapped_u = true;
    if (v && !marks->wrapped_v)
        marks->wrapped_v = true;
}

#endif
