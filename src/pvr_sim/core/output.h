/* Write-out: the scaler, then clip, dither, pack and store. */
#ifndef PVR_SIM_CORE_OUTPUT_H
#define PVR_SIM_CORE_OUTPUT_H

#include "pvr_sim/kernels/kernels.h"

struct sim_output {
    const struct sim_kernels *kernels;
    uint8_t *vram;
    uint8_t *view32; /* the attached view, if the pixels go there in place of `vram` */
    uint32_t fb_w_ctrl, pixel_bytes, pitch;
    uint32_t addresses[2]; /* FB_W_SOF1 and FB_W_SOF2 */
    uint32_t first_x, last_x, first_y, last_y;
    bool strips;
    uint32_t strip_lines;
    uint32_t scaler_ctl, y_coeff;
    uint32_t range_count;
    struct sim_byte_range ranges[2]; /* all that it can write lies inside these */
};

/* A tile's picture, and where it goes. */
struct sim_finished_tile {
    bool written;
    uint32_t x, y;
    uint32_t argb[SIM_TILE_PIXELS];
};

struct sim_output sim_output_describe(const pvrsim_device *device,
                                      const struct sim_kernels *kernels);

/* Whether tiles form one stream of lines, so that only sim_output_tiles() can write them. */
bool sim_output_scales_lines(const struct sim_output *output);

/* Whether two of the frame's tiles may write the same bytes. */
bool sim_output_overlaps_itself(const struct sim_output *output, const struct sim_frame *frame);
bool sim_output_overlaps(const struct sim_output *output, struct sim_byte_range range);

/* A tile's rows lie far apart. Asked for before it is rendered, they arrive meanwhile. */
void sim_output_prefetch(const struct sim_output *output, uint32_t x, uint32_t y);

void sim_output_tile(const struct sim_output *output, uint32_t x, uint32_t y,
                     const uint32_t argb[SIM_TILE_PIXELS]);
void sim_output_tiles(const struct sim_output *output, const struct sim_finished_tile *tiles,
                      size_t count);

#endif
