/* PVR_GET, PVR_SET, and the settings that are one register each. */
#include "kos/pvr/bus.h"
#include "kos/pvr/render.h"
#include "kos/report.h"
#include "kos/video/video.h"

static bool is_register(uint32_t offset)
{
    bool valid = offset % 4 == 0 && offset < PVRSIM_REGISTER_SPACE;
    if (!valid)
        REPORT(EVENT_BAD_REGISTER, .value = offset);
    return valid;
}

uint32_t pvrsim_kos_get_register(uint32_t offset)
{
    HOST_CALL();
    if (!is_register(offset))
        return 0;
    if (offset == PVR_SYNC_STATUS)
        return video_next_scanline();
    return pvrsim_device_read_register(host_device(), offset);
}

static bool takes_over_the_ta(uint32_t offset)
{
    return offset == PVR_RESET || offset == PVR_ISP_START || offset == PVRSIM_REG_TA_LIST_CONT ||
           offset == PVR_TA_OPB_INIT || (offset >= PVR_TA_OPB_START && offset <= PVR_TA_INIT);
}

void pvrsim_kos_set_register(uint32_t offset, uint32_t value)
{
    HOST_CALL();
    if (!is_register(offset))
        return;
    if (takes_over_the_ta(offset))
        render_make_way();
    if (offset == PVR_YUV_ADDR)
        bus_restart_yuv();
    host_write_register(offset, value);
}

void pvr_set_shadow_scale(bool enable, float scale)
{
    HOST_CALL();
    host_write_register(PVRSIM_REG_FPU_SHAD_SCALE, enable << 8 | PVRSIM_KOS_CHANNEL(scale));
}

int pvr_set_vertical_scale(float factor)
{
    HOST_CALL();
    float step = factor > 0 ? 1024 / factor : 0;
    if (step < 1 || step >= 65536)
        return -1;
    uint32_t others = PVR_GET(PVR_SCALER_CFG) & ~PVR_SCALER_CFG_VSCALE_FACTOR;
    host_write_register(PVRSIM_REG_SCALER_CTL, others | (uint32_t)step);
    return 0;
}
