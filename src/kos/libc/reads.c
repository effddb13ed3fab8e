/* The library calls that read a program's memory, which in VRAM a render may still be writing. */
#include "kos/export.h"
#include "native/store_hooks.h"

#include <string.h>
#include <unistd.h>
#include <zlib.h>

#define NOTE_READ(call, bytes, size) \
    library_hooks_read(call, __builtin_return_address(0), bytes, size)

HOOK(int, memcmp, const void *a, const void *b, size_t size)
{
    NOTE_READ("memcmp", a, size);
    NOTE_READ("memcmp", b, size);
    return memcmp(a, b, size);
}

HOOK(size_t, fwrite, const void *bytes, size_t size, size_t count, FILE *stream)
{
    NOTE_READ("fwrite", bytes, size * count);
    return fwrite(bytes, size, count, stream);
}

HOOK(ssize_t, write, int file, const void *bytes, size_t size)
{
    NOTE_READ("write", bytes, size);
    return write(file, bytes, size);
}

HOOK(int, gzwrite, gzFile file, const void *bytes, unsigned int size)
{
    NOTE_READ("gzwrite", bytes, size);
    return gzwrite(file, bytes, size);
}
