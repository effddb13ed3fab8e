/* Mounting ROMFS images that are in memory. */
#ifndef __KOS_FS_ROMDISK_H
#define __KOS_FS_ROMDISK_H

#include <arch/types.h>
#include <kos/fs.h>

#include <stdbool.h>

PVRSIM_KOS_BEGIN

/*
 * `place` is such as "/level1", and hides what was there. Unmounting frees an image that is
 * `owned`. Returns 0; -1 without INIT_FS_ROMDISK; -2 for a bad image; or -3.
 */
int fs_romdisk_mount(const char *place, const uint8_t *image, bool owned);
int fs_romdisk_unmount(const char *place);

PVRSIM_KOS_END

#endif
