/* A user of the model alone. It exits with 0 if a pixel written to VRAM reads back. */
#include <pvrsim/device.h>

static uint64_t vram[PVRSIM_VRAM_SIZE / 8];

int main(void)
{
    const uint16_t green = 0x07E0;
    const pvrsim_surface surface = {
        .address = 0x400000, .width = 1, .height = 1, .pitch = 8, .pack_mode = PVRSIM_PACK_RGB565
    };
    pvrsim_device *device;
    if (pvrsim_device_create(vram, &device) != PVRSIM_OK)
        return 1;
    uint32_t pixel = 0;
    pvrsim_device_write_vram(device, surface.address, &green, sizeof green);
    pvrsim_device_read_surface(device, &surface, &pixel);
    pvrsim_device_destroy(device);
    return pixel != 0xFF00FF00;
}
