/* Bits in the other order. */
#ifndef __DC_MATH_H
#define __DC_MATH_H

#include <kos/cdefs.h>

PVRSIM_KOS_BEGIN

unsigned int bit_reverse(unsigned int value);
unsigned char bit_reverse8(unsigned char value);

PVRSIM_KOS_END

#endif
