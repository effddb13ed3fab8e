/* The C library's, with ptrdiff_t and the exact-width types, as newlib's has. */
#pragma GCC system_header
#include_next <sys/types.h>

#include <stddef.h>
#include <stdint.h>
