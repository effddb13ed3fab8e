#include "check/uv_box.h"

#include <math.h>

/* A coordinate this near a texel's edge counts as on it. */
#define EDGE_TOLERANCE 0.01F

/* Texels along one axis; `first` may lie past the edge of a texture that repeats. */
struct interval {
    uint32_t first, count;
};

static struct interval interval_of(const struct uv_box *box, uint32_t tsp, uint32_t axis,
                                   uint32_t side)
{
    bool repeats =
        axis ? !TSP_CLAMP_V(tsp) && !TSP_FLIP_V(tsp) : !TSP_CLAMP_U(tsp) && !TSP_FLIP_U(tsp);
    float first = floorf(box->low[axis] * (float)side + EDGE_TOLERANCE);
    float end = ceilf(box->high[axis] * (float)side - EDGE_TOLERANCE);
    end = end > first ? end : first + 1;
    bool inside = first >= 0 && end <= (float)side;
    if (!inside && !(repeats && end - first < (float)side && fabsf(first) < 0x1p24F))
        return (struct interval){ 0, side };
    return (struct interval){ (uint32_t)(int32_t)first % side, (uint32_t)(end - first) };
}

/* In either order, a texel's number grows with its x and with its y. */
void uv_box_find_texels(struct uv_box *box, const struct texel_layout *layout, uint32_t tsp)
{
    uint32_t width = 1U << layout->log2_width, height = 1U << layout->log2_height;
    struct interval x = interval_of(box, tsp, 0, width), y = interval_of(box, tsp, 1, height);
    bool plain = !layout->mipmapped && x.first + x.count <= width && y.first + y.count <= height;
    box->first_texel = plain ? texel_number(layout, 0, x.first, y.first) : 0;
    box->last_texel = plain ? texel_number(layout, 0, x.first + x.count - 1, y.first + y.count - 1)
                            : texel_count(layout) - 1;
}

bool uv_box_holds(const struct uv_box *box, const struct texel_layout *layout, uint32_t tsp,
                  uint32_t texel)
{
    uint32_t level, position[2];
    if (!texel_position(layout, texel, &level, &position[0], &position[1]))
        return false;
    const uint32_t sides[2] = { texel_level_width(layout, level),
                                texel_level_height(layout, level) };
    for (uint32_t axis = 0; axis < 2; axis++) {
        struct interval interval = interval_of(box, tsp, axis, sides[axis]);
        if ((position[axis] - interval.first) % sides[axis] >= interval.count)
            return false;
    }
    return true;
}
