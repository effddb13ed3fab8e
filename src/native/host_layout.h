/* Finds bytes of a file that land in a type which a console lays out otherwise. */
#ifndef NATIVE_HOST_LAYOUT_H
#define NATIVE_HOST_LAYOUT_H

#include <sys/types.h>

/* For a stream that does not tell its descriptor. */
#define HOST_LAYOUT_ANY_FILE (-2)

/*
 * The library call `name`, which returns to the program there, was to read `size` bytes, and `got`
 * is what it returned, in bytes. A file may fall short just because the type is larger here.
 */
void host_layout_check_read(const char *name, const void *return_address, int file, void *bytes,
                            size_t size, ssize_t got);

/* A file's bytes are there, and have no type yet. */
void host_layout_note_bytes(int file, const void *bytes, ssize_t size);

/* As for a read, but a copy matters only if its source is a file's bytes. */
void host_layout_check_copy(const char *name, const void *return_address, const void *bytes,
                            const void *source, size_t size);

#endif
