#include "heap_block.h"

#include <kos/cdefs.h>

#include <dlfcn.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define DMA_ALIGNMENT 32U
#define SMALLEST_PLACED 256U

/* glibc adds at most this to a block, and rounds the sum up to 16. */
#define HEADER_BYTES 8U
#define SPACER_BYTES (48U - HEADER_BYTES)

/* False under a sanitizer or valgrind, which must see the size that the program asked for. */
static bool shrinks_in_place;
static bool is_plain; /* nor has the program a malloc of its own */

__attribute__((constructor(102))) static void try_the_allocator(void)
{
    void *block = malloc(SMALLEST_PLACED);
    volatile uintptr_t before = (uintptr_t)block;
    void *shrunk = realloc(block, SPACER_BYTES);
    shrinks_in_place = (uintptr_t)shrunk == before;
    free(shrunk ? shrunk : block);
    is_plain = shrinks_in_place && (void *)malloc == dlsym(RTLD_NEXT, "malloc");
}

static bool is_placed(size_t size)
{
    return shrinks_in_place && size >= SMALLEST_PLACED && size <= PTRDIFF_MAX;
}

/* The block after one of this size has the same alignment, so most need no second try. */
static size_t padded(size_t size)
{
    return __align_up(size + HEADER_BYTES, DMA_ALIGNMENT) - HEADER_BYTES;
}

void *heap_block_allocate(size_t size)
{
    if (!is_placed(size))
        return malloc(size);

    /* An aligned block shrinks to a spacer, which leaves the free space after it unaligned. */
    void **spacers = NULL, *block;
    while ((block = malloc(padded(size))) && __is_aligned(block, DMA_ALIGNMENT)) {
        void **spacer = realloc(block, SPACER_BYTES);
        spacer = spacer ? spacer : block;
        *spacer = spacers;
        spacers = spacer;
    }
    for (void **next; spacers; spacers = next) {
        next = *spacers;
        free(spacers);
    }
    return block;
}

void *heap_block_resize(void *block, size_t size)
{
    block = realloc(block, is_placed(size) ? padded(size) : size);
    void *moved = block && is_placed(size) && __is_aligned(block, DMA_ALIGNMENT)
                      ? heap_block_allocate(size)
                      : NULL;
    if (!moved)
        return block;
    memcpy(moved, block, size);
    free(block);
    return moved;
}

size_t heap_block_capacity(void *block)
{
    return is_plain ? malloc_usable_size(block) : 0;
}

void heap_block_clear(void *block, size_t kept)
{
    if (block && is_plain)
        memset((char *)block + kept, 0, malloc_usable_size(block) - kept);
}
