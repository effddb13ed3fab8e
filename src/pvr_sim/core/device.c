/* Makes a device, and acts on writes to its registers. */
#include "pvr_sim/device.h"

#include "pvr_sim/core/kernel_choice.h"
#include "pvr_sim/core/render.h"

#include <stdlib.h>

/* What the boot ROM leaves, or failing a measurement, what KOS writes. */
static void set_boot_registers(pvrsim_device *device)
{
    SIM_REGISTER(device, ID) = 0x17FD11DB;
    SIM_REGISTER(device, REVISION) = 0x11;
    SIM_REGISTER(device, SPAN_SORT_CFG) = 0x101;
    SIM_REGISTER(device, FPU_CULL_VAL) = sim_bits(1.0F);
    SIM_REGISTER(device, FPU_PARAM_CFG) = 0x0027DF77;
    SIM_REGISTER(device, HALF_OFFSET) = 7;
    SIM_REGISTER(device, ISP_FEED_CFG) = 0x00800408;
    SIM_REGISTER(device, FOG_CLAMP_MAX) = 0xFFFFFFFF;
    SIM_REGISTER(device, SCALER_CTL) = 0x400;
    SIM_REGISTER(device, PAL_RAM_CTRL) = TEXEL_PALETTE_ARGB8888;
    SIM_REGISTER(device, Y_COEFF) = 0x8040;
    SIM_REGISTER(device, PT_ALPHA_REF) = 0xFF;
}

pvrsim_result pvrsim_device_create(void *vram, pvrsim_device **device)
{
    if (!vram || (uintptr_t)vram % 8 || !device)
        return PVRSIM_ERROR_ARGUMENT;
    const struct sim_kernels *kernels = sim_kernels_choose();
    if (!kernels)
        return PVRSIM_ERROR_KERNELS;
    pvrsim_device *created = calloc(1, sizeof *created);
    if (!created)
        return PVRSIM_ERROR_HOST_MEMORY;
    created->vram = vram;
    created->tracker.shadow = calloc(1, PVRSIM_VRAM_SIZE);
    created->renderer = sim_renderer_create(kernels);
    if (!created->tracker.shadow || !created->renderer) {
        pvrsim_device_destroy(created);
        return PVRSIM_ERROR_HOST_MEMORY;
    }
    set_boot_registers(created);
    sim_ta_reset(&created->ta);
    *device = created;
    return PVRSIM_OK;
}

void pvrsim_device_destroy(pvrsim_device *device)
{
    if (!device)
        return;
    sim_renderer_destroy(device->renderer);
    sim_ta_free(&device->ta);
    free(device->tracker.shadow);
    free(device);
}

pvrsim_result pvrsim_device_set_threads(pvrsim_device *device, uint32_t count)
{
    if (!device || count < 1 || count > SIM_MAX_THREADS)
        return PVRSIM_ERROR_ARGUMENT;
    return sim_renderer_set_threads(device->renderer, count);
}

void pvrsim_device_on_fault(pvrsim_device *device, pvrsim_fault_handler *handler, void *user)
{
    if (!device)
        return;
    device->fault_handler = handler;
    device->fault_user = user;
}

void sim_device_set_observer(pvrsim_device *device, const struct sim_observer *observer)
{
    device->observer = observer ? *observer : (struct sim_observer){ 0 };
}

void sim_device_observe_next_render(pvrsim_device *device, struct sim_observation *observation)
{
    device->next_observation = observation;
}

pvrsim_result pvrsim_device_write_register(pvrsim_device *device, uint32_t offset, uint32_t value)
{
    if (!device || offset % 4 || offset >= PVRSIM_REGISTER_SPACE)
        return PVRSIM_ERROR_ARGUMENT;
    switch (offset) {
    case PVRSIM_REG_ID:
    case PVRSIM_REG_REVISION:
    case PVRSIM_REG_TA_NEXT_OPB:
    case PVRSIM_REG_TA_ISP_CURRENT:
    case PVRSIM_REG_TA_YUV_TEX_CNT:
        return PVRSIM_OK;
    case PVRSIM_REG_STARTRENDER:
        return sim_render(device);
    case PVRSIM_REG_TA_LIST_INIT:
        if (TA_LIST_START(value))
            sim_ta_begin_pass(device);
        return PVRSIM_OK;
    case PVRSIM_REG_TA_LIST_CONT:
        if (TA_LIST_START(value))
            sim_ta_continue_pass(device);
        return PVRSIM_OK;
    case PVRSIM_REG_SOFTRESET:
        if (SOFTRESET_TA(value))
            sim_ta_reset(&device->ta);
        if (SOFTRESET_CORE(value))
            device->rendered_since_reset = false;
        break;
    case PVRSIM_REG_ISP_BACKGND_D:
        value &= SIM_MASK(ISP_BACKGND_D_DEPTH);
        break;
    case PVRSIM_REG_TA_YUV_TEX_BASE:
        device->yuv.filled = 0;
        SIM_REGISTER(device, TA_YUV_TEX_CNT) = 0;
        break;
    default:
        break;
    }
    device->registers[offset / 4] = value;
    return PVRSIM_OK;
}

uint32_t pvrsim_device_read_register(const pvrsim_device *device, uint32_t offset)
{
    if (!device || offset % 4 || offset >= PVRSIM_REGISTER_SPACE)
        return 0;
    return device->registers[offset / 4];
}

uint64_t pvrsim_device_take_interrupts(pvrsim_device *device)
{
    if (!device)
        return 0;
    uint64_t interrupts = device->interrupts;
    device->interrupts = 0;
    return interrupts;
}
