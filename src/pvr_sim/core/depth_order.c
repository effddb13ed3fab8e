#include "pvr_sim/core/depth_order.h"

#include "pvr_sim/reference/isp.h"

struct sim_depth_range sim_depth_range_of(const struct sim_depth_plane *plane)
{
    const uint32_t last = SIM_TILE - 1;
    uint32_t column = plane->per_column > 0 ? last : 0, row = plane->per_row > 0 ? last : 0;
    int32_t nearest = sim_depth_key(plane, column, row);
    bool level = !plane->per_column && !plane->per_row;
    return (struct sim_depth_range){ level ? nearest
                                           : sim_depth_key(plane, last - column, last - row),
                                     nearest };
}

void sim_depth_order_begin(struct sim_depth_order *order, int32_t behind)
{
    order->older = order->all = behind;
    order->count = 0;
}

static bool overlap(const struct sim_footprint *a, const struct sim_footprint *b)
{
    uint32_t shared = 0, end = a->end_row < b->end_row ? a->end_row : b->end_row;
    for (uint32_t row = a->first_row > b->first_row ? a->first_row : b->first_row; row < end; row++)
        shared |= a->covered.rows[row] & b->covered.rows[row];
    return shared;
}

bool sim_depth_order_is_behind(const struct sim_depth_order *order,
                               const struct sim_footprint *footprint, int32_t depth)
{
    if (depth > order->all)
        return true;
    for (uint32_t age = 1; age <= order->count && age <= SIM_RECENT_FOOTPRINTS; age++) {
        uint32_t i = (order->count - age) % SIM_RECENT_FOOTPRINTS;
        if (order->nearest[i] >= depth && overlap(footprint, &order->recent[i]))
            return false;
    }
    return depth > order->older;
}

void sim_depth_order_add(struct sim_depth_order *order, const struct sim_footprint *footprint,
                         int32_t nearest)
{
    uint32_t i = order->count % SIM_RECENT_FOOTPRINTS;
    if (order->count++ >= SIM_RECENT_FOOTPRINTS)
        order->older = sim_max(order->older, order->nearest[i]);
    order->all = sim_max(order->all, nearest);
    order->nearest[i] = nearest;
    order->recent[i] = *footprint;
}
