/* Divides one block itself, as GLdc does. */
#include "pool_library.h"

static uint8_t *pool;

void library_start(void)
{
    pool = pvr_mem_malloc(1 << 20);
}

pvr_ptr_t library_load(size_t offset, const void *texels, size_t bytes)
{
    pvr_txr_load(texels, pool + offset, bytes);
    return pool + offset;
}

pvr_ptr_t library_store(size_t offset, const uint16_t *texels, size_t bytes)
{
    for (size_t i = bytes / 2; i-- > 0;)
        ((volatile uint16_t *)(pool + offset))[i] = texels[i];
    return pool + offset;
}
