/* Unpacking a gzip file held in memory. */
#ifndef TXFILE_GZIP_H
#define TXFILE_GZIP_H

#include "support/failure.h"

#include <stddef.h>
#include <stdint.h>

static inline bool txfile_is_gzip(const uint8_t *bytes, size_t size)
{
    return size >= 3 && bytes[0] == 0x1F && bytes[1] == 0x8B && bytes[2] == 8;
}

/* Memory grows with what comes out, not with what the trailer claims. The caller frees it. */
bool txfile_gunzip(const uint8_t *bytes, size_t size, size_t limit, uint8_t **unpacked,
                   size_t *unpacked_size, struct failure *failure);

#endif
