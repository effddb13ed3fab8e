/* Which texels a primitive can fetch, going by the box round its texture coordinates. */
#include "check/parts.h"

#include <math.h>

/* A coordinate this near a texel's edge counts as on it. */
#define EDGE_TOLERANCE 0.01F

/* Texels along one axis; `first` may lie past the edge of a texture that repeats. */
struct stretch {
    uint32_t first, count;
};

static struct stretch stretch_of(const struct sample *sample, const struct reach *reach,
                                 uint32_t axis, uint32_t side)
{
    uint32_t tsp = sample->set->tsp;
    bool repeats =
        axis ? !TSP_CLAMP_V(tsp) && !TSP_FLIP_V(tsp) : !TSP_CLAMP_U(tsp) && !TSP_FLIP_U(tsp);
    float first = floorf(reach->low[axis] * (float)side + EDGE_TOLERANCE);
    float end = ceilf(reach->high[axis] * (float)side - EDGE_TOLERANCE);
    end = end > first ? end : first + 1;
    bool inside = first >= 0 && end <= (float)side;
    if (!inside && !(repeats && end - first < (float)side && fabsf(first) < 0x1p24F))
        return (struct stretch){ 0, side };
    return (struct stretch){ (uint32_t)(int32_t)first % side, (uint32_t)(end - first) };
}

struct reach reach_of(const struct checker *checker, const struct sample *sample,
                      uint32_t primitive)
{
    struct sim_shape shape = sim_scene_shape(scene_of(checker), primitive);
    struct sim_corner *corners = shape.corners;
    uint32_t slot = sample->slot;
    /* A sprite's fourth corner has no coordinates of its own. */
    corners[3].u[slot] = corners[0].u[slot] - corners[1].u[slot] + corners[2].u[slot];
    corners[3].v[slot] = corners[0].v[slot] - corners[1].v[slot] + corners[2].v[slot];

    struct reach reach = { .draw = shape.draw, .primitive = primitive };
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        const float coordinates[2] = { corners[i].u[slot], corners[i].v[slot] };
        for (uint32_t axis = 0; axis < 2; axis++) {
            if (!i || coordinates[axis] < reach.low[axis])
                reach.low[axis] = coordinates[axis];
            if (!i || coordinates[axis] > reach.high[axis])
                reach.high[axis] = coordinates[axis];
        }
    }

    /* In either order, a texel's number grows with its x and with its y. */
    const struct texel_layout *layout = sample->layout;
    uint32_t width = 1U << layout->log2_width, height = 1U << layout->log2_height;
    struct stretch x = stretch_of(sample, &reach, 0, width),
                   y = stretch_of(sample, &reach, 1, height);
    bool plain = !layout->mipmapped && x.first + x.count <= width && y.first + y.count <= height;
    reach.first_texel = plain ? texel_number(layout, 0, x.first, y.first) : 0;
    reach.last_texel = plain ? texel_number(layout, 0, x.first + x.count - 1, y.first + y.count - 1)
                             : texel_count(layout) - 1;
    return reach;
}

bool reach_holds(const struct sample *sample, const struct reach *reach, uint32_t texel)
{
    uint32_t level, position[2];
    if (!texel_position(sample->layout, texel, &level, &position[0], &position[1]))
        return false;
    const uint32_t sides[2] = { texel_level_width(sample->layout, level),
                                texel_level_height(sample->layout, level) };
    for (uint32_t axis = 0; axis < 2; axis++) {
        struct stretch stretch = stretch_of(sample, reach, axis, sides[axis]);
        if ((position[axis] - stretch.first) % sides[axis] >= stretch.count)
            return false;
    }
    return true;
}
