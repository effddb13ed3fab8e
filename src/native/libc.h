/* The C library's own form of a function that pvrsim stands in front of. */
#ifndef NATIVE_LIBC_H
#define NATIVE_LIBC_H

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>

#define LIBC_SYMBOL(function, symbol)                   \
    __extension__({                                     \
        static void *_Atomic libc_function;             \
        if (!libc_function)                             \
            libc_function = dlsym(RTLD_NEXT, symbol);   \
        (__typeof__(&(function)))(void *)libc_function; \
    })

#define LIBC(function) LIBC_SYMBOL(function, #function)

/* Its form with 64-bit offsets. */
#define LIBC64(function) LIBC_SYMBOL(function, #function "64")

/* -1 for a stream in memory. It leaves errno alone. */
static inline int libc_descriptor_of(FILE *stream)
{
    int error = errno, file = fileno(stream);
    errno = error;
    return file;
}

#endif
