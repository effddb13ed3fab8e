/* How pvr_init() divides VRAM: two equal sets of buffers, one in each bank, and then the heap. */
#ifndef KOS_PVR_LAYOUT_H
#define KOS_PVR_LAYOUT_H

#include "trace/event.h"

#include <dc/pvr.h>
#include <dc/video.h>

#define LAYOUT_TILE 32U
#define LAYOUT_SET_BYTES 0x400000U

struct layout {
    struct driver_layout regions;
    uint32_t tiles_across, tiles_down;
    uint32_t lists;       /* a bit for each that is enabled */
    uint32_t first_bytes; /* of every tile's first block of every list */
};

/* False, with a report, if the buffers do not fit. */
bool layout_plan(struct layout *layout, const pvr_init_params_t *params, const vid_mode_t *mode);

/* The driver's own data, at an offset in the 32-bit view. */
void layout_write(uint32_t offset, const void *bytes, size_t size);

/* `set` is 0 or 1. */
void layout_write_region_array(const struct layout *layout, uint32_t set, bool presort);
void layout_begin_pass(const struct layout *layout, uint32_t set);

#endif
