/*
 * KOS's malloc aligns to 8 bytes, so whether a block suits DMA is luck. On the host that luck would
 * differ from run to run, so a block of any size worth sending is never aligned to 32.
 */
#ifndef KOS_MEMORY_HEAP_BLOCK_H
#define KOS_MEMORY_HEAP_BLOCK_H

#include <stddef.h>

/* As malloc and realloc, whose blocks these are. */
void *heap_block_allocate(size_t size);
void *heap_block_resize(void *block, size_t size);

/*
 * A block's size with its slack, and zeroes from byte `kept` to there. Under a sanitizer, valgrind
 * or the program's own malloc, the first is 0 and the second does nothing.
 */
size_t heap_block_capacity(void *block);
void heap_block_clear(void *block, size_t kept);

#endif
