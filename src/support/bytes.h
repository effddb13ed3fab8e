/* Little-endian words at any alignment. */
#ifndef SUPPORT_BYTES_H
#define SUPPORT_BYTES_H

#include <stdint.h>
#include <string.h>

/* VRAM is shared with programs as the console's own bytes, so no other kind of host could work. */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pvrsim needs a little-endian host");

static inline uint32_t bytes_get32(const void *at)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint64_t bytes_get64(const void *at)
{
    uint64_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline void bytes_put32(void *at, uint32_t value)
{
    memcpy(at, &value, sizeof value);
}

#endif
