/* Bit fields of 32-bit words, each named by its mask. */
#ifndef __KOS_REGFIELD_H
#define __KOS_REGFIELD_H

#include <kos/cdefs.h>

#define BIT(number) (1U << (number))
#define BITLL(number) (1ULL << (number))

/* Bits `high` down to `low`, both included. */
#define GENMASK(high, low) (~0U >> (31 - (high)) >> (low) << (low))

#define FIELD_GET(word, mask) (((word) & (mask)) >> __builtin_ctz(mask))
#define FIELD_PREP(mask, value) ((mask) & (unsigned int)(value) << __builtin_ctz(mask))

#endif
