#include "kos/memory/units.h"

#include "native/store_hooks.h"

#include <kos/string.h>

#include <string.h>

void store_checked(void *destination, uint32_t value, uint32_t size, const void *caller)
{
    store_hooks_window_write((uintptr_t)destination, size, caller);
    memcpy(destination, &value, size);
}

/* A `step` of 0 repeats the first unit of the source. */
static void *store_units(void *destination, const void *source, size_t step, size_t bytes,
                         uint32_t unit, const void *caller)
{
    for (size_t i = 0; i < bytes / unit; i++) {
        uint32_t value = 0;
        memcpy(&value, (const char *)source + i * step, unit);
        store_checked((char *)destination + i * unit, value, unit, caller);
    }
    return destination;
}

void *memcpy2(void *destination, const void *source, size_t bytes)
{
    return store_units(destination, source, 2, bytes, 2, __builtin_return_address(0));
}

void *memcpy4(void *destination, const void *source, size_t bytes)
{
    return store_units(destination, source, 4, bytes, 4, __builtin_return_address(0));
}

void *memset2(void *destination, unsigned short value, size_t bytes)
{
    return store_units(destination, &value, 0, bytes, 2, __builtin_return_address(0));
}

void *memset4(void *destination, unsigned long value, size_t bytes)
{
    return store_units(destination, &value, 0, bytes, 4, __builtin_return_address(0));
}
