/* What the host offers its own front doors: the store hooks, annotations and the test API. */
#ifndef HOST_INSIDE_H
#define HOST_INSIDE_H

#include "capture/world.h"
#include "host/host.h"

/* The address as pvrsim_device_write_vram() takes it, if `pointer` is in a window onto VRAM. */
bool host_vram_address(uintptr_t pointer, uint32_t *address);

/* An instrumented store is about to write VRAM. It goes to the checker and the recorder. */
void host_store(uint32_t address, uint32_t size, const void *return_address);

/*
 * Back to the state of a fresh process, the KOS layer's included. From then on the process is taken
 * for a test: findings are not printed or summarised at exit, and no link is used.
 */
void host_reset(void);

/* Renders and presents what is pending, and brings the counts of findings up to date. */
void host_flush(void);

/* Findings that were not allowed, sites, blocks, usage and the frame count. */
const struct world *host_world(void);

/* The latest frame. NULL before the first; its pixels are kept only after host_reset(). */
const struct record_picture *host_screen(void);

#endif
