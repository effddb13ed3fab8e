#ifndef POOL_LIBRARY_H
#define POOL_LIBRARY_H

#include <kos.h>

void library_start(void);
pvr_ptr_t library_load(size_t offset, const void *texels, size_t bytes);

/* The same through a pointer, last word first. */
pvr_ptr_t library_store(size_t offset, const uint16_t *texels, size_t bytes);

#endif
