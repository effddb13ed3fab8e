/* newlib's names for the byte order. */
#ifndef __MACHINE_ENDIAN_H
#define __MACHINE_ENDIAN_H

#include <endian.h>

#define _LITTLE_ENDIAN __LITTLE_ENDIAN
#define _BIG_ENDIAN __BIG_ENDIAN
#define _BYTE_ORDER __BYTE_ORDER

#endif
