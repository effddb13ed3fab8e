/* The texture heap. Its functions are weak, because a program may bring its own. */
#include "kos/pvr/driver.h"
#include "kos/report.h"
#include "kos/video/video.h"

#include <kos/dbglog.h>

static struct {
    uintptr_t base; /* for the next reset */
    pvrsim_heap *heap;
    uint32_t allocations;
    bool has_records;
    uint32_t times_emptied;
} state;

void heap_reset(void)
{
    pvrsim_heap_destroy(state.heap);
    memset(&state, 0, sizeof state);
}

uint32_t heap_end(uint32_t base)
{
    uint64_t limit = native_options()->heap_limit;
    return limit && base + limit < PVR_RAM_SIZE ? base + limit : PVR_RAM_SIZE;
}

/* KOS's allocator keeps its records in VRAM, from its first allocation on. */
static void use_records(const char *call)
{
    if (state.has_records && state.times_emptied != video_times_emptied())
        report_bad_call(
            "%s() follows a vid_empty() or vid_init(), which wiped the records that KOS "
            "keeps in video memory; call pvr_mem_reset() after it",
            call);
    state.has_records = true;
    state.times_emptied = video_times_emptied();
}

__weak void pvr_mem_initialize(pvr_ptr_t base, size_t available_memory __attribute__((unused)))
{
    NATIVE_CALL();
    state.base = (uintptr_t)base;
}

__weak void pvr_mem_reset(void)
{
    NATIVE_CALL();
    pvrsim_heap *fresh = NULL;
    if (state.base) {
        uint64_t base = (state.base - PVR_RAM_INT_BASE + 31) / 32 * 32;
        pvrsim_result result = base > PVR_RAM_SIZE
                                   ? PVRSIM_ERROR_ARGUMENT
                                   : pvrsim_heap_create(base, heap_end(base), &fresh);
        if (result != PVRSIM_OK) {
            report_bad_call("the texture heap cannot start at %p: %s", (void *)state.base,
                            pvrsim_result_message(result));
            return;
        }
    }
    SEND_EVENT(EVENT_HEAP_RESET, .block = { .heap = fresh });
    pvrsim_heap_destroy(state.heap);
    state.heap = fresh;
    state.has_records = false;
}

__weak pvr_ptr_t pvr_mem_malloc(size_t size)
{
    NATIVE_CALL();
    use_records(__func__);
    bool may_fail = native_take_may_fail();
    bool injected = ++state.allocations == native_options()->fail_allocation;
    uint32_t offset = 0;
    bool ok = !injected && pvrsim_heap_alloc(state.heap, size < UINT32_MAX ? size : UINT32_MAX,
                                             &offset) == PVRSIM_OK;
    uintptr_t pointer = ok ? PVR_RAM_INT_BASE + offset : 0;
    SEND_EVENT(EVENT_ALLOC, .block = { .pointer = pointer,
                                       .size = size,
                                       .heap = state.heap,
                                       .ok = ok,
                                       .injected = injected,
                                       .may_fail = may_fail });
    if (!ok && !may_fail)
        dbglog(DBG_ERROR, "pvr_mem_malloc: no room for %zu bytes\n", size);
    return (pvr_ptr_t)pointer;
}

__weak void pvr_mem_free(pvr_ptr_t chunk)
{
    NATIVE_CALL();
    if (!chunk)
        return;
    use_records(__func__);
    uintptr_t offset = (uintptr_t)chunk - PVR_RAM_INT_BASE;
    bool ok = offset < PVR_RAM_SIZE && pvrsim_heap_free(state.heap, offset) == PVRSIM_OK;
    SEND_EVENT(EVENT_FREE, .block = { .pointer = (uintptr_t)chunk, .heap = state.heap, .ok = ok });
}

__weak size_t pvr_mem_available(void)
{
    NATIVE_CALL();
    return pvrsim_heap_available(state.heap);
}

__weak void pvr_mem_print_list(void)
{
    NATIVE_CALL();
    uint32_t size;
    for (uint32_t at = 0; pvrsim_heap_next_block(state.heap, at + 1, &at, &size);)
        printf("  %u bytes at 0x%06x\n", size, at);
}

__weak void pvr_mem_stats(void)
{
    NATIVE_CALL();
    printf("texture memory: %u bytes free, of which one block can take %u\n",
           pvrsim_heap_available(state.heap), pvrsim_heap_largest(state.heap));
    pvr_mem_print_list();
}
