/*
 * What can be wrapped round a texture file or palette. It builds for the console, where gzip needs
 * DCTEX_HAVE_ZLIB.
 */
#ifndef TXFILE_WRAPPER_H
#define TXFILE_WRAPPER_H

#include "txfile/txfile.h"

#define TXFILE_TEXT_MODE_DAMAGE \
    "damaged by text-mode writing, which put a carriage return before each byte 0x0A"

enum txfile_wrapper {
    TXFILE_UNWRAPPED,
    TXFILE_GZIP,
    TXFILE_PRS,       /* Sega's LZ77 */
    TXFILE_TEXT_MODE, /* damage, but of a kind that can be undone */
};

struct txfile_unwrapped {
    enum txfile_wrapper wrapper;
    uint8_t *bytes; /* for the caller to free; NULL if there was no wrapper */
    size_t size;
};

bool txfile_is_compressed(const void *bytes, size_t size);

/* Gives at most `limit` bytes. The error's problem is 0 if memory ran out. */
bool txfile_unwrap(struct txfile_unwrapped *unwrapped, const void *bytes, size_t size, size_t limit,
                   struct txfile_error *error);

#endif
