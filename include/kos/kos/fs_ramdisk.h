/* /ram: files in memory, each open to one writer or to any number of readers. It has no folders. */
#ifndef __KOS_FS_RAMDISK_H
#define __KOS_FS_RAMDISK_H

#include <kos/fs.h>

PVRSIM_KOS_BEGIN

/* A block from malloc becomes /ram/`name`, or the reverse, without a copy. Both return 0 or -1. */
int fs_ramdisk_attach(const char *name, void *bytes, size_t size);
int fs_ramdisk_detach(const char *name, void **bytes, size_t *size);

PVRSIM_KOS_END

#endif
