/* Start-up options. A file system or a driver that the flags leave out is not there, as in KOS. */
#ifndef __KOS_INIT_H
#define __KOS_INIT_H

#include <kos/cdefs.h>

#include <stddef.h>
#include <stdint.h>

PVRSIM_KOS_BEGIN

#define INIT_NONE 0x00000000
#define INIT_THD_PREEMPT 0x00000000
#define INIT_IRQ 0x00000001
#define INIT_NET 0x00000002
#define INIT_MALLOCSTATS 0x00000004
#define INIT_QUIET 0x00000008
#define INIT_EXPORT 0x00000010
#define INIT_LIBRARY 0x00000010
#define INIT_FS_ROMDISK 0x00000020
#define INIT_FS_RAMDISK 0x00000040
#define INIT_FS_PTY 0x00000080
#define INIT_FS_NULL 0x00000100
#define INIT_FS_RND 0x00000200
#define INIT_NO_SHUTDOWN 0x00000400
#define INIT_CONTROLLER 0x00004000
#define INIT_KEYBOARD 0x00008000
#define INIT_MOUSE 0x00010000
#define INIT_LIGHTGUN 0x00020000
#define INIT_VMU 0x00040000
#define INIT_PURUPURU 0x00080000
#define INIT_SIP 0x00100000
#define INIT_DREAMEYE 0x00200000
#define INIT_CDROM 0x01000000
#define INIT_NO_DCLOAD 0x20000000

#define INIT_FS_DEV 0x00000300
#define INIT_FS_ALL 0x000003e0
#define INIT_MAPLE_ALL 0x003fc000
#define INIT_DEFAULT_ARCH (INIT_MAPLE_ALL | INIT_CDROM)
#define INIT_DEFAULT (INIT_IRQ | INIT_FS_ALL | INIT_DEFAULT_ARCH)

extern const uint32_t __kos_init_flags;
extern const void *__kos_romdisk;

#define KOS_INIT_FLAGS(flags) const uint32_t __kos_init_flags = (flags)

/* It runs before the video mode is set, and before the program's constructors. */
extern void (*__kos_init_early_fn)(void);
#define KOS_INIT_EARLY(function) void (*__kos_init_early_fn)(void) = (function)

/* Mounts an image at /rd. The usual one may be left out of the link in favour of --romdisk. */
#define KOS_INIT_ROMDISK(image) \
    __asm__(".weak romdisk");   \
    const void *__kos_romdisk = (image)
#define KOS_INIT_ROMDISK_NONE NULL

PVRSIM_KOS_END

#endif
