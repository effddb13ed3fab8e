/* Depth keys and the depth test, down one strip of columns at a time. */
#include "pvr_sim/vector/kernels.h"

/* Outside this range a key could leave the exponents of a float. */
static bool is_tame(const struct sim_depth_plane *plane)
{
    return plane->exponent >= -126 && plane->exponent <= 96;
}

static bool is_positive(const struct sim_depth_plane *plane)
{
    int32_t falls =
        (plane->per_column < 0 ? plane->per_column : 0) + (plane->per_row < 0 ? plane->per_row : 0);
    return plane->start + 31 * falls > 0;
}

/* The conversion truncates, as the chip does, because of the rounding mode. */
INLINE vi32 keys_of(vi32 t, int32_t exponent, bool positive)
{
    vi32 keys = (vi32)((vu32)to_float(t) + ((uint32_t)exponent << 23)) & ~31;
    if (positive)
        return keys;
    vi32 negative = (t >> 10) + (INT32_MIN + ((exponent + 26 + 122) << 20) + (1 << 19));
    return choose_i(t >> 31, negative, keys & (t > 0));
}

INLINE vi32 strip_start(const struct sim_footprint *footprint, uint32_t column)
{
    const struct sim_depth_plane *plane = &footprint->depth;
    return (LANE_NUMBERS + (int32_t)column) * plane->per_column +
           (plane->start + (int32_t)footprint->first_row * plane->per_row);
}

INLINE vi32 compare(enum sim_depth_mode mode, vi32 keys, vi32 stored)
{
    if (mode == SIM_DEPTH_GREATER)
        return keys > stored;
    int32_t less = -(int32_t)(mode & 1), equal = -(int32_t)(mode >> 1 & 1),
            greater = -(int32_t)(mode >> 2);
    return ((keys < stored) & (less ^ equal)) ^ ((keys > stored) & (greater ^ equal)) ^ equal;
}

INLINE void test(struct sim_tile *tile, struct sim_footprint *footprint, enum sim_depth_mode mode,
                 uint32_t writes, bool positive)
{
    uint32_t first_row = footprint->first_row, end_row = footprint->end_row;
    int32_t exponent = footprint->depth.exponent, per_row = footprint->depth.per_row;
    vu32 owner = splat_u(footprint->primitive);
    uint32_t *rows = footprint->covered.rows;
    for (uint32_t columns = footprint->columns; columns;) {
        uint32_t column = (uint32_t)__builtin_ctz(columns) & ~(LANES - 1);
        columns &= ~(ALL_LANE_BITS << column);
        vi32 t = strip_start(footprint, column);
        for (uint32_t row = first_row; row < end_row; row++, t += per_row) {
            int32_t *depth = tile->depth + row * SIM_TILE + column;
            uint32_t *owners = tile->owners + row * SIM_TILE + column;
            vi32 keys = keys_of(t, exponent, positive), stored = (vi32)load(depth);
            vi32 covered = lanes_of(rows[row], column);
            vi32 passed = compare(mode, keys, stored) & covered;
            if (writes & SIM_WRITE_DEPTH)
                store(depth, (vu32)choose_i(passed, keys, stored));
            if (writes & SIM_WRITE_OWNER)
                store(owners, choose(passed, owner, load(owners)));
            if (writes & SIM_WRITE_FOOTPRINT)
                rows[row] ^= lane_bits(covered ^ passed) << column;
        }
    }
}

void vector_test_depth(struct sim_tile *tile, struct sim_footprint *footprint,
                       enum sim_depth_mode mode, uint32_t writes)
{
    const uint32_t opaque = SIM_WRITE_DEPTH | SIM_WRITE_OWNER;
    const uint32_t translucent = SIM_WRITE_DEPTH | SIM_WRITE_FOOTPRINT;
    if (!footprint->columns)
        return;
    if (!is_tame(&footprint->depth))
        sim_kernels_reference.test_depth(tile, footprint, mode, writes);
    else if (!is_positive(&footprint->depth))
        test(tile, footprint, mode, writes, false);
    else if (mode == SIM_DEPTH_GREATER && writes == opaque)
        test(tile, footprint, SIM_DEPTH_GREATER, opaque, true);
    else if (mode == SIM_DEPTH_GREATER && writes == translucent)
        test(tile, footprint, SIM_DEPTH_GREATER, translucent, true);
    else
        test(tile, footprint, mode, writes, true);
}

void vector_depth_keys(const struct sim_footprint *footprint, int32_t keys[SIM_TILE_PIXELS])
{
    if (!is_tame(&footprint->depth)) {
        sim_kernels_reference.depth_keys(footprint, keys);
        return;
    }
    for (uint32_t column = 0; column < SIM_TILE; column += LANES) {
        if (!(footprint->columns >> column & ALL_LANE_BITS))
            continue;
        vi32 t = strip_start(footprint, column);
        for (uint32_t row = footprint->first_row; row < footprint->end_row; row++) {
            store(keys + row * SIM_TILE + column,
                  (vu32)keys_of(t, footprint->depth.exponent, false));
            t += footprint->depth.per_row;
        }
    }
}
