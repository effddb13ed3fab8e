/* From texture coordinates to a filtered texel. */
#ifndef PVR_SIM_REFERENCE_SAMPLER_H
#define PVR_SIM_REFERENCE_SAMPLER_H

#include "pvr_sim/preview.h"
#include "pvr_sim/reference/planes.h"

/* A place in a texture has this many bits below the texel. The filter uses the top five. */
#define SIM_SUBTEXEL_BITS 8
#define SIM_SUBTEXELS (1 << SIM_SUBTEXEL_BITS)

/* Sets the sample's level and level_fraction. */
void sim_choose_level(const struct sim_material *material, double mip_constant, struct sim_scaled w,
                      struct sim_sample *sample);

/* Reads the sample's level, and sets its coordinates, taps and texel. */
void sim_sample_texture(const struct sim_frame *frame, const struct sim_material *material,
                        struct sim_scaled u, struct sim_scaled v, struct sim_sample *sample);

#endif
