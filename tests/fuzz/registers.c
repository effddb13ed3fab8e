/* Pairs of words: register writes, mixed with scenes, YUV data and stores to the region array. */
#include "support/bytes.h"

#include "stage.h"

#define MAX_RENDERS 3U
#define FIRST_REGISTERS 0x180U /* the rest are tables */

enum action {
    ACTION_REGISTER,
    ACTION_TABLE,
    ACTION_SCENE,
    ACTION_YUV,
    ACTION_REGION_ARRAY,
    ACTION_COUNT,
};

void fuzz_make_seeds(void)
{
    for (uint32_t offset = 0; offset < FIRST_REGISTERS; offset += 8) {
        uint32_t pairs[] = { offset,
                             0x00010405,
                             offset + 4,
                             0x80000021,
                             ACTION_SCENE << 16 | offset % 5,
                             offset << 24 | 0x20000,
                             ACTION_YUV << 16,
                             offset };
        fuzz_seed(pairs, sizeof pairs);
    }
}

static void act(pvrsim_device *device, uint32_t command, uint32_t value, uint32_t *renders)
{
    uint32_t words[STAGE_SCENE_WORDS] = { value };
    uint32_t operand = command & 0xFFFC;
    switch ((command >> 16) % ACTION_COUNT) {
    case ACTION_REGISTER:
        operand %= FIRST_REGISTERS;
        if (operand != PVRSIM_REG_STARTRENDER || ++*renders < MAX_RENDERS)
            EXPECT(pvrsim_device_write_register(device, operand, value) == PVRSIM_OK);
        break;
    case ACTION_TABLE:
        EXPECT((pvrsim_device_write_register(device, FIRST_REGISTERS + operand, value) ==
                PVRSIM_OK) == (FIRST_REGISTERS + operand < PVRSIM_REGISTER_SPACE));
        break;
    case ACTION_SCENE: {
        size_t size = stage_scene(words, command & 7, 0x0E | (command & 0xC0), 0x94102412, value);
        EXPECT(pvrsim_device_write_ta(device, words, size) == PVRSIM_OK);
        break;
    }
    case ACTION_YUV:
        EXPECT(pvrsim_device_write_yuv(device, words, sizeof words) == PVRSIM_OK);
        break;
    default:
        pvrsim_device_write_vram(device, STAGE_REGION_ARRAY + operand % 256, &value, sizeof value);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint32_t argb[2048 * 1024];
    pvrsim_device *device = stage_create(false, true);
    uint32_t renders = 0;
    for (; size >= 8; data += 8, size -= 8)
        act(device, bytes_get32(data), bytes_get32(data + 4), &renders);

    EXPECT(pvrsim_device_write_register(device, PVRSIM_REG_STARTRENDER, 1) == PVRSIM_OK);
    pvrsim_surface target = pvrsim_device_render_target(device);
    EXPECT(pvrsim_device_read_surface(device, &target, argb) == PVRSIM_OK);
    pvrsim_device_destroy(device);
    return 0;
}
