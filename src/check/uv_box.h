/* Which texels a primitive can fetch, going by the box round its texture coordinates. */
#ifndef CHECK_UV_BOX_H
#define CHECK_UV_BOX_H

#include "pvr_sim/scene.h"
#include "texel/layout.h"

struct uv_box {
    uint32_t draw, primitive;
    float low[2], high[2];
    uint32_t first_texel, last_texel; /* no texel of it has a number outside these */
};

/* `side` is 1 for the coordinates inside a modifier volume. The draw and the texels are left at 0.
 */
struct uv_box uv_box_of(const struct sim_scene *scene, uint32_t primitive, uint32_t side);

void uv_box_find_texels(struct uv_box *box, const struct texel_layout *layout, uint32_t tsp);

bool uv_box_holds(const struct uv_box *box, const struct texel_layout *layout, uint32_t tsp,
                  uint32_t texel);

#endif
