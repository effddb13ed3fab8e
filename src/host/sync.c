#include "host/sync.h"

#include "host/state.h"

/* Up to this size, asking which pages were touched costs more than comparing them all. */
#define SMALL_BYTES (256U << 10)

static void mark_pages(void *user, uint32_t address, uint32_t size)
{
    bool *touched = user;
    uint32_t bytes_per_page = address & PVRSIM_VIEW_64 ? SIM_PAGE_BYTES : SIM_PAGE_BYTES / 2;
    uint32_t offset = address & ~PVRSIM_VIEW_64;
    for (uint32_t page = offset / bytes_per_page; page * bytes_per_page < offset + size; page++)
        touched[page % SIM_PAGE_COUNT] = true;
}

static void sync_all(void)
{
    bool touched[SIM_PAGE_COUNT] = { false };
    address_map_visit_touched(PVRSIM_VIEW_64, PVRSIM_VRAM_SIZE, mark_pages, touched);
    address_map_visit_touched(0, PVRSIM_VRAM_SIZE, mark_pages, touched);
    for (uint32_t page = 0; page < SIM_PAGE_COUNT; page++)
        if (touched[page])
            sim_vram_sync_range(host.device, page * SIM_PAGE_BYTES, SIM_PAGE_BYTES);
}

void host_sync_vram(void)
{
    HOST_CALL();
    if (!host.synced)
        sync_all();
    host.synced = true;
}

static void sync_part(uint32_t address, uint32_t size)
{
    if (address & PVRSIM_VIEW_64)
        sim_vram_sync_range(host.device, address & ~PVRSIM_VIEW_64, size);
    else
        sim_vram_sync_range(host.device, sim_to_view64(address), 2 * size + 4);
}

void sync_range(uint32_t address, size_t size)
{
    if (size > SMALL_BYTES)
        sync_all();
    else if (size)
        sync_part(address, (uint32_t)size);
}

static void zero_part(void *user, uint32_t address, uint32_t size)
{
    (void)user;
    uintptr_t window = address & PVRSIM_VIEW_64 ? EVENT_VRAM64_BASE : EVENT_VRAM32_BASE;
    memset((void *)(window + (address & ~PVRSIM_VIEW_64)), 0, size);
}

void host_zero_vram(uint32_t address, uint32_t size)
{
    address_map_visit_touched(address, size, zero_part, NULL);
}
