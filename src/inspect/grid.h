/* From the pixels of a finished picture to those of the tile grid, which the scaler may shrink. */
#ifndef INSPECT_GRID_H
#define INSPECT_GRID_H

#include "pvr_sim/scene.h"

#include <math.h>

struct inspect_grid {
    uint32_t width, height;
    float scale_x, scale_y; /* grid pixels to one of the picture */
};

/* For a picture of this size, from the render that the device is about to do. */
static inline struct inspect_grid inspect_grid_of(const pvrsim_device *device, uint32_t width,
                                                  uint32_t height)
{
    uint32_t scaler = pvrsim_device_read_register(device, PVRSIM_REG_SCALER_CTL);
    uint32_t factor = SCALER_CTL_VERTICAL(scaler);
    struct inspect_grid grid = {
        .scale_x = SCALER_CTL_HORIZONTAL(scaler) ? 2 : 1,
        .scale_y = factor == 0 || factor == 0x401 ? 1 : factor / 1024.0F, /* 0x401 only filters */
    };
    grid.width = (uint32_t)fminf((width - 1) * grid.scale_x, 2047) + 1;
    grid.height = (uint32_t)fminf((height - 1) * grid.scale_y, 2047) + 1;
    return grid;
}

static inline uint32_t inspect_grid_x(const struct inspect_grid *grid, uint32_t x)
{
    uint32_t scaled = (uint32_t)(x * grid->scale_x);
    return scaled < grid->width ? scaled : grid->width - 1;
}

static inline uint32_t inspect_grid_y(const struct inspect_grid *grid, uint32_t y)
{
    uint32_t scaled = (uint32_t)(y * grid->scale_y);
    return scaled < grid->height ? scaled : grid->height - 1;
}

static inline size_t inspect_grid_index(const struct inspect_grid *grid, uint32_t x, uint32_t y)
{
    return (size_t)inspect_grid_y(grid, y) * grid->width + inspect_grid_x(grid, x);
}

#endif
