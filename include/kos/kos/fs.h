/*
 * Files. /rd, /cd and /pc are mounted as the run says, beside /ram, /vmu and /dev, for these calls
 * and for the C library alike. A handle is a file descriptor. Failure is -1 or NULL, with errno
 * set.
 */
#ifndef __KOS_FS_H
#define __KOS_FS_H

#include <kos/cdefs.h>
#include <kos/limits.h>
#include <kos/nmmgr.h>
#include <kos/version.h>

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/queue.h>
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

#define STAT_TYPE_FILE 1
#define STAT_TYPE_DIR 2

typedef int64_t _off64_t;

/*
 * A file system of the program's own. A file is read whole when it opens, and written whole when it
 * closes. Only open, close, read, write, readdir, ioctl, unlink, mmap and stat are called.
 */
typedef struct vfs_handler {
    nmmgr_handler_t nmmgr;
    int cache;
    void *privdata;
    void *(*open)(struct vfs_handler *system, const char *path, int mode);
    int (*close)(void *file);
    ssize_t (*read)(void *file, void *bytes, size_t size);
    ssize_t (*write)(void *file, const void *bytes, size_t size);
    off_t (*seek)(void *file, off_t offset, int whence);
    off_t (*tell)(void *file);
    size_t (*total)(void *file);
#if KOS_VERSION_BELOW(2, 3, 0)
    dirent_t *(*readdir)(void *folder);
#else
    const dirent_t *(*readdir)(void *folder);
#endif
    int (*ioctl)(void *file, int command, va_list arguments);
    int (*rename)(struct vfs_handler *system, const char *from, const char *to);
    int (*unlink)(struct vfs_handler *system, const char *path);
    void *(*mmap)(void *file);
    int (*complete)(void *file, ssize_t *result);
    int (*stat)(struct vfs_handler *system, const char *path, struct stat *status, int flags);
    int (*mkdir)(struct vfs_handler *system, const char *path);
    int (*rmdir)(struct vfs_handler *system, const char *path);
    int (*fcntl)(void *file, int command, va_list arguments);
    short (*poll)(void *file, short events);
    int (*link)(struct vfs_handler *system, const char *from, const char *to);
    int (*symlink)(struct vfs_handler *system, const char *from, const char *to);
    _off64_t (*seek64)(void *file, _off64_t offset, int whence);
    _off64_t (*tell64)(void *file);
    uint64_t (*total64)(void *file);
    ssize_t (*readlink)(struct vfs_handler *system, const char *path, char *text, size_t size);
    int (*rewinddir)(void *folder);
    int (*fstat)(void *file, struct stat *status);
} vfs_handler_t;

file_t fs_open(const char *path, int mode);
int fs_close(file_t file);
ssize_t fs_read(file_t file, void *buffer, size_t size);
ssize_t fs_write(file_t file, const void *buffer, size_t size);
off_t fs_seek(file_t file, off_t offset, int whence);
off_t fs_tell(file_t file);
ssize_t fs_total(file_t file);
int fs_fstat(file_t file, struct stat *status);
int fs_ioctl(file_t file, int command, ...);
file_t fs_dup(file_t file);
file_t fs_dup2(file_t file, file_t copy);

#define fs_seek64 fs_seek
#define fs_tell64 fs_tell
#define fs_total64 fs_total

/*
 * The bytes of a file on a romdisk, which outlast the handle and need not be aligned for DMA; or of
 * one in /ram or on a VMU, which last until it changes or closes. Other files give NULL.
 */
void *fs_mmap(file_t file);

/* For a handle opened with O_DIR. "." and ".." come first, and the rest in order of name. */
dirent_t *fs_readdir(file_t folder);
int fs_rewinddir(file_t folder);

int fs_stat(const char *path, struct stat *status, int flags);
int fs_mkdir(const char *path);
int fs_rmdir(const char *path);
int fs_unlink(const char *path);
int fs_rename(const char *from, const char *to);

/* A program starts in "/". As in KOS, the new folder need not exist. */
int fs_chdir(const char *path);
const char *fs_getwd(void);

/* Makes a path absolute, without "." and "..". `resolved` has PATH_MAX bytes. */
char *fs_normalize_path(const char *path, char *resolved);

/* Joins with one slash. Returns the new size, with its zero. */
ssize_t fs_path_append(char *path, const char *more, size_t capacity);

/* Both return the size, up to 1 GiB; -2 if `to` fails. The caller frees what fs_load gives. */
ssize_t fs_load(const char *path, void **bytes);
ssize_t fs_copy(const char *from, const char *to);

PVRSIM_KOS_END

#endif
