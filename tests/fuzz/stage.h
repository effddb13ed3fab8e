/* A device that is ready to draw 64x64 pixels from all five lists, over VRAM full of noise. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "fuzz.h"

#include <pvrsim/device.h>

#define STAGE_SIDE 64U
#define STAGE_REGION_ARRAY 0x20000U /* in the 32-bit view */
#define STAGE_SCENE_WORDS 160U

/* One at a time. With `scrub`, it also undoes what the last one did outside its frame buffer. */
pvrsim_device *stage_create(bool presort, bool scrub);

/* A scene of one strip or volume in `list`, with these words in its header. Returns its bytes. */
size_t stage_scene(uint32_t words[STAGE_SCENE_WORDS], uint32_t list, uint32_t pcw, uint32_t tsp,
                   uint32_t tcw);

/* The build puts it in place of libFuzzer's hooks. */
void stage_ignore_comparison(void);

#endif
