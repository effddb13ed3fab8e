/*
 * Sorting for each pixel.
 *
 * The console has no room to keep a pixel's fragments. It goes through the whole list again for
 * each layer, and each time finds the fragment that comes next by depth, or at equal depths by tag.
 * So polygons that pass through each other come out right, at a price for every layer.
 *
 * The model goes through the list once, and keeps each pixel's fragments sorted as they arrive.
 */
#include "pvr_sim/reference/layers.h"

#include "pvr_sim/reference/isp.h"

static bool is_nearer(const struct sim_tile *tile, int32_t depth, uint32_t owner,
                      int32_t other_depth, uint32_t other_owner)
{
    return depth != other_depth ? depth > other_depth
                                : sim_tag_of(tile, owner) > sim_tag_of(tile, other_owner);
}

/* False if a fragment, this one or the nearest, had to go for want of room. */
static bool insert_fragment(struct sim_tile *tile, uint32_t pixel, int32_t depth, uint32_t owner)
{
    struct sim_layers *layers = &tile->layers;
    assert(layers->capacity && layers->counts[pixel] <= layers->capacity);
    bool fits = layers->counts[pixel] < layers->capacity;
    struct sim_layer *layer = layers->items + layers->counts[pixel];
    if (fits) {
        layers->counts[pixel]++;
    } else {
        layer--;
        if (!is_nearer(tile, layer->depths[pixel], layer->owners[pixel], depth, owner))
            return false;
    }
    for (; layer > layers->items &&
           is_nearer(tile, layer[-1].depths[pixel], layer[-1].owners[pixel], depth, owner);
         layer--) {
        layer->depths[pixel] = layer[-1].depths[pixel];
        layer->owners[pixel] = layer[-1].owners[pixel];
    }
    layer->depths[pixel] = depth;
    layer->owners[pixel] = owner;
    return fits;
}

bool sim_insert(struct sim_tile *tile, const struct sim_footprint *footprint)
{
    assert(sim_footprint_is_valid(footprint));
    bool fits = true;
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++)
        for (uint32_t bits = footprint->covered.rows[row]; bits; bits &= bits - 1) {
            uint32_t column = (uint32_t)__builtin_ctz(bits), pixel = row * SIM_TILE + column;
            int32_t depth = sim_depth_key(&footprint->depth, column, row);
            if (is_nearer(tile, depth, footprint->primitive, tile->depth[pixel],
                          tile->owners[pixel]))
                fits &= insert_fragment(tile, pixel, depth, footprint->primitive);
        }
    return fits;
}

void sim_peel(struct sim_layers *layers, uint32_t nearer, const struct sim_mask *pixels)
{
    for (uint32_t row = 0; row < SIM_TILE; row++)
        for (uint32_t bits = pixels->rows[row]; bits; bits &= bits - 1) {
            uint32_t pixel = row * SIM_TILE + (uint32_t)__builtin_ctz(bits);
            assert(nearer < layers->counts[pixel]);
            const struct sim_layer *layer = &layers->items[layers->counts[pixel] - 1 - nearer];
            layers->peeled.depths[pixel] = layer->depths[pixel];
            layers->peeled.owners[pixel] = layer->owners[pixel];
        }
}

void sim_take_layer(struct sim_tile *tile, const struct sim_layer *layer,
                    const struct sim_mask *pixels)
{
    for (uint32_t row = 0; row < SIM_TILE; row++)
        for (uint32_t bits = pixels->rows[row]; bits; bits &= bits - 1) {
            uint32_t pixel = row * SIM_TILE + (uint32_t)__builtin_ctz(bits);
            tile->depth[pixel] = layer->depths[pixel];
            tile->owners[pixel] = layer->owners[pixel];
        }
}
