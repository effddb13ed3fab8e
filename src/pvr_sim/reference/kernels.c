/*
 * The reference's table of kernels, and those too small for a file.
 *
 * The console compares a row of 32 depths at once, and keeps for each pixel the tag of the
 * primitive that won it. Runs end where the tag changes. The finished tile is dithered and packed
 * on its way to VRAM.
 *
 * The model loops over the pixels, and keeps a primitive's number in place of its tag. The order of
 * the passes that call these is in core/, and is the same for every set of kernels.
 */
#include "pvr_sim/kernels/tile.h"
#include "pvr_sim/reference/color.h"
#include "pvr_sim/reference/isp.h"
#include "pvr_sim/reference/layers.h"
#include "pvr_sim/reference/shader.h"
#include "pvr_sim/surface.h"

static void cover(struct sim_tile *tile, const uint32_t *primitives, uint32_t count,
                  struct sim_footprint *footprints)
{
    for (uint32_t i = 0; i < count; i++)
        sim_cover(tile, primitives[i], false, &footprints[i]);
}

static void test_depth(struct sim_tile *tile, struct sim_footprint *footprint,
                       enum sim_depth_mode mode, uint32_t writes)
{
    assert(sim_footprint_is_valid(footprint) && mode <= SIM_DEPTH_ALWAYS);
    for (uint32_t row = footprint->first_row; row < footprint->end_row; row++)
        for (uint32_t column = 0; column < SIM_TILE; column++) {
            if (!(footprint->covered.rows[row] >> column & 1))
                continue;
            uint32_t pixel = row * SIM_TILE + column;
            int32_t depth = sim_depth_key(&footprint->depth, column, row);
            if (!sim_depth_passes(mode, depth, tile->depth[pixel])) {
                if (writes & SIM_WRITE_FOOTPRINT)
                    footprint->covered.rows[row] &= ~(1U << column);
                continue;
            }
            if (writes & SIM_WRITE_DEPTH)
                tile->depth[pixel] = depth;
            if (writes & SIM_WRITE_OWNER)
                tile->owners[pixel] = footprint->primitive;
        }
}

static void find_changes(const uint32_t values[SIM_TILE_PIXELS], struct sim_mask *changes)
{
    for (uint32_t row = 0; row < SIM_TILE; row++, values += SIM_TILE) {
        changes->rows[row] = 1;
        for (uint32_t column = 1; column < SIM_TILE; column++)
            changes->rows[row] |= (uint32_t)(values[column] != values[column - 1]) << column;
    }
}

static void find_above(const uint32_t values[SIM_TILE_PIXELS], uint32_t limit,
                       struct sim_mask *above)
{
    assert(limit <= INT32_MAX);
    *above = (struct sim_mask){ 0 };
    for (uint32_t pixel = 0; pixel < SIM_TILE_PIXELS; pixel++)
        above->rows[pixel / SIM_TILE] |= (uint32_t)(values[pixel] > limit) << pixel % SIM_TILE;
}

static void pack(const uint32_t *argb, uint32_t rows, uint32_t fb_w_ctrl, uint32_t y,
                 uint32_t *packed)
{
    assert(rows <= SIM_TILE);
    uint32_t size = sim_pack_bytes(FB_W_CTRL_PACK_MODE(fb_w_ctrl));
    for (uint32_t row = 0; row < rows; row++, argb += SIM_TILE, packed += SIM_TILE)
        for (uint32_t x = 0; x < SIM_TILE; x++) {
            uint32_t pixel = sim_pack_pixel(fb_w_ctrl, argb[x], x, y + row);
            memcpy((uint8_t *)packed + x * size, &pixel, size);
        }
}

const struct sim_kernels sim_kernels_reference = {
    .name = "reference",
    .cover = cover,
    .test_depth = test_depth,
    .insert = sim_insert,
    .peel = sim_peel,
    .take_layer = sim_take_layer,
    .find_changes = find_changes,
    .find_above = find_above,
    .shade = sim_shade_runs,
    .pack = pack,
};
