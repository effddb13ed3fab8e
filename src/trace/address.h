/* What a pointer of the program's names, by its value alone. See <pvrsim/addresses.h>. */
#ifndef TRACE_ADDRESS_H
#define TRACE_ADDRESS_H

#include <pvrsim/addresses.h>
#include <pvrsim/device.h>

#include <stdbool.h>

/* Pointers below this are NULL, or a NULL with an offset added. */
#define POINTER_NULL_AREA 0x10000U

/* The address as pvrsim_device_write_vram() takes it, if `pointer` is in a window onto VRAM. */
static inline bool address_in_vram(uintptr_t pointer, uint32_t *address)
{
    uintptr_t offset = pointer - PVRSIM_VRAM64_WINDOW;
    if (offset >= 2 * PVRSIM_VRAM_WINDOW_SIZE)
        offset = pointer - PVRSIM_CONSOLE_VRAM64_WINDOW;
    if (offset >= 2 * PVRSIM_VRAM_WINDOW_SIZE)
        return false;
    *address = (uint32_t)(offset % PVRSIM_VRAM_SIZE) |
               (offset < PVRSIM_VRAM_WINDOW_SIZE ? PVRSIM_VIEW_64 : 0);
    return true;
}

/* The reverse. */
static inline uintptr_t address_to_pointer(uint32_t address)
{
    return (address & PVRSIM_VIEW_64 ? PVRSIM_VRAM64_WINDOW : PVRSIM_VRAM32_WINDOW) +
           address % PVRSIM_VRAM_SIZE;
}

static inline bool address_in_queues(uintptr_t pointer)
{
    return pointer - PVRSIM_QUEUE_WINDOW < PVRSIM_QUEUE_WINDOW_SIZE ||
           pointer - PVRSIM_CONSOLE_QUEUE_WINDOW < PVRSIM_QUEUE_WINDOW_SIZE;
}

#endif
