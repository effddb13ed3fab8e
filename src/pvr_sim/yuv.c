/* The YUV converter only rearranges: planar 16x16 macroblocks in, a linear YUV422 texture out. */
#include "pvr_sim/device.h"

static void convert_row(const uint8_t *macroblock, bool input_422, uint32_t y, uint8_t out[32])
{
    const uint8_t *u = input_422 ? macroblock + y / 8 * 256 + y % 8 * 8 : macroblock + y / 2 * 8;
    const uint8_t *v = u + 64;
    const uint8_t *luma = macroblock + 128 + y / 8 * (input_422 ? 256 : 128) + y % 8 * 8;
    for (uint32_t pair = 0; pair < 8; pair++) {
        const uint8_t *samples = luma + pair / 4 * 64 + pair % 4 * 2;
        memcpy(out + 4 * pair, (uint8_t[]){ u[pair], samples[0], v[pair], samples[1] }, 4);
    }
}

static void store_macroblock(pvrsim_device *device)
{
    uint32_t ctrl = SIM_REGISTER(device, TA_YUV_TEX_CTRL);
    uint32_t across = TA_YUV_TEX_CTRL_U_SIZE(ctrl) + 1;
    uint32_t total = across * (TA_YUV_TEX_CTRL_V_SIZE(ctrl) + 1);
    uint32_t index = SIM_REGISTER(device, TA_YUV_TEX_CNT) % total;
    if (TA_YUV_TEX_CTRL_SEPARATE(ctrl))
        across = 1;
    uint32_t pitch = 32 * across;
    uint32_t address = (SIM_REGISTER(device, TA_YUV_TEX_BASE) & SIM_MASK(TA_YUV_TEX_BASE_ADDRESS)) +
                       index / across * 16 * pitch + index % across * 32;
    for (uint32_t y = 0; y < 16; y++, address += pitch) {
        uint8_t row[32];
        convert_row(device->yuv.macroblock, TA_YUV_TEX_CTRL_INPUT_422(ctrl), y, row);
        for (uint32_t i = 0; i < sizeof row; i += 8)
            memcpy(device->vram + ((address + i) & SIM_VRAM_MASK), row + i, 8);
    }
    SIM_REGISTER(device, TA_YUV_TEX_CNT) = index + 1;
    if (index + 1 == total)
        device->interrupts |= SIM_INTERRUPT_YUV_DONE;
}

pvrsim_result pvrsim_device_write_yuv(pvrsim_device *device, const void *blocks, size_t size)
{
    if (!device || (!blocks && size) || size % 32)
        return PVRSIM_ERROR_ARGUMENT;
    struct sim_yuv *yuv = &device->yuv;
    for (size_t done = 0; done < size; done += 32) {
        memcpy(yuv->macroblock + yuv->filled, (const uint8_t *)blocks + done, 32);
        yuv->filled += 32;
        if (yuv->filled >= (SIM_SETTING(device, TA_YUV_TEX_CTRL, INPUT_422) ? 512U : 384U)) {
            store_macroblock(device);
            yuv->filled = 0;
        }
    }
    return PVRSIM_OK;
}
