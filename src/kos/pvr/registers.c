/* PVR_GET, PVR_SET, and the settings that are one register each. */
#include "kos/pvr/driver.h"
#include "kos/report.h"
#include "kos/video/video.h"
#include "native/idle.h"

static bool is_register(uint32_t offset)
{
    bool valid = offset % 4 == 0 && offset < PVRSIM_REGISTER_SPACE;
    if (!valid)
        SEND_EVENT(EVENT_BAD_REGISTER, .value = offset);
    return valid;
}

void registers_polled(uint32_t address)
{
    address &= BUS_ADDRESS_MASK;
    if (address == BUS_PVR_REGISTERS + PVRSIM_REG_SPG_STATUS || address == BUS_ISTNRM)
        video_await_line();
    else
        native_poll();
}

uint32_t pvrsim_kos_get_register(uint32_t offset)
{
    NATIVE_CALL();
    if (!is_register(offset))
        return 0;
    registers_polled(BUS_PVR_REGISTERS + offset);
    return chip_read(offset);
}

void pvrsim_kos_set_register(uint32_t offset, uint32_t value)
{
    NATIVE_CALL();
    if (is_register(offset))
        chip_write(offset, value);
}

void pvr_set_shadow_scale(bool enable, float scale)
{
    NATIVE_CALL();
    chip_write(PVRSIM_REG_FPU_SHAD_SCALE,
               SIM_PUT(FPU_SHAD_SCALE_INTENSITY, enable) | PVRSIM_KOS_CHANNEL(scale));
}

int pvr_set_vertical_scale(float factor)
{
    NATIVE_CALL();
    float step = factor > 0 ? 1024 / factor : 0;
    if (step < 1 || step >= 65536)
        return -1;
    uint32_t others = chip_read(PVR_SCALER_CFG) & ~PVR_SCALER_CFG_VSCALE_FACTOR;
    chip_write(PVRSIM_REG_SCALER_CTL, others | (uint32_t)step);
    return 0;
}
