/* FAT volumes. With no disk to mount, all but the first two calls give -1. */
#ifndef __FAT_FS_FAT_H
#define __FAT_FS_FAT_H

#include <kos/blockdev.h>

PVRSIM_KOS_BEGIN

#define FS_FAT_MOUNT_READONLY 0
#define FS_FAT_MOUNT_READWRITE 1

int fs_fat_init(void);
int fs_fat_shutdown(void);
int fs_fat_mount(const char *place, kos_blockdev_t *disk, uint32_t flags);
int fs_fat_unmount(const char *place);
int fs_fat_sync(const char *place);

PVRSIM_KOS_END

#endif
