/* What instrumented code calls before it writes memory. See <pvrsim/store_hooks.h>. */
#ifndef NATIVE_STORE_HOOKS_H
#define NATIVE_STORE_HOOKS_H

#include "trace/address.h"

#include <pvrsim/addresses.h>
#include <pvrsim/result.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

/* Whether the program itself, and not just a library of it, was built with the hooks. */
bool store_hooks_in_use(void);

/* One comparison that every window passes, and the program's data and stacks almost never do. */
static inline bool store_hooks_may_be_window(uintptr_t pointer)
{
    return pointer - PVRSIM_QUEUE_WINDOW <= UINT32_MAX - PVRSIM_QUEUE_WINDOW;
}

/* The program is about to write there. It does nothing if that is no window. */
void store_hooks_window_write(uintptr_t pointer, size_t size, const void *return_address);

/* Lets the checks name the failed allocation behind a crash that is about to happen. */
void store_hooks_null_write(uintptr_t pointer, size_t size, const void *return_address);

/* Tells the checks, if `bytes` are in VRAM, that the library call `name` is about to read them. */
void library_hooks_read(const char *name, const void *return_address, const void *bytes,
                        size_t size);

PVRSIM_API void pvrsim_hook_announce(void (*code)(void));

/* Each does what its namesake does. A write to VRAM becomes an upload. */
PVRSIM_API void *pvrsim_hook_memcpy(void *destination, const void *source, size_t size);
PVRSIM_API void *pvrsim_hook_memmove(void *destination, const void *source, size_t size);
PVRSIM_API void *pvrsim_hook_memset(void *destination, int value, size_t size);
PVRSIM_API size_t pvrsim_hook_fread(void *buffer, size_t size, size_t count, FILE *stream);
PVRSIM_API ssize_t pvrsim_hook_read(int file, void *buffer, size_t size);

#endif
