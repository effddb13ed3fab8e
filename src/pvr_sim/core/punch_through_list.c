/*
 * The punch-through list, in chunks as the console takes it. Within a chunk each pixel tries its
 * fragments from the nearest back, until one passes the alpha test.
 */
#include "pvr_sim/core/tile.h"

/* A pixel that passed joins the next pass once more, as a ghost that only shapes the runs. */
static void resolve_chunk(struct sim_tile *tile, struct sim_mask *won)
{
    static const struct sim_mask outside;
    struct sim_mask failed, ghosts = { 0 }, present, real;
    memset(&failed, 0xFF, sizeof failed);
    for (uint32_t layer = 0;; layer++) {
        tile->kernels->find_above(tile->layers.counts, layer, &present);
        for (uint32_t row = 0; row < SIM_TILE; row++) {
            real.rows[row] = present.rows[row] & failed.rows[row];
            present.rows[row] &= failed.rows[row] | ghosts.rows[row];
        }
        if (sim_mask_is_empty(&real))
            break;
        tile->kernels->peel(&tile->layers, layer, &present);
        tile->passed = outside;
        sim_shade_pass(tile, &(struct sim_pass){
                                 .owners = tile->layers.peeled.owners,
                                 .present = &present,
                                 .drawn = &real,
                                 .in_volume = &outside,
                                 .flags = SIM_PASS_ALPHA_TEST,
                             });
        ghosts = tile->passed;
        tile->kernels->take_layer(tile, &tile->layers.peeled, &ghosts);
        for (uint32_t row = 0; row < SIM_TILE; row++) {
            failed.rows[row] = real.rows[row] & ~ghosts.rows[row];
            won->rows[row] |= ghosts.rows[row];
        }
    }
    sim_empty_layers(tile);
}

void sim_render_punch_through(struct sim_tile *tile, struct sim_mask *won)
{
    int32_t room = (int32_t)SIM_SETTING(tile->frame, ISP_FEED_CFG, PT_CHUNK_SIZE) - 2;
    int32_t used = 0, lag = 0, extra = 0;
    sim_empty_layers(tile);
    struct sim_walk walk;
    sim_walk_begin(&walk, tile, SIM_LIST_PUNCH_THROUGH);
    for (struct sim_footprint *footprint; (footprint = sim_walk_next(&walk));) {
        if (footprint->culled) {
            extra = 3;
            continue;
        }
        int32_t corners = sim_frame_primitive(tile->frame, footprint->primitive)->quad ? 4 : 3;
        if (used > 0 && used - lag + extra + corners > room) {
            resolve_chunk(tile, won);
            used = 0;
        }
        used += corners;
        lag = corners == 4;
        extra = 0;
        tile->kernels->insert(tile, footprint);
    }
    resolve_chunk(tile, won);
}
