/* The texture heap. Its functions are weak, because a program may bring its own. */
#include "kos/pvr/driver.h"
#include "kos/report.h"

#include <kos/dbglog.h>

static struct {
    uintptr_t base; /* for the next reset */
    pvrsim_heap *heap;
    uint32_t allocations;
} state;

void heap_reset(void)
{
    pvrsim_heap_destroy(state.heap);
    memset(&state, 0, sizeof state);
}

__weak void pvr_mem_initialize(pvr_ptr_t base, size_t available_memory __attribute__((unused)))
{
    HOST_CALL();
    state.base = (uintptr_t)base;
}

__weak void pvr_mem_reset(void)
{
    HOST_CALL();
    pvrsim_heap *fresh = NULL;
    if (state.base) {
        uint64_t base = (state.base - PVR_RAM_INT_BASE + 31) / 32 * 32;
        uint64_t limit = host_options()->heap_limit;
        uint64_t end = limit && base + limit < PVR_RAM_SIZE ? base + limit : PVR_RAM_SIZE;
        pvrsim_result result =
            base > end ? PVRSIM_ERROR_ARGUMENT : pvrsim_heap_create(base, end, &fresh);
        if (result != PVRSIM_OK) {
            report_bad_call("the texture heap cannot start at %p: %s", (void *)state.base,
                            pvrsim_result_message(result));
            return;
        }
    }
    REPORT(EVENT_HEAP_RESET, .block = { .heap = fresh });
    pvrsim_heap_destroy(state.heap);
    state.heap = fresh;
}

__weak pvr_ptr_t pvr_mem_malloc(size_t size)
{
    HOST_CALL();
    bool injected = ++state.allocations == host_options()->fail_allocation;
    uint32_t offset = 0;
    bool ok = !injected && size <= PVR_RAM_SIZE &&
              pvrsim_heap_alloc(state.heap, size, &offset) == PVRSIM_OK;
    uintptr_t pointer = ok ? PVR_RAM_INT_BASE + offset : 0;
    REPORT(
        EVENT_ALLOC,
        .block = {
            .pointer = pointer, .size = size, .heap = state.heap, .ok = ok, .injected = injected });
    if (!ok)
        dbglog(DBG_ERROR, "pvr_mem_malloc: no room for %zu bytes\n", size);
    return (pvr_ptr_t)pointer;
}

__weak void pvr_mem_free(pvr_ptr_t chunk)
{
    HOST_CALL();
    if (!chunk)
        return;
    uintptr_t offset = (uintptr_t)chunk - PVR_RAM_INT_BASE;
    bool ok = offset < PVR_RAM_SIZE && pvrsim_heap_free(state.heap, offset) == PVRSIM_OK;
    REPORT(EVENT_FREE, .block = { .pointer = (uintptr_t)chunk, .heap = state.heap, .ok = ok });
}

__weak size_t pvr_mem_available(void)
{
    HOST_CALL();
    return pvrsim_heap_available(state.heap);
}

__weak void pvr_mem_print_list(void)
{
    HOST_CALL();
    uint32_t size;
    for (uint32_t at = 0; pvrsim_heap_next_block(state.heap, at + 1, &at, &size);)
        printf("  %u bytes at 0x%06x\n", size, at);
}

__weak void pvr_mem_stats(void)
{
    HOST_CALL();
    printf("texture memory: %u bytes free, of which one block can take %u\n",
           pvrsim_heap_available(state.heap), pvrsim_heap_largest(state.heap));
    pvr_mem_print_list();
}
