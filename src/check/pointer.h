/* What a program's pointer leads to. These are the checker's only calls to the kernel. */
#ifndef CHECK_POINTER_H
#define CHECK_POINTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Pointers below this are NULL, or a NULL with an offset added. */
#define POINTER_NULL_AREA 0x10000U

/* The offset, if the pointer is into the 64-bit window, the host's or the console's. */
bool pointer_offset(uintptr_t pointer, uint32_t *offset);

/* The program's own data may lie at any of the console's addresses, so a range cannot tell. */
bool pointer_is_main_memory(uintptr_t pointer);

/* Whether the memory differs from `bytes`, or can no longer be read. */
bool pointer_differs(uintptr_t pointer, const uint8_t *bytes, size_t size);

#endif
