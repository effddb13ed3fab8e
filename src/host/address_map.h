/* The windows through which a program reaches VRAM and the store queues with plain pointers. */
#ifndef HOST_ADDRESS_MAP_H
#define HOST_ADDRESS_MAP_H

#include "check/event.h"
#include "support/failure.h"

/* Each VRAM window is 16 MB, whose upper half repeats the lower. */
#define ADDRESS_MAP_WINDOW_BYTES (2 * PVRSIM_VRAM_SIZE)
#define ADDRESS_MAP_CONSOLE_VRAM 0xA4000000U

/* It never replaces a mapping of the program's. */
bool address_map_create(struct failure *failure);

/* Zeroes the windows, and stops sharing them with the process that this one was forked from. */
bool address_map_renew(struct failure *failure);

/*
 * Visits the parts of a range of one view that were ever read or written; the rest is zero. Going
 * round it saves a short run half its time. Addresses are as pvrsim_device_write_vram() takes them.
 */
void address_map_visit_touched(uint32_t address, uint32_t size,
                               void (*visit)(void *user, uint32_t address, uint32_t size),
                               void *user);

/* Whether the windows also appear at the console's own addresses, which AddressSanitizer takes. */
extern bool address_map_has_console_vram;

/* The address as pvrsim_device_write_vram() takes it, if `pointer` is in a window onto VRAM. */
static inline bool host_vram_address(uintptr_t pointer, uint32_t *address)
{
    uintptr_t offset = pointer - EVENT_VRAM64_BASE;
    if (offset >= 2 * ADDRESS_MAP_WINDOW_BYTES) {
        offset = pointer - ADDRESS_MAP_CONSOLE_VRAM;
        if (offset >= 2 * ADDRESS_MAP_WINDOW_BYTES || !address_map_has_console_vram)
            return false;
    }
    *address = (uint32_t)(offset % PVRSIM_VRAM_SIZE) |
               (offset < ADDRESS_MAP_WINDOW_BYTES ? PVRSIM_VIEW_64 : 0);
    return true;
}

#endif
