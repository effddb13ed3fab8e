#include "pvr_sim/core/layers.h"

/* Fragments are ordered by depth, then by tag. */
static bool is_nearer(const struct sim_tile *tile, int32_t depth, uint32_t owner,
                      int32_t other_depth, uint32_t other_owner)
{
    return depth != other_depth ? depth > other_depth
                                : sim_tag_of(tile, owner) > sim_tag_of(tile, other_owner);
}

void sim_empty_layers(struct sim_tile *tile)
{
    memset(tile->layers.counts, 0, sizeof tile->layers.counts);
    memcpy(tile->layers.nearest, tile->depth, sizeof tile->depth);
    tile->layers.latest_tag = 0;
}

/* False if a fragment, this one or the nearest, had to go for want of room. */
static bool insert_fragment(struct sim_tile *tile, uint32_t pixel, int32_t depth, uint32_t owner)
{
    struct sim_layers *layers = &tile->layers;
    if (depth > layers->nearest[pixel])
        layers->nearest[pixel] = depth;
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

bool sim_insert_footprint(struct sim_tile *tile, struct sim_footprint *footprint)
{
    if (!footprint->columns)
        return true;
    uint32_t owner = footprint->primitive;
    bool latest = sim_tag_of(tile, owner) >= tile->layers.latest_tag;
    if (latest)
        tile->layers.latest_tag = sim_tag_of(tile, owner);
    if (tile->kernels->append && tile->kernels->append(tile, footprint, latest))
        return true;

    int32_t depths[SIM_TILE_PIXELS];
    tile->kernels->depth_keys(footprint, depths);
    bool fits = true;
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++)
        for (uint32_t bits = footprint->covered.rows[row]; bits; bits &= bits - 1) {
            uint32_t pixel = row * SIM_TILE + (uint32_t)__builtin_ctz(bits);
            if (is_nearer(tile, depths[pixel], owner, tile->depth[pixel], tile->owners[pixel]))
                fits &= insert_fragment(tile, pixel, depths[pixel], owner);
        }
    return fits;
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
