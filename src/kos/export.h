/* Taking the place of the C library's functions, for every library in the process. */
#ifndef KOS_EXPORT_H
#define KOS_EXPORT_H

#include "native/libc.h"

/* On a declaration: the function has this symbol. */
#define EXPORTED_AS(symbol) __asm__(symbol) __attribute__((visibility("default")))
#define ALSO_EXPORTED_AS(symbol, other) __asm__(".globl " other "\n.set " other ", " symbol)

/* Offsets here have 64 bits. So they have under the plain name too, unless the host is narrower. */
#if __SIZEOF_LONG__ == 8
#define ALSO_WITHOUT_64(name) ALSO_EXPORTED_AS(name "64", name)
#else
#define ALSO_WITHOUT_64(name) _Static_assert(1, name)
#endif

/* Begins the function that a program's link puts in place of one of this name, for it alone. */
#define WRAPPER(type, name, ...)                                   \
    type wrapped_##name(__VA_ARGS__) EXPORTED_AS("__wrap_" #name); \
    type wrapped_##name(__VA_ARGS__)

/* Begins the function that <pvrsim/store_hooks.h> puts in place of one of this name. */
#define HOOK(type, name, ...)                                          \
    type hooked_##name(__VA_ARGS__) EXPORTED_AS("pvrsim_hook_" #name); \
    type hooked_##name(__VA_ARGS__)

#endif
