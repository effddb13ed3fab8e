/* Byte order. */
#ifndef __ARCH_BYTEORDER_H
#define __ARCH_BYTEORDER_H

#include <machine/endian.h>

#include <stdint.h>

#define arch_swap16 __builtin_bswap16
#define arch_swap32 __builtin_bswap32
#define arch_ntohs __builtin_bswap16
#define arch_ntohl __builtin_bswap32
#define arch_htons __builtin_bswap16
#define arch_htonl __builtin_bswap32

#endif
