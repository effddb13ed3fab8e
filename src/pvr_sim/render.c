/* Placeholder that draws nothing, so that the layers above can link. */
#include "pvr_sim/render.h"
#include "pvr_sim/device.h"
#include "pvr_sim/preview.h"
struct sim_renderer {
    uint32_t threads;
};
struct sim_renderer *sim_renderer_create(void)
{
    return calloc(1, sizeof(struct sim_renderer));
}
void sim_renderer_destroy(struct sim_renderer *renderer)
{
    free(renderer);
}
pvrsim_result sim_renderer_set_threads(struct sim_renderer *renderer, uint32_t count)
{
    renderer->threads = count;
    return PVRSIM_OK;
}
pvrsim_result sim_render(pvrsim_device *device)
{
    device->interrupts |= SIM_INTERRUPT_RENDER_DONE;
    return PVRSIM_OK;
}
struct sim_observation *sim_observation_create(void)
{
    return calloc(1, sizeof(struct sim_observation));
}
void sim_observation_destroy(struct sim_observation *observation)
{
    free(observation);
}
pvrsim_result sim_preview_render(pvrsim_device *device, const struct sim_preview *preview)
{
    (void)device, (void)preview;
    return PVRSIM_ERROR_ARGUMENT;
}
pvrsim_result sim_preview_pixel(pvrsim_device *device, uint32_t x, uint32_t y, uint32_t draw_limit,
                                struct sim_fragment **fragments, size_t *count)
{
    (void)device, (void)x, (void)y, (void)draw_limit, (void)fragments, (void)count;
    return PVRSIM_ERROR_ARGUMENT;
}
