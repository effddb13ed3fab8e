/* Whether a scene fits the vertex buffer, the tiles' lists and the frame buffer. */
#ifndef CHECK_BUFFERS_H
#define CHECK_BUFFERS_H

#include "check/memory.h"
#include "pvr_sim/fault.h"

/* Of the tile accelerator's pass. Zeroed but for `memory`, it is at the start of one. */
struct buffers {
    const struct memory *memory;
    bool judged, vertices_full, lists_full;
    uint32_t vertices_full_site, lists_full_site;
};

/* True if the fault is a full buffer, which waits until the size that the scene needs is known. */
bool buffers_take_fault(struct buffers *buffers, const struct sim_fault *fault);

/* Once the scene is complete. */
void buffers_judge(struct buffers *buffers);

/* At pvr_init. */
void buffers_judge_height(const struct memory *memory);

/* Before a render, if the video mode was changed at `site` since pvr_init. */
void buffers_judge_mode(const struct memory *memory, uint32_t site);

#endif
