/*
 * The punch-through list, in chunks as the console takes it. Within a chunk each pixel tries its
 * fragments from the nearest back, until one passes the alpha test.
 */
#include "pvr_sim/core/layers.h"

/* For each of these pixels, its fragment that has `nearer` others in front of it. */
static void peel(const struct sim_layers *layers, uint32_t nearer, const struct sim_mask *pixels,
                 struct sim_layer *peeled)
{
    for (uint32_t row = 0; row < SIM_TILE; row++)
        for (uint32_t bits = pixels->rows[row]; bits; bits &= bits - 1) {
            uint32_t pixel = row * SIM_TILE + (uint32_t)__builtin_ctz(bits);
            const struct sim_layer *layer = &layers->items[layers->counts[pixel] - 1 - nearer];
            peeled->depths[pixel] = layer->depths[pixel];
            peeled->owners[pixel] = layer->owners[pixel];
        }
}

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
        peel(&tile->layers, layer, &present, &tile->layers.peeled);
        tile->passed = outside;
        sim_shade_pass(tile, &(struct sim_pass){
                                 .owners = tile->layers.peeled.owners,
                                 .present = &present,
                                 .drawn = &real,
                                 .in_volume = &outside,
                                 .flags = SIM_PASS_ALPHA_TEST,
                             });
        ghosts = tile->passed;
        sim_take_layer(tile, &tile->layers.peeled, &ghosts);
        for (uint32_t row = 0; row < SIM_TILE; row++) {
            failed.rows[row] = real.rows[row] & ~ghosts.rows[row];
            won->rows[row] |= ghosts.rows[row];
        }
    }
    sim_empty_layers(tile);
}

void sim_render_punch_through(struct sim_tile *tile, struct sim_mask *won)
{
    int32_t room = (int32_t)SIM_FIELD(SIM_REGISTER(tile->frame, ISP_FEED_CFG), 4, 10) - 2;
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
        sim_insert_footprint(tile, footprint);
    }
    resolve_chunk(tile, won);
}
