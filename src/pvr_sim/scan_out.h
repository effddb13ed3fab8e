/* The picture that the chip sends to the display, and where the beam is. */
#ifndef PVR_SIM_SCAN_OUT_H
#define PVR_SIM_SCAN_OUT_H

#include <pvrsim/device.h>

#include <stdbool.h>

/* What is done to a surface on its way out. Captures hold these values. */
enum {
    SIM_SCAN_BORDER_RGB = 0xFFFFFF,
    SIM_SCAN_BLANK = 1 << 24,    /* the border's colour covers it all */
    SIM_SCAN_DOUBLE_X = 1 << 25, /* its left half fills the picture */
    SIM_SCAN_DOUBLE_Y = 1 << 26, /* its top half does */
};

struct sim_scan {
    pvrsim_surface surface;
    uint32_t effects;
};

/* From FB_R_*, VO_* and SPG_*. The picture has the frame buffer's size, without the border. */
struct sim_scan sim_scan_out(const pvrsim_device *device);

/* As pvrsim_device_read_surface(), with the effects applied. */
pvrsim_result sim_scan_read(const pvrsim_device *device, const pvrsim_surface *surface,
                            uint32_t effects, uint32_t *argb);

/* 50 or 60. A console's rates are within 0.4% of these. */
uint32_t sim_scan_rate(const pvrsim_device *device);

/* How far the line counter runs in one refresh. */
uint32_t sim_scan_lines(const pvrsim_device *device);

/* SPG_STATUS on a line of a refresh, both counted from 0. */
uint32_t sim_scan_status(const pvrsim_device *device, uint64_t refresh, uint32_t line);

#endif
