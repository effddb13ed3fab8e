#include "machine/state.h"

/* Up to this size, asking which pages were touched costs more than comparing them all. */
#define SMALL_BYTES (256U << 10)

uint8_t *memory_bytes(const struct machine *machine, uint32_t address)
{
    return (address & PVRSIM_VIEW_64 ? machine->services.view64 : machine->services.view32) +
           address % PVRSIM_VRAM_SIZE;
}

static void visit_touched(struct machine *machine, uint32_t address, uint32_t size,
                          machine_range_visitor *visit)
{
    if (machine->services.visit_touched)
        machine->services.visit_touched(address, size, visit, machine);
    else
        visit(machine, address, size);
}

static void page_set_add(struct page_set *set, uint32_t offset, uint32_t size)
{
    for (uint32_t at = offset / SIM_PAGE_BYTES; at * SIM_PAGE_BYTES < offset + size; at++) {
        set->count += !set->has[at % SIM_PAGE_COUNT];
        set->has[at % SIM_PAGE_COUNT] = true;
    }
}

/* A range of the 32-bit view takes every other word of one that is twice as long. */
static void mark_unsynced(void *user, uint32_t address, uint32_t size)
{
    struct machine *machine = user;
    if (address & PVRSIM_VIEW_64)
        page_set_add(&machine->unsynced, address & ~PVRSIM_VIEW_64, size);
    else
        page_set_add(&machine->unsynced, 2 * address, 2 * size);
}

/* In rising order, which keeps the records of one range together. */
static void sync_marked(struct machine *machine)
{
    struct page_set *set = &machine->unsynced;
    while (set->count) {
        uint32_t page = (uint32_t)((bool *)memchr(set->has, true, sizeof set->has) - set->has);
        set->count--;
        set->has[page] = false;
        sim_vram_sync_range(machine->device, page * SIM_PAGE_BYTES, SIM_PAGE_BYTES);
    }
}

static void sync_touched(struct machine *machine)
{
    visit_touched(machine, PVRSIM_VIEW_64, PVRSIM_VRAM_SIZE, mark_unsynced);
    visit_touched(machine, 0, PVRSIM_VRAM_SIZE, mark_unsynced);
    sync_marked(machine);
}

void machine_sync(struct machine *machine)
{
    if (!machine->synced)
        sync_touched(machine);
    machine->synced = true;
}

void memory_sync_range(struct machine *machine, uint32_t address, size_t size)
{
    if (size > SMALL_BYTES) {
        sync_touched(machine);
    } else if (size) {
        mark_unsynced(machine, address, (uint32_t)size);
        sync_marked(machine);
    }
}

void machine_program_ran(struct machine *machine)
{
    machine->synced = false;
    if (machine->unsynced.count)
        sync_marked(machine);
}

bool machine_wants_sites(const struct machine *machine)
{
    return machine->checker || machine->playable;
}

void machine_store(struct machine *machine, uint32_t address, uint32_t size, uint32_t site)
{
    if (machine->checker)
        checker_store(machine->checker, address, size, site);
    if (address & PVRSIM_VIEW_64 && machine->playable)
        stores_add(&machine->recorder.stores, address & ~PVRSIM_VIEW_64, size, site);
    mark_unsynced(machine, address, size);
}

static void zero_part(void *user, uint32_t address, uint32_t size)
{
    memset(memory_bytes(user, address), 0, size);
}

void memory_zero(struct machine *machine, uint32_t address, uint32_t size)
{
    visit_touched(machine, address, size, zero_part);
}
