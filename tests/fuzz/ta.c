/* Any blocks go to the TA. The render must survive them, and match the reference path. */
#include "pvr_sim/observe.h"
#include "pvr_sim/preview.h"

#include "stage.h"

#define PIXELS (STAGE_SIDE * STAGE_SIDE)

void fuzz_make_seeds(void)
{
    /* Nothing but the header's words and the vertex size tells the kinds of polygon apart. */
    static const uint32_t controls[] = {
        0x02, 0x0A, 0x0E, 0x0B, 0x1A, 0x2E, 0x8A, 0xCA, 0x20000008
    };
    uint32_t words[STAGE_SCENE_WORDS];
    for (uint32_t i = 0; i < 45; i++) {
        uint32_t tsp = 0x94100492 | i % 4 << 13 | i % 3 << 22;
        uint32_t tcw = i % 7 << 27 | i % 4 << 30 | 0x20000;
        fuzz_seed(words, stage_scene(words, i % 5, controls[i % 9], tsp, tcw));
    }
}

static void note_fault(void *user, const char *name, const char *message)
{
    EXPECT(*name && *message);
    if (strcmp(name, "samples-own-target") == 0)
        *(bool *)user = false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint32_t expected[PIXELS], actual[PIXELS];
    bool comparable = true;
    pvrsim_device *device = stage_create(size % 2, false);
    pvrsim_device_on_fault(device, note_fault, &comparable);
    EXPECT(pvrsim_device_write_ta(device, data, size - size % 32) == PVRSIM_OK);

    struct sim_preview preview = {
        .draw_limit = SIM_NO_DRAW, .width = STAGE_SIDE, .height = STAGE_SIDE, .argb = expected
    };
    struct sim_fragment *fragments;
    size_t count;
    EXPECT(sim_preview_render(device, &preview) == PVRSIM_OK);
    EXPECT(sim_preview_pixel(device, 33, 33, SIM_NO_DRAW, &fragments, &count) == PVRSIM_OK);
    free(fragments);

    struct sim_observation *observation = size & 2 ? sim_observation_create() : NULL;
    if (observation)
        sim_device_observe_next_render(device, observation);
    EXPECT(pvrsim_device_write_register(device, PVRSIM_REG_STARTRENDER, 1) == PVRSIM_OK);
    pvrsim_surface target = pvrsim_device_render_target(device);
    EXPECT(pvrsim_device_read_surface(device, &target, actual) == PVRSIM_OK);
    EXPECT(!comparable || memcmp(actual, expected, sizeof actual) == 0);

    pvrsim_device_destroy(device);
    if (observation)
        sim_observation_destroy(observation);
    return 0;
}
