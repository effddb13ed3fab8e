/*
 * What each kind of mount provides. An open file is always a real descriptor, so that the C and C++
 * libraries can read it; a handle beside it holds the rest. Failure is -1, false or NULL, with the
 * errno that KOS gives.
 */
#ifndef KOS_FS_FILE_SYSTEM_H
#define KOS_FS_FILE_SYSTEM_H

#include "support/array.h"

#include <kos/fs.h>

#include <errno.h>

struct mount {
    const struct file_system *system;
    char name[NAME_MAX + 1]; /* absolute, without a final slash */
    uint32_t init_flag;      /* what KOS_INIT_FLAGS must have for it to be there, or 0 */
    const char *flag_name;
    bool explained; /* the user has been told how to mount it */
    void *state;
    struct mount *next;
};

/* What a path of the console's stands for. */
struct place {
    struct mount *mount;
    char name[PATH_MAX]; /* absolute, without "." and ".."; the root is "" */
    const char *path;    /* the part of `name` inside the mount: "" or "/a/b" */
};

typedef ARRAY(dirent_t) listing;

struct handle {
    const struct mount *mount;
    int flags;
    uint32_t descriptors; /* that share it */
    bool is_asset;        /* the program cannot have written it */
    bool has_stream;      /* so exit() closes it */
    void *file;           /* the file system's own */

    /* Only in a folder. */
    char *name;
    listing entries;
    size_t position;
};

/* All but the first two may be NULL. */
struct file_system {
    int (*stat)(const struct place *place, struct stat *status);
    int (*open)(const struct place *place, struct handle *handle);

    /* In any order. Fails with ENOENT on a file. */
    bool (*list)(const struct place *place, listing *entries);
    int (*close)(struct handle *handle, int file);
    void *(*map)(struct handle *handle, int file);
    int (*control)(struct handle *handle, int command, va_list arguments);
    int (*unlink)(const struct place *place);

    /* Frees what the mount holds. A built-in one is then as new. */
    void (*release)(struct mount *mount);

    /* Where a place is that the program may change as it likes. */
    bool (*host_path)(const struct place *place, char path[PATH_MAX]);

    bool seeks_stop_at_end;
    uint32_t block_bytes; /* a file's size is rounded up to these, if there are any */
};

extern const struct file_system romdisk_system, disc_system, pc_system, ramdisk_system,
    device_system;

static inline int fail_with(int error)
{
    errno = error;
    return -1;
}

static inline bool opens_to_write(int flags)
{
    return (flags & O_ACCMODE) != O_RDONLY;
}

/* As in KOS, a folder is whatever has this size. */
#define FOLDER_SIZE (-1)

/* Fills a status that is the same on every host. Returns 0. */
int file_status(struct stat *status, off_t size, bool writable);

bool listing_add(listing *entries, const char *name, off_t size);

/* A descriptor for a private copy of the bytes, opened as `flags` say. */
int memory_file_open(const void *bytes, size_t size, int flags);

/* What such a file holds now, with zeros up to a multiple of `unit`. The caller frees it. */
uint8_t *memory_file_bytes(int file, size_t unit, size_t *size);

#endif
