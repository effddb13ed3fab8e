/* The host's zlib, and the one call that KOS adds to it. */
#ifndef __ZLIB_ZLIB_H
#define __ZLIB_ZLIB_H

#include <kos/cdefs.h>

#include <zlib.h>

PVRSIM_KOS_BEGIN

/* The size of a file once unpacked, whether or not it is gzipped; 0 if it cannot be read. */
int zlib_getlength(char *path);

PVRSIM_KOS_END

#endif
