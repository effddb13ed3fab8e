/* The core: from a write to STARTRENDER to pixels in VRAM. */
#ifndef PVR_SIM_RENDER_H
#define PVR_SIM_RENDER_H

#include <pvrsim/device.h>

#define SIM_MAX_THREADS 64U

/* Threads, scratch memory and the texture cache, kept from one render to the next. */
struct sim_renderer;

struct sim_renderer *sim_renderer_create(void);
void sim_renderer_destroy(struct sim_renderer *renderer);
pvrsim_result sim_renderer_set_threads(struct sim_renderer *renderer, uint32_t count);

pvrsim_result sim_render(pvrsim_device *device);

#endif
