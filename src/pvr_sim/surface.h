/* Pixels as they lie in a frame buffer. */
#ifndef PVR_SIM_SURFACE_H
#define PVR_SIM_SURFACE_H

#include <pvrsim/device.h>

static inline uint32_t sim_pack_bytes(uint32_t pack_mode)
{
    return pack_mode < PVRSIM_PACK_RGB888 ? 2 : pack_mode == PVRSIM_PACK_RGB888 ? 3 : 4;
}

#endif
