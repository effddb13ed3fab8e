/*
 * The texture heap of KallistiOS: the same addresses, the same free figure and the same point of
 * failure. It deals in offsets and keeps its records in host memory, so it needs no device.
 *
 * Each call takes constant time, averaged over the heap's life. Use a heap from one thread at a
 * time.
 */
#ifndef PVRSIM_HEAP_H
#define PVRSIM_HEAP_H

#include <pvrsim/result.h>

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pvrsim_heap pvrsim_heap;

/* Manages the offsets from `base`, a multiple of 32, up to `end`, at most 8 MB. */
PVRSIM_API pvrsim_result pvrsim_heap_create(uint32_t base, uint32_t end, pvrsim_heap **heap);

/* Accepts NULL. */
PVRSIM_API void pvrsim_heap_destroy(pvrsim_heap *heap);

/*
 * The offset is a multiple of 32. A size of 0 succeeds. A request that fails can still change where
 * later blocks go, as on a console.
 */
PVRSIM_API pvrsim_result pvrsim_heap_alloc(pvrsim_heap *heap, uint32_t size, uint32_t *offset);

PVRSIM_API pvrsim_result pvrsim_heap_free(pvrsim_heap *heap, uint32_t offset);

/* All free bytes, as pvr_mem_available() counts them. */
PVRSIM_API uint32_t pvrsim_heap_available(const pvrsim_heap *heap);

/* The largest size that pvrsim_heap_alloc() would grant now; 0 if it would grant none. */
PVRSIM_API uint32_t pvrsim_heap_largest(const pvrsim_heap *heap);

/* Finds the first live block that starts at or after `from`, and the size it was asked for. */
PVRSIM_API bool pvrsim_heap_next_block(const pvrsim_heap *heap, uint32_t from, uint32_t *offset,
                                       uint32_t *size);

#ifdef __cplusplus
}
#endif

#endif
