#include "native/load_watch.h"

#include "native/address_map.h"
#include "native/native.h"
#include "native/store_hooks.h"
#include "support/bits.h"

#include <sys/mman.h>
#include <unistd.h>

/* In the chip's pages. The host's may be larger. */
static uint64_t closed[SIM_PAGE_COUNT / 64];
static bool ever_closed;

void load_watch_set(uint32_t offset, uint32_t size, bool watched)
{
    /* Without hooks, a store would pass for a load, and a system call would fail. */
    if (!size || !store_hooks_in_use())
        return;
    uint32_t page = (uint32_t)getpagesize(), first = offset / page * page;
    uint32_t end = (offset + size + page - 1) / page * page;
    int protection = watched ? PROT_NONE : PROT_READ | PROT_WRITE;
    mprotect((void *)(PVRSIM_VRAM64_WINDOW + first), end - first, protection);
    if (address_map_has_console())
        mprotect((void *)(PVRSIM_CONSOLE_VRAM64_WINDOW + first), end - first, protection);
    ever_closed |= watched;
    if (watched)
        bits_set_range(closed, first / SIM_PAGE_BYTES, end / SIM_PAGE_BYTES);
    else
        bits_clear_range(closed, first / SIM_PAGE_BYTES, end / SIM_PAGE_BYTES);
}

void load_watch_spare(uint32_t address, size_t size)
{
    if (!ever_closed || !(address & PVRSIM_VIEW_64))
        return;
    uint32_t offset = address % PVRSIM_VRAM_SIZE;
    for (uint32_t page = offset / SIM_PAGE_BYTES;
         page < SIM_PAGE_COUNT && page * SIM_PAGE_BYTES < offset + size; page++)
        if (bits_test(closed, page))
            load_watch_set(page * SIM_PAGE_BYTES, SIM_PAGE_BYTES, false);
}

bool load_watch_take_fault(uintptr_t instruction, uintptr_t pointer)
{
    uint32_t address;
    if (!address_in_vram(pointer, &address) || !(address & PVRSIM_VIEW_64) ||
        !bits_test(closed, address % PVRSIM_VRAM_SIZE / SIM_PAGE_BYTES))
        return false;
    load_watch_spare(address, 1);
    if (!native_in_program())
        return true;
    const struct native_call call = native_hook_enter((const char *)instruction + 1);
    native_event(&(struct event){ .kind = EVENT_VRAM_READ, .range = { address, 1 } });
    native_hook_leave(&call);
    return true;
}
