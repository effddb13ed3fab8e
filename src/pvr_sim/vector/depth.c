/* The depth test, down one strip of columns at a time. */
#include "pvr_sim/vector/depth.h"

static bool is_positive(const struct sim_depth_plane *plane)
{
    int32_t falls =
        (plane->per_column < 0 ? plane->per_column : 0) + (plane->per_row < 0 ? plane->per_row : 0);
    return plane->start + (int32_t)(SIM_TILE - 1) * falls > 0;
}

INLINE vi32 compare(enum sim_depth_mode mode, vi32 keys, vi32 stored)
{
    if (mode == SIM_DEPTH_GREATER)
        return keys > stored;
    if (mode == SIM_DEPTH_GREATER_EQUAL)
        return keys >= stored;
    int32_t less = mode & SIM_DEPTH_LESS ? -1 : 0, equal = mode & SIM_DEPTH_EQUAL ? -1 : 0,
            greater = mode & SIM_DEPTH_GREATER ? -1 : 0;
    return ((keys < stored) & (less ^ equal)) ^ ((keys > stored) & (greater ^ equal)) ^ equal;
}

enum slope {
    LEVEL,
    POSITIVE,
    ANY_SIGN
};

INLINE void test(struct sim_tile *tile, struct sim_footprint *footprint, enum sim_depth_mode mode,
                 uint32_t writes, enum slope slope)
{
    int32_t exponent = footprint->depth.exponent, per_row = footprint->depth.per_row;
    vi32 level_keys = keys_of(splat(footprint->depth.start), exponent, true);
    vu32 owner = splat_u(footprint->primitive);
    uint32_t *first = footprint->covered.rows + footprint->first_row;
    const uint32_t *end = footprint->covered.rows + footprint->end_row;
    for (uint32_t columns = footprint->columns; columns;) {
        uint32_t column = take_strip(&columns);
        vi32 t = slope == LEVEL ? level_keys : strip_start(footprint, column);
        size_t pixel = footprint->first_row * SIM_TILE + column;
        for (uint32_t *row = first; row < end; row++, pixel += SIM_TILE, t += per_row) {
            vi32 keys = slope == LEVEL ? level_keys : keys_of(t, exponent, slope == POSITIVE);
            vi32 stored = (vi32)load(tile->depth + pixel), covered = lanes_of(*row, column);
            vi32 passes = compare(mode, keys, stored);
            if (writes & SIM_WRITE_DEPTH)
                store(tile->depth + pixel, (vu32)choose_i(passes & covered, keys, stored));
            if (writes & SIM_WRITE_OWNER)
                store(tile->owners + pixel,
                      choose(passes & covered, owner, load(tile->owners + pixel)));
            if (writes & SIM_WRITE_FOOTPRINT && lane_bits(covered & ~passes))
                *row ^= lane_bits(covered & ~passes) << column;
        }
    }
}

/* The commonest tests get loops of their own. */
INLINE void test_positive(struct sim_tile *tile, struct sim_footprint *footprint,
                          enum sim_depth_mode mode, uint32_t writes, enum slope slope)
{
    const uint32_t opaque = SIM_WRITE_DEPTH | SIM_WRITE_OWNER;
    const uint32_t translucent = SIM_WRITE_DEPTH | SIM_WRITE_FOOTPRINT;
    if (mode == SIM_DEPTH_GREATER && writes == opaque)
        test(tile, footprint, SIM_DEPTH_GREATER, opaque, slope);
    else if (mode == SIM_DEPTH_GREATER_EQUAL && writes == opaque)
        test(tile, footprint, SIM_DEPTH_GREATER_EQUAL, opaque, slope);
    else if (mode == SIM_DEPTH_GREATER && writes == translucent)
        test(tile, footprint, SIM_DEPTH_GREATER, translucent, slope);
    else
        test(tile, footprint, mode, writes, slope);
}

void sim_vector_test_depth(struct sim_tile *tile, struct sim_footprint *footprint,
                           enum sim_depth_mode mode, uint32_t writes)
{
    assert(sim_footprint_is_valid(footprint));
    const struct sim_depth_plane *plane = &footprint->depth;
    if (!footprint->columns)
        return;
    if (!fits_floats(plane)) {
        tile->paths[SIM_PATH_DEPTH_HANDED_BACK]++;
        sim_kernels_reference.test_depth(tile, footprint, mode, writes);
    } else if (!is_positive(plane)) {
        tile->paths[SIM_PATH_DEPTH_ANY_SIGN]++;
        test(tile, footprint, mode, writes, ANY_SIGN);
    } else if (plane->per_column || plane->per_row) {
        tile->paths[SIM_PATH_DEPTH_POSITIVE]++;
        test_positive(tile, footprint, mode, writes, POSITIVE);
    } else {
        tile->paths[SIM_PATH_DEPTH_LEVEL]++;
        test_positive(tile, footprint, mode, writes, LEVEL);
    }
}
