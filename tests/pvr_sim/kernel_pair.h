/*
 * Two tiles alike, one for the reference and one for a set of vector kernels, with a frame whose
 * vertices a test may set to anything. No pass runs, so that a kernel can be called alone.
 */
#ifndef TESTS_KERNEL_PAIR_H
#define TESTS_KERNEL_PAIR_H

#include "pvr_sim/core/texture_cache.h"
#include "pvr_sim/core/tile.h"
#include "pvr_sim/kernels/float_mode.h"
#include "rig.h"

#define PAIR_PRIMITIVES SIM_FOOTPRINT_BATCH

struct kernel_pair {
    uint64_t seed;
    struct rig *rig;
    struct sim_frame frame;
    struct sim_texture_cache cache;
    struct sim_region region;
    struct sim_tile *reference, *vector;
    struct sim_float_mode callers_mode;
};

/* Calls `test` with a new pair for each set that this processor can run. */
void pair_for_each_set(void (*test)(struct kernel_pair *pair));

struct pair_header {
    uint32_t pcw, isp, tsp, tcw;
};

/*
 * A frame of PAIR_PRIMITIVES triangles or sprites, which the headers share out in turn. The tile
 * moves to a new place, and both get the same random colours.
 */
void pair_build_frame(struct kernel_pair *pair, const struct pair_header *headers, uint32_t count);

/* The primitive's header must be textured, with 32-bit coordinates and an offset colour. */
void pair_set_corner(struct kernel_pair *pair, uint32_t primitive, uint32_t corner,
                     struct rig_vertex vertex);

/* For any header. */
void pair_set_position(struct kernel_pair *pair, uint32_t primitive, uint32_t corner, float x,
                       float y, float z);

/* The vector tile must have taken all of these paths. */
void pair_assert_reached(const struct kernel_pair *pair, enum sim_path first, enum sim_path last);

#define PAIR_ASSERT_SAME(pair, round, member)                                                      \
    do {                                                                                           \
        if (memcmp((pair)->reference->member, (pair)->vector->member,                              \
                   sizeof((pair)->vector->member)) != 0)                                           \
            fail_msg("%s: " #member " differs in round %u", (pair)->vector->kernels->name, round); \
    } while (0)

#endif
