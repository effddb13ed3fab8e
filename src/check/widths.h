/* Stores of a width that video memory does not take reliably. */
#ifndef CHECK_WIDTHS_H
#define CHECK_WIDTHS_H

#include "check/memory.h"

/* Of newlib's routine for the SH-4. */
#define MEMSET_SHORTEST_BY_WORDS 12U

/*
 * The console's compiler turns a loop that fills bytes into memset, so bytes that one line stores
 * in a row are judged together, once their values are there to see.
 */
struct widths {
    const struct memory *memory;
    uint32_t site, address, count; /* of that row */
};

/* `address` is as in pvrsim_device_write_vram(). */
void widths_judge_store(struct widths *widths, uint32_t address, uint32_t size, uint32_t site);

/* Something else has happened, so the row is over. */
void widths_settle(struct widths *widths);

#endif
