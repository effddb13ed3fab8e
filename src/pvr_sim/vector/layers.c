/* Sorts fragments for a vector of pixels at once, each lane at its own depth in the layers. */
#include "pvr_sim/reference/layers.h"

#include "pvr_sim/vector/depth.h"

struct fragments {
    vi32 depths;
    const uint32_t *owners;
};

/* Of these lanes, those in which the first fragment is nearer. Tags are looked up only for ties. */
INLINE vi32 nearer_lanes(const struct sim_tile *tile, vi32 lanes, struct fragments first,
                         struct fragments second)
{
    vi32 nearer = lanes & (first.depths > second.depths);
    uint32_t ties = lane_bits(lanes & (first.depths == second.depths)), won = 0;
    if (__builtin_expect(!ties, 1))
        return nearer;
    for (; ties; ties &= ties - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(ties);
        won |=
            (uint32_t)(sim_tag_of(tile, first.owners[lane]) > sim_tag_of(tile, second.owners[lane]))
            << lane;
    }
    return nearer | lanes_of(won, 0);
}

INLINE void store_lanes(struct sim_layer *layer, size_t pixel, vi32 lanes, vi32 depths, vu32 owners)
{
    store(layer->depths + pixel, choose(lanes, (vu32)depths, load(layer->depths + pixel)));
    store(layer->owners + pixel, choose(lanes, owners, load(layer->owners + pixel)));
}

/* An insertion sort. A lane joins in at its first free layer; `top` is the highest of those. */
INLINE void sink(struct sim_tile *tile, size_t pixel, vi32 lanes, int32_t top, struct fragments new)
{
    struct sim_layer *layers = tile->layers.items;
    vi32 counts = (vi32)load(tile->layers.counts + pixel);
    store(tile->layers.counts + pixel, (vu32)(counts - lanes));
    for (; top > 0; top--) {
        vi32 here = lanes & (counts >= top);
        struct fragments below = { (vi32)load(layers[top - 1].depths + pixel),
                                   layers[top - 1].owners + pixel };
        vi32 rising = nearer_lanes(tile, here, below, new);
        store_lanes(&layers[top], pixel, here, choose_i(rising, below.depths, new.depths),
                    choose(rising, load(below.owners), load(new.owners)));
        lanes &= rising | ~here;
        if (!lane_bits(lanes))
            return;
    }
    store_lanes(layers, pixel, lanes, new.depths, load(new.owners));
}

bool sim_vector_insert(struct sim_tile *tile, const struct sim_footprint *footprint)
{
    assert(sim_footprint_is_valid(footprint));
    if (!footprint->columns)
        return true;
    if (!fits_floats(&footprint->depth)) {
        tile->paths[SIM_PATH_INSERT_RANGE_HANDED_BACK]++;
        return sim_insert(tile, footprint);
    }
    tile->paths[SIM_PATH_INSERT]++;
    const struct sim_depth_plane plane = footprint->depth;
    const uint32_t owners[LANES] = { ALL_LANES(footprint->primitive) };
    bool fits = true;
    for (uint32_t columns = footprint->columns; columns;) {
        uint32_t column = take_strip(&columns);
        vi32 values = strip_start(footprint, column);
        for (uint32_t row = footprint->first_row; row < footprint->end_row;
             row++, values += plane.per_row) {
            size_t pixel = row * SIM_TILE + column;
            struct fragments new = { keys_of(values, plane.exponent, false), owners };
            struct fragments held = { (vi32)load(tile->depth + pixel), tile->owners + pixel };
            vi32 lanes =
                nearer_lanes(tile, lanes_of(footprint->covered.rows[row], column), new, held);
            if (!lane_bits(lanes))
                continue;
            int32_t top = max_of_lanes((vi32)load(tile->layers.counts + pixel) & lanes);
            if (__builtin_expect(top < (int32_t)tile->layers.capacity, 1)) {
                sink(tile, pixel, lanes, top, new);
                continue;
            }
            struct sim_footprint part = *footprint;
            part.first_row = row;
            part.end_row = row + 1;
            part.columns = part.covered.rows[row] &= ALL_LANE_BITS << column;
            tile->paths[SIM_PATH_INSERT_FULL_HANDED_BACK]++;
            fits &= sim_insert(tile, &part);
        }
    }
    return fits;
}

/* Neighbours mostly have the same number of fragments, so few rounds take all the lanes. */
void sim_vector_peel(struct sim_layers *layers, uint32_t nearer, const struct sim_mask *pixels)
{
    for (uint32_t row = 0; row < SIM_TILE; row++)
        for (uint32_t left = pixels->rows[row]; left;) {
            uint32_t first = (uint32_t)__builtin_ctz(left), column = first & ~(LANES - 1);
            uint32_t count = layers->counts[row * SIM_TILE + first];
            assert(nearer < count);
            size_t pixel = row * SIM_TILE + column;
            const struct sim_layer *layer = &layers->items[count - 1 - nearer];
            vi32 alike = (load(layers->counts + pixel) == count) & lanes_of(left, column);
            store_lanes(&layers->peeled, pixel, alike, (vi32)load(layer->depths + pixel),
                        load(layer->owners + pixel));
            left ^= lane_bits(alike) << column;
        }
}

void sim_vector_take_layer(struct sim_tile *tile, const struct sim_layer *layer,
                           const struct sim_mask *pixels)
{
    for (uint32_t row = 0; row < SIM_TILE; row++)
        for (uint32_t bits = pixels->rows[row], column = 0; bits && column < SIM_TILE;
             column += LANES) {
            size_t at = row * SIM_TILE + column;
            vi32 lanes = lanes_of(bits, column);
            store(tile->depth + at,
                  choose(lanes, load(layer->depths + at), load(tile->depth + at)));
            store(tile->owners + at,
                  choose(lanes, load(layer->owners + at), load(tile->owners + at)));
        }
}
