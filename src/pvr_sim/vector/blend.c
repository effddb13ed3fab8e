/* The alpha test and the blend unit. */
#include "pvr_sim/vector/batch.h"

static void test_alpha(struct batch *batch)
{
    struct sim_tile *tile = batch->tile;
    int32_t reference = (int32_t)(SIM_REGISTER(tile->frame, PT_ALPHA_REF) & 255);
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        vi32 passed = (vi32)(batch->colors[i] >> 24) >= reference;
        batch->colors[i] = (batch->colors[i] & ~OPAQUE) | (vu32)passed << 24;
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

INLINE vu32 weigh(vu32 colors, enum sim_blend_factor instruction, vu32 other, vu32 source,
                  vu32 destination)
{
    if (instruction == SIM_BLEND_ZERO)
        return splat_u(0);
    if (instruction == SIM_BLEND_ONE)
        return colors;
    struct channels factors;
    if (instruction < SIM_BLEND_SOURCE_ALPHA) {
        factors = split(other);
        factors = (struct channels){ up(factors.blue_red), up(factors.green_alpha) };
    } else {
        factors = same_factor(up(alpha_in_both_halves(
            instruction < SIM_BLEND_DESTINATION_ALPHA ? source : destination)));
    }
    if (instruction % 2)
        factors = (struct channels){ 256 - factors.blue_red, 256 - factors.green_alpha };
    return scale_channels(colors, factors);
}

INLINE void blend_lanes(uint32_t *pixels, vi32 lanes, vu32 source,
                        enum sim_blend_factor source_factor,
                        enum sim_blend_factor destination_factor)
{
    vu32 destination = load(pixels);
    vu32 blended = weigh(source, source_factor, destination, source, destination);
    if (destination_factor != SIM_BLEND_ZERO)
        blended = add_bytes_saturated(
            blended, weigh(destination, destination_factor, source, source, destination));
    store(pixels, choose(lanes, blended, destination));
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

void blend_into_tile(struct batch *batch, uint32_t flags)
{
    const struct sim_tile *tile = batch->tile;
    uint32_t tsp = batch->material->tsp;
    for (uint32_t i = 0; tile->alpha_stuck && i < batch->count; i++)
        batch->colors[i] &= (vu32)(batch->colors[i] >= OPAQUE) | ~OPAQUE;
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

INLINE void blend_rows(const struct batch *batch, struct patch patch,
                       const struct sim_mask *covered, enum sim_blend_factor source_factor,
                       enum sim_blend_factor destination_factor)
{
    const vu32 *colors = batch->colors;
    uint32_t *buffer =
        TSP_DST_SELECT(batch->material->tsp) ? batch->tile->secondary : batch->tile->primary;
    for (size_t row = patch.row; row < patch.end_row; row++) {
        uint32_t *pixels = buffer + row * SIM_TILE + patch.column;
        uint32_t bits = covered->rows[row] >> patch.column;
        for (const vu32 *end = colors + patch.across; colors < end; pixels += LANES, bits >>= LANES)
            blend_lanes(pixels, lanes_of(bits, 0), *colors++, source_factor, destination_factor);
    }
}

void blend_patch(const struct batch *batch, struct patch patch, const struct sim_mask *covered)
{
    uint32_t tsp = batch->material->tsp;
    enum sim_blend_factor source = TSP_SRC_INSTR(tsp), destination = TSP_DST_INSTR(tsp);
    if (source == SIM_BLEND_SOURCE_ALPHA && destination == SIM_BLEND_INVERSE_SOURCE_ALPHA)
        blend_rows(batch, patch, covered, SIM_BLEND_SOURCE_ALPHA, SIM_BLEND_INVERSE_SOURCE_ALPHA);
    else
        blend_rows(batch, patch, covered, source, destination);
}
