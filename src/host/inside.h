/* What the host offers its own front doors: the store hooks, annotations and the test API. */
#ifndef HOST_INSIDE_H
#define HOST_INSIDE_H

#include "capture/world.h"
#include "host/address_map.h"
#include "host/host.h"

/* An instrumented store is about to write VRAM. It goes to the checker and the recorder. */
void host_store(uint32_t address, uint32_t size, const void *return_address);

/*
 * Back to the state of a fresh process, the KOS layer's included. From then on the process is taken
 * for a test: no link is used, nothing is summarised at exit, and a spin is left alone.
 */
void host_reset(void);

/* Its strings are not copied. */
void host_set_options(const struct host_options *options);

/* Renders and presents what is pending, and brings the counts of findings up to date. */
void host_flush(void);

/* Flushes, and then reports what is only known when a run ends. */
void host_finish(void);

/* Findings that were not allowed, sites, blocks, usage and the frame count. */
const struct world *host_world(void);

/* The latest frame. NULL before the first; its pixels are kept only after host_reset(). */
const struct record_picture *host_screen(void);

#endif
