/* Where the program's zeroed variables begin and end. */
#ifndef __KOS_LINKER_H
#define __KOS_LINKER_H

#include <kos/cdefs.h>

#include <stdint.h>

PVRSIM_KOS_BEGIN

extern uint8_t _bss_start[] __asm__("__bss_start"), end[] __asm__("_end");

PVRSIM_KOS_END

#endif
