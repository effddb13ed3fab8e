/* The alpha test and the blend unit. */
#include "pvr_sim/vector/batch.h"

static void test_alpha(struct batch *batch)
{
    struct sim_tile *tile = batch->tile;
    int32_t reference = (int32_t)SIM_SETTING(tile->frame, PT_ALPHA_REF, ALPHA);
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vi32 passed = (vi32)(batch->colors[i] >> 24) >= reference;
        batch->colors[i] = (batch->colors[i] & ~SIM_OPAQUE) | (vu32)passed << 24;
    }
    const uint32_t *colors = (const uint32_t *)batch->colors;
    for (const struct span *span = batch->spans; span < batch->spans + batch->span_count; span++)
        for (uint32_t pixel = span->first, taken; pixel < span->end;
             pixel += taken, colors += taken) {
            uint32_t row_end = (pixel | (SIM_TILE - 1)) + 1;
            taken = (span->end < row_end ? span->end : row_end) - pixel;
            taken = taken < LANES ? taken : LANES;
            tile->passed.rows[pixel / SIM_TILE] |=
                (lane_bits((vi32)load(colors)) & ((1U << taken) - 1)) << pixel % SIM_TILE;
        }
}

static void take_secondary_as_source(struct batch *batch)
{
    uint32_t *colors = (uint32_t *)batch->colors;
    for (const struct span *span = batch->spans; span < batch->spans + batch->span_count; span++) {
        memcpy(colors, batch->tile->secondary + span->first,
               (span->end - span->first) * sizeof *colors);
        colors += span->end - span->first;
    }
}

INLINE void blend(const struct batch *batch, uint32_t *buffer, enum sim_blend_factor source_factor,
                  enum sim_blend_factor destination_factor)
{
    const uint32_t *colors = (const uint32_t *)batch->colors;
    for (const struct span *span = batch->spans, *end = span + batch->span_count; span < end;
         span++) {
        uint32_t *pixels = buffer + span->first;
        size_t length = span->end - span->first, i = 0;
        vi32 left = splat((int32_t)length) - LANE_NUMBERS;
        do {
            blend_lanes(pixels + i, left > 0, load(colors + i), source_factor, destination_factor);
            left -= LANES;
        } while ((i += LANES) < length);
        colors += length;
    }
}

void sim_blend_into_tile(struct batch *batch, uint32_t flags)
{
    const struct sim_tile *tile = batch->tile;
    uint32_t tsp = batch->material->tsp;
    for (uint32_t i = 0; tile->alpha_stuck && i < batch->count; i++)
        batch->colors[i] &= (vu32)(batch->colors[i] >= SIM_OPAQUE) | ~SIM_OPAQUE;
    if (flags & SIM_PASS_ALPHA_TEST)
        test_alpha(batch);
    if (TSP_SRC_SELECT(tsp) && TSP_DST_SELECT(tsp))
        return;
    if (TSP_SRC_SELECT(tsp))
        take_secondary_as_source(batch);

    uint32_t *buffer = TSP_DST_SELECT(tsp) ? tile->secondary : tile->primary;
    enum sim_blend_factor source = TSP_SRC_INSTR(tsp), destination = TSP_DST_INSTR(tsp);
    if (source == SIM_BLEND_ONE && destination == SIM_BLEND_ZERO)
        blend(batch, buffer, SIM_BLEND_ONE, SIM_BLEND_ZERO);
    else if (source == SIM_BLEND_SOURCE_ALPHA && destination == SIM_BLEND_INVERSE_SOURCE_ALPHA)
        blend(batch, buffer, SIM_BLEND_SOURCE_ALPHA, SIM_BLEND_INVERSE_SOURCE_ALPHA);
    else
        blend(batch, buffer, source, destination);
}
