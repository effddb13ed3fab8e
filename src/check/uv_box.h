/* Which texels a primitive can fetch, going by the box round its texture coordinates. */
#ifndef CHECK_UV_BOX_H
#define CHECK_UV_BOX_H

#include "pvr_sim/scene_store.h"
#include "texel/layout.h"

struct uv_box {
    uint32_t draw, primitive;
    float low[2], high[2];
    uint32_t first_texel, last_texel; /* no texel of it has a number outside these */
};

/* A sprite's fourth corner lies on the plane of the other three. */
static inline void uv_box_span(struct uv_box *box, uint32_t axis, bool quad, float a, float b,
                               float c)
{
    float d = quad ? a + c - b : a, low = b < a ? b : a, high = b > a ? b : a;
    low = c < low ? c : low;
    high = c > high ? c : high;
    box->low[axis] = d < low ? d : low;
    box->high[axis] = d > high ? d : high;
}

/* `side` is 1 inside a modifier volume. The draw and the texels are left at 0. */
static inline struct uv_box uv_box_of(const struct sim_scene *scene, const struct sim_draw *draw,
                                      uint32_t index, uint32_t side)
{
    struct sim_parameters parameters = sim_draw_parameters(scene, draw, index);
    struct sim_attributes a = sim_attributes_at(&parameters, 0, side),
                          b = sim_attributes_at(&parameters, 1, side),
                          c = sim_attributes_at(&parameters, 2, side);
    struct uv_box box = { .primitive = draw->first_primitive + index };
    bool quad = draw->kind == SIM_DRAW_SPRITE;
    uv_box_span(&box, 0, quad, sim_float(a.u), sim_float(b.u), sim_float(c.u));
    uv_box_span(&box, 1, quad, sim_float(a.v), sim_float(b.v), sim_float(c.v));
    return box;
}

void uv_box_find_texels(struct uv_box *box, const struct texel_layout *layout, uint32_t tsp);

bool uv_box_holds(const struct uv_box *box, const struct texel_layout *layout, uint32_t tsp,
                  uint32_t texel);

#endif
