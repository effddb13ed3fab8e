/*
 * /vmu/a1. A file is saved when it is closed. Unless it is opened with O_META, reading skips a
 * package's header, and writing adds the one set here.
 */
#ifndef __DC_FS_VMU_H
#define __DC_FS_VMU_H

#include <dc/vmu_pkg.h>
#include <kos/fs.h>

PVRSIM_KOS_BEGIN

#define IOCTL_VMU_SET_HDR 0x564d5530

/* They copy the package, less its data, or take NULL for none. Both return 0 or -1. */
int fs_vmu_set_header(file_t file, const vmu_pkg_t *package);
int fs_vmu_set_default_header(const vmu_pkg_t *package);

PVRSIM_KOS_END

#endif
