/* The TSP's 8-bit arithmetic on ARGB8888 words. Every step truncates. */
#ifndef PVR_SIM_REFERENCE_COLOR_H
#define PVR_SIM_REFERENCE_COLOR_H

#include "pvr_sim/words.h"
#include "texel/color.h"

#include <pvrsim/device.h>

#define SIM_OPAQUE 0xFF000000U

/* The bilinear filter's weights. */
#define SIM_WEIGHT_BITS 5
#define SIM_WEIGHT_ONE (1U << SIM_WEIGHT_BITS)

/* Where a bump map's texel and its light keep their bytes, as shifts. */
enum {
    SIM_BUMP_ROTATION = 0,
    SIM_BUMP_ELEVATION = 8,
    SIM_LIGHT_Q = 0,   /* its rotation */
    SIM_LIGHT_K3 = 8,  /* how much comes from the side */
    SIM_LIGHT_K2 = 16, /* from above */
    SIM_LIGHT_K1 = 24, /* and from everywhere */
};

/* A bump map's angles are bytes: a whole turn for the rotation, a quarter for the elevation. */
#define SIM_QUARTER_TURN 64U

/*
 * The fog table has 16 entries for each doubling of density / w, from 1 to just under 256. So a
 * float's exponent and first four bits are the index, and its next eight a place within the entry.
 */
#define SIM_FOG_ENTRIES 128U
#define SIM_FOG_GREATEST (256 - 0x1p-16F)
#define SIM_FOG_INDEX_SHIFT (SIM_LOW_FLOAT_EXPONENT - 4)
#define SIM_FOG_FRACTION_SHIFT (SIM_FOG_INDEX_SHIFT - 8)

/* `weight` is the second one's, out of SIM_WEIGHT_ONE. */
uint32_t sim_mix(uint32_t first, uint32_t second, uint32_t weight);

/* The same for bump texels, whose rotation goes the short way round. */
uint32_t sim_mix_bump(uint32_t first, uint32_t second, uint32_t weight);

/* Of an elevation, as fractions of 256. */
uint32_t sim_bump_sine(uint32_t index);
uint32_t sim_bump_cosine(uint32_t index);

/* Both for each of 256 elevations: the sine, and the cosine eight bits up. */
const uint32_t *sim_bump_table(void);

/* White, with the intensity as alpha. */
uint32_t sim_light_bump(uint32_t texel, uint32_t light);

uint32_t sim_apply_environment(enum sim_environment environment, uint32_t texel, uint32_t base);
uint32_t sim_add_offset(uint32_t color, uint32_t offset);
uint32_t sim_clamp_color(uint32_t color, uint32_t minimum, uint32_t maximum);

/* FOG_DENSITY as a number. */
double sim_fog_density(uint32_t fog_density);
uint32_t sim_look_up_fog(const uint32_t fog_table[SIM_FOG_ENTRIES], uint32_t fog_density,
                         double one_over_w);
uint32_t sim_apply_fog(uint32_t color, uint32_t fog_color, uint32_t amount);

/* All four channels times `amount` / 256. */
uint32_t sim_fade(uint32_t color, uint32_t amount);

/* By the TSP word's two instructions. */
uint32_t sim_blend(uint32_t tsp, uint32_t source, uint32_t destination);

/* Of each channel, floored. */
static inline uint32_t sim_average(uint32_t a, uint32_t b)
{
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F);
}

/* What dithering adds to a 4-bit channel. */
static inline uint32_t sim_dither(uint32_t x, uint32_t y)
{
    static const uint8_t matrix[4][4] = {
        { 5, 13, 7, 15 }, { 9, 1, 11, 3 }, { 6, 14, 4, 12 }, { 10, 2, 8, 0 }
    };
    return matrix[y % 4][x % 4];
}

/* The same for each channel of a 16-bit mode: half for five bits, and a quarter for six. */
static inline uint32_t sim_dither_argb(pvrsim_pack_mode mode, uint32_t n)
{
    return mode == PVRSIM_PACK_ARGB4444
               ? texel_argb(n, n, n, n)
               : texel_argb(0, n / 2, n / (mode == PVRSIM_PACK_RGB565 ? 4 : 2), n / 2);
}

/* For the frame buffer's pixel at x and y. */
uint32_t sim_pack_pixel(uint32_t fb_w_ctrl, uint32_t argb, uint32_t x, uint32_t y);

#endif
