/* The texture that a pair of control words names. */
#ifndef PVR_SIM_TEXTURE_H
#define PVR_SIM_TEXTURE_H

#include "pvr_sim/vram.h"
#include "texel/image.h"

struct sim_texture {
    struct texel_image image;
    bool strided;
    bool bilinear;          /* the filter in effect, whatever the TSP word asked for */
    uint32_t palette_first; /* the bank's first entry, for the paletted formats */
};

/* Takes the stride and palette format as they are now. */
struct sim_texture sim_texture_describe(const pvrsim_device *device, uint32_t tsp, uint32_t tcw);

/* All the memory that sampling it can read. */
struct sim_byte_range sim_texture_range(const struct sim_texture *texture);

#endif
