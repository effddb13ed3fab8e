/* Shaders set a byte for each texel that they fetch, which costs one store and needs no lock. */
#ifndef PVR_SIM_KERNELS_MARKS_H
#define PVR_SIM_KERNELS_MARKS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SIM_SUMMARY_TEXELS 64U

/* One material's, shared by all threads. */
struct sim_marks {
    uint8_t *texels;    /* laid out as sim_level_start() says */
    uint8_t *summaries; /* a byte for each SIM_SUMMARY_TEXELS of those, set if any of them is */
    atomic_bool wrapped_u, wrapped_v;
};

static inline void sim_mark(uint8_t *bytes, size_t index)
{
    __atomic_store_n(&bytes[index], 1, __ATOMIC_RELAXED);
}

/* At most SIM_SUMMARY_TEXELS. */
static inline void sim_mark_texels(const struct sim_marks *marks, uint32_t first, uint32_t count)
{
    uint8_t *texels = marks->texels;
    for (size_t i = first; i < first + count; i++)
        sim_mark(texels, i);
    sim_mark(marks->summaries, first / SIM_SUMMARY_TEXELS);
    sim_mark(marks->summaries, (first + count - 1) / SIM_SUMMARY_TEXELS);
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
