/* What instrumented code calls before it writes memory. See <pvrsim/store_hooks.h>. */
#ifndef HOST_STORE_HOOKS_H
#define HOST_STORE_HOOKS_H

#include "check/pointer.h"

#include <pvrsim/result.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

/* Whether the program itself, and not just a library of it, was built with the hooks. */
bool store_hooks_in_use(void);

/* Lets the checks name the failed allocation behind a crash that is about to happen. */
void store_hooks_null_write(uintptr_t pointer, size_t size, const void *return_address);

PVRSIM_API void pvrsim_hook_announce(void (*code)(void));

/* Each does what its namesake does. A write to VRAM becomes an upload. */
PVRSIM_API void *pvrsim_hook_memcpy(void *destination, const void *source, size_t size);
PVRSIM_API void *pvrsim_hook_memmove(void *destination, const void *source, size_t size);
PVRSIM_API void *pvrsim_hook_memset(void *destination, int value, size_t size);
PVRSIM_API size_t pvrsim_hook_fread(void *buffer, size_t size, size_t count, FILE *stream);
PVRSIM_API ssize_t pvrsim_hook_read(int file, void *buffer, size_t size);

#endif
