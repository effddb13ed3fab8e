/* Counting what a program allocates, to tell it when that could not fit a console. */
#ifndef KOS_MEMORY_MAIN_MEMORY_H
#define KOS_MEMORY_MAIN_MEMORY_H

#include "kos/export.h"

#include <stddef.h>

/* For a block that KOS allocates on the program's behalf. Returns `block`, which may be NULL. */
void *main_memory_count(void *block, size_t size);

/* free(), for a block that the program may have allocated. */
void main_memory_free(void *block) EXPORTED_AS("__wrap_free");

#endif
