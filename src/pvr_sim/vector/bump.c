/* Lights a bump map's texels, as sim_light_bump() does. */
#include "pvr_sim/vector/batch.h"

INLINE vi32 byte_at(vu32 words, uint32_t shift)
{
    return (vi32)(words >> shift & 255);
}

/* Of two bytes, over 256. */
INLINE vi32 product(vi32 a, vi32 b)
{
    return (vi32)((vu16)a * (vu16)b >> 8);
}

INLINE vu32 light(const uint32_t *table, vu32 texels, vu32 lights)
{
    const int32_t quarter = SIM_QUARTER_TURN;
    vi32 difference = byte_at(texels, SIM_BUMP_ROTATION) - byte_at(lights, SIM_LIGHT_Q);
    vi32 angle = max_i(difference, -difference);
    vi32 folded = (angle ^ ((angle & quarter) != 0)) & (quarter - 1);
    vu32 elevation = look_up(table, (vu32)byte_at(texels, SIM_BUMP_ELEVATION));
    vu32 rotation = look_up(table, (vu32)folded * (256 / SIM_QUARTER_TURN));

    vi32 side = product(product(byte_at(lights, SIM_LIGHT_K3), byte_at(elevation, 8)),
                        byte_at(rotation, 8));
    vi32 above = byte_at(lights, SIM_LIGHT_K1) +
                 product(byte_at(lights, SIM_LIGHT_K2), byte_at(elevation, 0));
    vi32 faces_away = (angle >= quarter) & (angle < 3 * quarter);
    vi32 intensity = min_i(max_i(above + choose_i(faces_away, -side, side), splat(0)), splat(255));
    return (vu32)intensity << 24 | ~SIM_OPAQUE;
}

void sim_light_bumps(struct batch *batch)
{
    const uint32_t *table = sim_bump_table();
    bool has_light = ISP_OFFSET(batch->material->isp);
    vu32 hidden = splat_u(batch->tile->bump_light);
    for (uint32_t i = 0, count = batch->count; i < count; i++)
        batch->colors[i] = light(table, batch->colors[i], has_light ? batch->offset[i] : hidden);
}
