/*
 * Where a program finds the console's memory on the host. The windows lie below 2 GB, so they
 * survive AddressSanitizer and a round trip through `int`. They are at the console's own addresses
 * too, unless a sanitizer has taken those.
 */
#ifndef PVRSIM_ADDRESSES_H
#define PVRSIM_ADDRESSES_H

#define PVRSIM_QUEUE_WINDOW 0x60000000U
#define PVRSIM_VRAM64_WINDOW 0x64000000UL
#define PVRSIM_VRAM32_WINDOW 0x65000000UL

#define PVRSIM_CONSOLE_QUEUE_WINDOW 0xE0000000U
#define PVRSIM_CONSOLE_VRAM64_WINDOW 0xA4000000UL
#define PVRSIM_CONSOLE_VRAM32_WINDOW 0xA5000000UL

#define PVRSIM_QUEUE_WINDOW_SIZE 0x4000000U
#define PVRSIM_VRAM_WINDOW_SIZE 0x1000000U /* its upper half repeats the lower */

#endif
