/*
 * Files. /rd, /cd and /pc are mounted as the run says, for these calls and for the C library alike.
 * A handle is a file descriptor. Failure is -1 or NULL, with errno set.
 */
#ifndef __KOS_FS_H
#define __KOS_FS_H

#include <kos/cdefs.h>

#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

PVRSIM_KOS_BEGIN

typedef int file_t;

#define FILEHND_INVALID (-1)

#define O_MODE_MASK 0x0f
#define O_DIR 0x1000
#define O_META 0x2000

typedef struct kos_dirent {
    int size; /* -1 for a folder */
    char name[256];
    time_t time;
    uint32_t attr; /* O_DIR for a folder */
} dirent_t;

file_t fs_open(const char *path, int mode);
int fs_close(file_t file);
ssize_t fs_read(file_t file, void *buffer, size_t size);
ssize_t fs_write(file_t file, const void *buffer, size_t size);
off_t fs_seek(file_t file, off_t offset, int whence);
off_t fs_tell(file_t file);
ssize_t fs_total(file_t file);
int fs_fstat(file_t file, struct stat *status);

#define fs_seek64 fs_seek
#define fs_tell64 fs_tell
#define fs_total64 fs_total

/* The bytes of a file on a romdisk, which outlast the handle. Other files give NULL. */
void *fs_mmap(file_t file);

/* For a handle opened with O_DIR. Entries come in order of name; each lasts until the next. */
dirent_t *fs_readdir(file_t folder);
int fs_rewinddir(file_t folder);

int fs_stat(const char *path, struct stat *status, int flags);
int fs_mkdir(const char *path);
int fs_rmdir(const char *path);
int fs_unlink(const char *path);
int fs_rename(const char *from, const char *to);

int fs_chdir(const char *path);
const char *fs_getwd(void);

/* Both return the size. The caller frees what fs_load gives. The limit is 1 GiB. */
ssize_t fs_load(const char *path, void **bytes);
ssize_t fs_copy(const char *from, const char *to);

PVRSIM_KOS_END

#endif
