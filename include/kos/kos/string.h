/* Copies and fills in 16- and 32-bit units, which suit VRAM. A partial last unit is left out. */
#ifndef __KOS_STRING_H
#define __KOS_STRING_H

#include <kos/cdefs.h>

#include <string.h>

PVRSIM_KOS_BEGIN

void *memcpy2(void *destination, const void *source, size_t bytes);
void *memcpy4(void *destination, const void *source, size_t bytes);
void *memset2(void *destination, unsigned short value, size_t bytes);
void *memset4(void *destination, unsigned long value, size_t bytes);

PVRSIM_KOS_END

#endif
