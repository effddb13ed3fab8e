/* Whose path it is that reaches one of the C library's functions. */
#ifndef KOS_LIBC_USER_H
#define KOS_LIBC_USER_H

#include "kos/export.h"
#include "kos/fs/paths.h"
#include "native/native.h"

static inline enum path_user current_user(void)
{
    return native_in_program() ? PATH_OF_PROGRAM : PATH_OF_PVRSIM;
}

#endif
