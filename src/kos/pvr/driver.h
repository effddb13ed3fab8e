/* What pvr_init() settled, for the other parts of the driver. */
#ifndef KOS_PVR_DRIVER_H
#define KOS_PVR_DRIVER_H

#include "kos/pvr/layout.h"

struct driver {
    bool running;
    bool buffering;         /* lists may be buffered */
    bool one_vertex_buffer; /* so a scene waits for the last one's render */
    struct layout layout;
};

const struct driver *driver(void);

/* Back to the state of a fresh process, without touching the device. */
void driver_reset(void);

/* False, with a report, before pvr_init(). */
bool driver_require(const char *call);

/* The parts that keep state of their own. */
void dma_reset(void);
void heap_reset(void);
void fog_reset(void);
void scene_reset(void);

/* Where the heap that starts at `base` ends, in the 64-bit view. */
uint32_t heap_end(uint32_t base);

void dma_load_texture(const struct upload *upload, bool block);

/* The program has read the register at this address. */
void registers_polled(uint32_t address);

/* Drops a scene that is still being sent. */
void scene_abandon(void);

#endif
