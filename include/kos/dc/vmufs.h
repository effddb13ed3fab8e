/*
 * Whole files on a VMU, which has 200 blocks of 512 bytes, and names of up to 12 bytes. A write
 * that fails leaves the old file as it was.
 */
#ifndef __DC_VMUFS_H
#define __DC_VMUFS_H

#include <dc/maple.h>

PVRSIM_KOS_BEGIN

#define VMUFS_OVERWRITE 1
#define VMUFS_VMUGAME 2
#define VMUFS_NOCOPY 4

/* In binary-coded decimal. */
typedef struct vmu_timestamp {
    uint8_t cent, year, month, day, hour, min, sec, dow;
} vmu_timestamp_t;

typedef struct vmu_dir {
    uint8_t filetype; /* 0x33 for data, 0xCC for a game */
    uint8_t copyprotect;
    uint16_t firstblk;
    char filename[12]; /* with no zero after a twelfth byte */
    vmu_timestamp_t timestamp;
    uint16_t filesize; /* in blocks */
    uint16_t hdroff;
    uint8_t dirty, pad1[3];
} vmu_dir_t;

/* The card needs neither. */
int vmufs_init(void);
int vmufs_shutdown(void);

/* These return 0, or less. The caller frees the entries and the bytes. */
int vmufs_readdir(maple_device_t *device, vmu_dir_t **entries, int *count);
int vmufs_read(maple_device_t *device, const char *name, void **bytes, int *size);
int vmufs_delete(maple_device_t *device, const char *name);

/* Padded to whole blocks. -2 if the file is there, without VMUFS_OVERWRITE; -7 if there is no room.
 */
int vmufs_write(maple_device_t *device, const char *name, void *bytes, int size, int flags);

int vmufs_free_blocks(maple_device_t *device);

PVRSIM_KOS_END

#endif
