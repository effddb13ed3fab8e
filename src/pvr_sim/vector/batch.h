/*
 * Runs of one material, cut into vectors and shaded a stage at a time. Each stage is a short loop
 * whose choices were made outside it. The rounding mode is SIM_ROUND_DOWN throughout.
 */
#ifndef PVR_SIM_VECTOR_BATCH_H
#define PVR_SIM_VECTOR_BATCH_H

#include "pvr_sim/vector/slot.h"

#define BATCH_CHUNKS (512 / LANES)
#define MAX_SLOTS SIM_MAX_RUNS

#define OPAQUE 0xFF000000U

/* A chunk's lanes past its last pixel repeat that pixel, so they fetch nothing of their own. */
struct lane_shape {
    vf32 steps;
    vi32 used;
};

/* Up to one vector of a run. */
struct chunk {
    _Alignas(64) qf32 starts[GROUP_COUNT]; /* the planes' values at its first pixel */
    const struct slot *slot;
    uint32_t pixel, length;
};

struct batch {
    struct sim_tile *tile;
    const struct sim_material *material;
    uint32_t count;
    struct lane_shape shapes[LANES + 1]; /* by length */
    struct chunk chunks[BATCH_CHUNKS];

    vf32 one_over_w[BATCH_CHUNKS], w[BATCH_CHUNKS];
    vi32 u[BATCH_CHUNKS], v[BATCH_CHUNKS]; /* in 256ths of a texel; then the filter's weights */
    vi32 levels[BATCH_CHUNKS], fractions[BATCH_CHUNKS];
    vi32 top[BATCH_CHUNKS], bottom[BATCH_CHUNKS]; /* the left taps, as indices of decoded texels */
    vi32 across[BATCH_CHUNKS];                    /* from those to the right taps */
    vu32 pairs[2][2 * BATCH_CHUNKS]; /* left and right taps, of the top and the bottom */
    vu32 base[BATCH_CHUNKS], offset[BATCH_CHUNKS];
    vu32 colors[BATCH_CHUNKS]; /* texels, and then the result of each later stage */
};

struct shader_memory {
    struct batch batch;
    struct slot *run_slots[SIM_MAX_RUNS], *sorted_slots[SIM_MAX_RUNS];
    struct sim_run sorted_runs[SIM_MAX_RUNS];
    uint16_t slot_places[MAX_SLOTS + 1];
    struct slot slots[MAX_SLOTS];
};

#define interpolate_w FOR_THIS_SET(sim_interpolate_w)
#define interpolate_uv FOR_THIS_SET(sim_interpolate_uv)
#define interpolate_color FOR_THIS_SET(sim_interpolate_color)
#define sample_texture FOR_THIS_SET(sim_sample_texture)
#define combine_colors FOR_THIS_SET(sim_combine_colors)
#define blend_into_tile FOR_THIS_SET(sim_blend_into_tile)

/* These two are false if a value is out of the range in which they are exact. */
bool interpolate_w(struct batch *batch);
bool interpolate_uv(struct batch *batch);

void interpolate_color(const struct batch *batch, uint32_t group, vu32 *colors);
void sample_texture(struct batch *batch);
void combine_colors(struct batch *batch);
void blend_into_tile(struct batch *batch, uint32_t flags);

/* A colour's channels in 16-bit lanes, where an 8-bit one can be multiplied by up to 256. */
struct channels {
    vu16 blue_red, green_alpha;
};

INLINE struct channels split(vu32 colors)
{
    return (struct channels){ (vu16)colors & 255, (vu16)colors >> 8 };
}

/* From the high byte of each lane. */
INLINE vu32 join_products(vu16 blue_red, vu16 green_alpha)
{
    return (vu32)(blue_red >> 8 | (green_alpha & 0xFF00));
}

INLINE vu16 in_both_halves(vu32 values)
{
    return (vu16)(values | values << 16);
}

INLINE vu32 scale_channels(vu32 colors, struct channels factors)
{
    struct channels c = split(colors);
    return join_products(c.blue_red * factors.blue_red, c.green_alpha * factors.green_alpha);
}

INLINE struct channels same_factor(vu16 factor)
{
    return (struct channels){ factor, factor };
}

/* Lets 255 stand for one. */
INLINE vu16 up(vu16 values)
{
    return values - (vu16)(values == 255);
}

#endif
