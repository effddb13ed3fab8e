/* The TSP's 8-bit arithmetic on ARGB8888 words. Every step truncates. */
#ifndef PVR_SIM_REFERENCE_COLOR_H
#define PVR_SIM_REFERENCE_COLOR_H

#include "pvr_sim/words.h"

/* `weight` is the second one's, in 32nds. */
uint32_t sim_mix(uint32_t first, uint32_t second, uint32_t weight);

/* The same for bump texels, whose rotation goes the short way round. */
uint32_t sim_mix_bump(uint32_t first, uint32_t second, uint32_t weight);

uint32_t sim_bump_sine(uint32_t index);
uint32_t sim_bump_cosine(uint32_t index);

/* White, with the intensity as alpha. `light` is K1, K2, K3 and Q, from the top byte down. */
uint32_t sim_light_bump(uint32_t texel, uint32_t light);

uint32_t sim_apply_environment(enum sim_environment environment, uint32_t texel, uint32_t base);
uint32_t sim_add_offset(uint32_t color, uint32_t offset);
uint32_t sim_clamp_color(uint32_t color, uint32_t minimum, uint32_t maximum);

/* FOG_DENSITY as a number. */
double sim_fog_density(uint32_t fog_density);
uint32_t sim_look_up_fog(const uint32_t fog_table[128], uint32_t fog_density, double one_over_w);
uint32_t sim_apply_fog(uint32_t color, uint32_t fog_color, uint32_t amount);

/* All four channels times `amount` / 256. */
uint32_t sim_fade(uint32_t color, uint32_t amount);
uint32_t sim_blend(uint32_t tsp, uint32_t source, uint32_t destination);

static inline uint32_t sim_average(uint32_t a, uint32_t b)
{
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7F);
}

/* What dithering adds to a 4-bit channel. */
uint32_t sim_dither(uint32_t x, uint32_t y);
uint32_t sim_pack_pixel(uint32_t fb_w_ctrl, uint32_t argb, uint32_t x, uint32_t y);

#endif
