/* KOS's short names for integers, at the widths that they have on the console. */
#ifndef __ARCH_TYPES_H
#define __ARCH_TYPES_H

#include <kos/cdefs.h>

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

typedef uint8_t uint8;
typedef char int8;
typedef volatile uint8 vuint8;
typedef volatile int8 vint8;

typedef uint16_t uint16;
typedef int16_t int16;
typedef volatile uint16 vuint16;
typedef volatile int16 vint16;

typedef uint32_t uint32;
typedef int32_t int32;
typedef volatile uint32 vuint32;
typedef volatile int32 vint32;

typedef uint64_t uint64;
typedef int64_t int64;
typedef volatile uint64 vuint64;
typedef volatile int64 vint64;

/* An integer that holds a pointer, so it is wider here. */
typedef uintptr_t ptr_t;

#endif
