/* Mounting ROMFS images that are in memory. */
#ifndef __KOS_FS_ROMDISK_H
#define __KOS_FS_ROMDISK_H

#include <kos/fs.h>

#include <stdbool.h>

PVRSIM_KOS_BEGIN

/*
 * `place` is one name under the root, such as "/level1". Up to 13 images can be mounted beside
 * /rd. Unmounting frees an image that is `owned`. Returns 0; -2 for a bad image; or -3.
 */
int fs_romdisk_mount(const char *place, const uint8_t *image, bool owned);
int fs_romdisk_unmount(const char *place);

PVRSIM_KOS_END

#endif
