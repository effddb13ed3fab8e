/* ext2 volumes. With no disk to mount, all but the first two calls give -1. */
#ifndef __EXT2_FS_EXT2_H
#define __EXT2_FS_EXT2_H

#include <kos/blockdev.h>

PVRSIM_KOS_BEGIN

#define FS_EXT2_MOUNT_READONLY 0
#define FS_EXT2_MOUNT_READWRITE 1

int fs_ext2_init(void);
int fs_ext2_shutdown(void);
int fs_ext2_mount(const char *place, kos_blockdev_t *disk, uint32_t flags);
int fs_ext2_unmount(const char *place);
int fs_ext2_sync(const char *place);

PVRSIM_KOS_END

#endif
