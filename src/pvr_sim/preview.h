/*
 * Renders what a write to STARTRENDER would, and leaves VRAM and the device as they were. All but
 * the colours comes from the slow reference kernels. Coordinates are those of the tile grid, before
 * the scaler.
 */
#ifndef PVR_SIM_PREVIEW_H
#define PVR_SIM_PREVIEW_H

#include "pvr_sim/scene.h"

#define SIM_NO_LEVEL 255U

enum sim_verdict {
    SIM_VERDICT_CULLED,       /* its outline holds the pixel, but it faces away or is too small */
    SIM_VERDICT_DEPTH_FAILED, /* against `stored_depth` */
    SIM_VERDICT_HIDDEN, /* it passed, but something else took the pixel before it was shaded */
    SIM_VERDICT_ALPHA_FAILED, /* shaded, and below PT_ALPHA_REF */
    SIM_VERDICT_DRAWN,
    SIM_VERDICT_VOLUME, /* a modifier triangle in front of the pixel; one behind fails on depth */
};

struct sim_tap {
    uint32_t x, y, number;
    uint32_t weight; /* of 1,024 */
    uint32_t argb;
};

/* How a pixel was shaded; with supersampling, the first of its four points. */
struct sim_sample {
    uint32_t tsp, tcw;
    float u, v;
    uint32_t level, level_fraction;
    uint32_t tap_count; /* 0, 1 or 4 */
    struct sim_tap taps[4];
    uint32_t texel, base, offset; /* after filtering and interpolation */
    uint32_t shaded;              /* what goes to the blend unit */
    uint32_t before, after;       /* the tile buffer around the blend */
    bool inside_volume;
};

struct sim_fragment {
    uint32_t draw, primitive; /* both SIM_NO_DRAW if it belongs to none, as the background */
    enum sim_list list;
    enum sim_verdict verdict;
    float depth, stored_depth;
    struct sim_sample sample; /* for ALPHA_FAILED and DRAWN */
};

struct sim_preview {
    uint32_t draw_limit; /* draws from this index on are left out; SIM_NO_DRAW keeps all */

    /* Each plane is width x height, and may be NULL. */
    uint32_t width, height;
    uint32_t *argb;    /* before dither and packing */
    uint32_t *draws;   /* the last one drawn there, or SIM_NO_DRAW */
    uint8_t *overdraw; /* primitives that cover the pixel, up to 255 */
    uint8_t *levels;   /* mip level of the last one drawn, or SIM_NO_LEVEL if untextured */

    /* May be NULL. Told of each pixel as it is drawn, one tile after another. */
    void (*drawn)(void *user, uint32_t x, uint32_t y, uint32_t draw,
                  const struct sim_sample *sample);
    void *user;
};

/*
 * Until the TA's next input, sim_device_scene() is what a render would draw, and lists that the TA
 * did not make have draws too: one for each series of pieces with the same control words. Previews
 * and observations then use those numbers.
 */
pvrsim_result sim_preview_read_scene(pvrsim_device *device);

pvrsim_result sim_preview_render(pvrsim_device *device, const struct sim_preview *preview);

/*
 * Everything that covered one pixel: the background, then the opaque, modifier, punch-through and
 * translucent lists, each in the order it took effect. The caller frees the array.
 */
pvrsim_result sim_preview_pixel(pvrsim_device *device, uint32_t x, uint32_t y, uint32_t draw_limit,
                                struct sim_fragment **fragments, size_t *count);

#endif
