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
        uint32_t column = (uint32_t)__builtin_ctz(columns) & ~(LANES - 1);
        columns &= ~(ALL_LANE_BITS << column);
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
    else if (mode == SIM_DEPTH_GREATER && writes == translucent)
        test(tile, footprint, SIM_DEPTH_GREATER, translucent, slope);
    else
        test(tile, footprint, mode, writes, slope);
}

void vector_test_depth(struct sim_tile *tile, struct sim_footprint *footprint,
                       enum sim_depth_mode mode, uint32_t writes)
{
    const struct sim_depth_plane *plane = &footprint->depth;
    if (!footprint->columns)
        return;
    if (!is_tame(plane))
        sim_kernels_reference.test_depth(tile, footprint, mode, writes);
    else if (!is_positive(plane))
        test(tile, footprint, mode, writes, ANY_SIGN);
    else if (plane->per_column || plane->per_row)
        test_positive(tile, footprint, mode, writes, POSITIVE);
    else
        test_positive(tile, footprint, mode, writes, LEVEL);
}

/* Neighbours mostly have the same number of fragments, so few rounds store all the lanes. */
INLINE void append_lanes(struct sim_layers *layers, size_t pixel, vi32 lanes, vi32 keys, vu32 owner)
{
    vu32 counts = load(layers->counts + pixel);
    for (uint32_t left = lane_bits(lanes); left;) {
        uint32_t layer = layers->counts[pixel + (uint32_t)__builtin_ctz(left)];
        vi32 alike = (counts == layer) & lanes;
        struct sim_layer *to = &layers->items[layer];
        store(to->depths + pixel, choose(alike, (vu32)keys, load(to->depths + pixel)));
        store(to->owners + pixel, choose(alike, owner, load(to->owners + pixel)));
        left ^= lane_bits(alike);
    }
    store(layers->counts + pixel, counts - (vu32)lanes);
}

bool vector_append(struct sim_tile *tile, struct sim_footprint *footprint, bool wins_ties)
{
    struct sim_layers *layers = &tile->layers;
    if (!is_tame(&footprint->depth) || !is_positive(&footprint->depth))
        return false;
    int32_t exponent = footprint->depth.exponent, per_row = footprint->depth.per_row;
    vu32 owner = splat_u(footprint->primitive);
    vi32 capacity = splat((int32_t)layers->capacity);
    uint32_t remaining = 0;
    for (uint32_t columns = footprint->columns; columns;) {
        uint32_t column = (uint32_t)__builtin_ctz(columns) & ~(LANES - 1);
        columns &= ~(ALL_LANE_BITS << column);
        vi32 t = strip_start(footprint, column);
        for (uint32_t row = footprint->first_row; row < footprint->end_row; row++, t += per_row) {
            uint32_t *bits = &footprint->covered.rows[row];
            if (!(*bits >> column & ALL_LANE_BITS))
                continue;
            size_t pixel = row * SIM_TILE + column;
            vi32 keys = keys_of(t, exponent, true), covered = lanes_of(*bits, column);
            vi32 floor = (vi32)load(tile->depth + pixel),
                 nearest = (vi32)load(layers->nearest + pixel);
            vi32 last = covered & (keys > floor) & (keys + (int32_t)wins_ties > nearest) &
                        (capacity > (vi32)load(layers->counts + pixel));
            store(layers->nearest + pixel, (vu32)choose_i(last, keys, nearest));
            append_lanes(layers, pixel, last, keys, owner);
            uint32_t unsettled = lane_bits(covered & ~last & ~(floor > keys));
            *bits = (*bits & ~(ALL_LANE_BITS << column)) | unsettled << column;
            remaining |= unsettled;
        }
    }
    return !remaining;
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
