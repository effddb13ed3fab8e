/* Stores that KOS makes for the program, unit by unit. */
#ifndef KOS_MEMORY_UNITS_H
#define KOS_MEMORY_UNITS_H

#include <stdint.h>

/* A store of 2 or 4 bytes, which the checks see as `caller`'s own if it goes to VRAM. */
void store_checked(void *destination, uint32_t value, uint32_t size, const void *caller);

#endif
