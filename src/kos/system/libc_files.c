/*
 * The C library's calls that take a path. They are exported, so that zlib, libpng and the C++
 * library reach the console's paths too. Every other path goes on to the C library untouched.
 */
#include "listing.h"
#include "parts.h"
#include "support/path.h"

#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>

int console_openat(int folder, const char *path, int flags, ...) EXPORTED_AS("openat");
int console_open(const char *path, int flags, ...) EXPORTED_AS("open");
int console_creat(const char *path, mode_t mode) EXPORTED_AS("creat");
FILE *console_fopen(const char *path, const char *mode) EXPORTED_AS("fopen");
FILE *console_freopen(const char *path, const char *mode, FILE *stream) EXPORTED_AS("freopen");
int console_stat(const char *path, struct stat *status) EXPORTED_AS("stat");
int console_lstat(const char *path, struct stat *status) EXPORTED_AS("lstat");
int console_access(const char *path, int mode) EXPORTED_AS("access");
int console_mkdir(const char *path, mode_t mode) EXPORTED_AS("mkdir");
int console_rmdir(const char *path) EXPORTED_AS("rmdir");
int console_unlink(const char *path) EXPORTED_AS("unlink");
int console_remove(const char *path) EXPORTED_AS("remove");
int console_rename(const char *from, const char *to) EXPORTED_AS("rename");
int console_chdir(const char *path) EXPORTED_AS("chdir");
char *console_getcwd(char *buffer, size_t size) EXPORTED_AS("getcwd");

/* Large-file and fortified builds call the same functions by other names. */
ALSO_EXPORTED_AS("openat", "openat64");
ALSO_EXPORTED_AS("open", "open64");
ALSO_EXPORTED_AS("open", "__open_2");
ALSO_EXPORTED_AS("open", "__open64_2");
ALSO_EXPORTED_AS("creat", "creat64");
ALSO_EXPORTED_AS("fopen", "fopen64");
ALSO_EXPORTED_AS("freopen", "freopen64");
ALSO_EXPORTED_AS("stat", "stat64");
ALSO_EXPORTED_AS("lstat", "lstat64");

static int fail(int error)
{
    errno = error;
    return -1;
}

static int stat_place(const struct place *place, struct stat *status)
{
    if (place->kind == PLACE_MISSING)
        return -1;
    if (place->kind == PLACE_ON_HOST)
        return LIBC(stat)(place->host_path, status);
    bool is_folder = place->kind == PLACE_ROOT || place->entry.is_folder;
    *status = (struct stat){ .st_mode = is_folder ? S_IFDIR | 0555 : S_IFREG | 0444,
                             .st_nlink = 1,
                             .st_size = is_folder ? 0 : place->entry.size,
                             .st_blksize = 1024 };
    return 0;
}

static int open_in_image(const struct romfs_entry *entry)
{
    int file = memfd_create(entry->name, MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (file >= 0 && (pwrite(file, entry->data, entry->size, 0) != (ssize_t)entry->size ||
                      fcntl(file, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) != 0)) {
        close(file);
        return -1;
    }
    return file;
}

static int open_place(const struct place *place, int flags)
{
    if ((flags & O_ACCMODE) != O_RDONLY || flags & (O_CREAT | O_TRUNC)) {
        if (!place->writable)
            return place->kind == PLACE_MISSING && !place->on_romdisk ? -1 : fail(EROFS);
        if (place->kind == PLACE_MISSING)
            return -1;
        /* On /pc, opening to write creates the file. */
        return LIBC(open)(place->host_path, (flags & ~O_META) | O_CREAT, 0666);
    }
    struct stat status;
    if (stat_place(place, &status) != 0)
        return -1;
    if (flags & (O_DIR | O_DIRECTORY))
        return listing_open(place);
    if (S_ISDIR(status.st_mode))
        return fail(EISDIR);
    return place->kind == PLACE_IN_IMAGE ? open_in_image(&place->entry)
                                         : LIBC(open)(place->host_path, flags & ~O_META);
}

static int open_at(int folder, const char *path, int flags, va_list arguments)
{
    bool creates = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = creates ? va_arg(arguments, mode_t) : 0;
    struct place place;
    if ((folder == AT_FDCWD || *path == '/') && mounts_find(path, &place) != PLACE_FOREIGN)
        return open_place(&place, flags);

    int file = LIBC(openat)(folder, path, flags, mode);
    char name[PATH_MAX];
    if (file >= 0 || errno != ENOTDIR || !listing_name(folder, name))
        return file;
    if (!path_follow(name, path) || mounts_find(*name ? name : "/", &place) == PLACE_FOREIGN)
        return fail(ENOENT);
    return open_place(&place, flags);
}

int console_openat(int folder, const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    int file = open_at(folder, path, flags, arguments);
    va_end(arguments);
    return file;
}

int console_open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    int file = open_at(AT_FDCWD, path, flags, arguments);
    va_end(arguments);
    return file;
}

int console_creat(const char *path, mode_t mode)
{
    return console_open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

static int open_for_stream(const struct place *place, const char *mode)
{
    int access = strchr(mode, '+') ? O_RDWR : *mode == 'r' ? O_RDONLY : O_WRONLY;
    struct stat status;
    if (*mode == 'r' && stat_place(place, &status) != 0)
        return -1;
    return open_place(place, access | (*mode == 'w' ? O_TRUNC : 0) | (*mode == 'a' ? O_APPEND : 0) |
                                 (strchr(mode, 'x') ? O_EXCL : 0));
}

FILE *console_fopen(const char *path, const char *mode)
{
    struct place place;
    if (mounts_find(path, &place) == PLACE_FOREIGN)
        return LIBC(fopen)(path, mode);
    int file = open_for_stream(&place, mode);
    FILE *stream = file < 0 ? NULL : fdopen(file, mode);
    if (!stream && file >= 0)
        close(file);
    return stream;
}

FILE *console_freopen(const char *path, const char *mode, FILE *stream)
{
    struct place place;
    if (mounts_find(path, &place) == PLACE_FOREIGN)
        return LIBC(freopen)(path, mode, stream);
    int file = open_for_stream(&place, mode);
    if (file < 0)
        return NULL;
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    stream = LIBC(freopen)(link, mode, stream);
    close(file);
    return stream;
}

int console_stat(const char *path, struct stat *status)
{
    struct place place;
    return mounts_find(path, &place) == PLACE_FOREIGN ? LIBC(stat)(path, status)
                                                      : stat_place(&place, status);
}

int console_lstat(const char *path, struct stat *status)
{
    struct place place;
    return mounts_find(path, &place) == PLACE_FOREIGN ? LIBC(lstat)(path, status)
                                                      : stat_place(&place, status);
}

int console_access(const char *path, int mode)
{
    struct place place;
    struct stat status;
    if (mounts_find(path, &place) == PLACE_FOREIGN)
        return LIBC(access)(path, mode);
    if (stat_place(&place, &status) != 0)
        return -1;
    if (mode & W_OK && !place.writable)
        return fail(EROFS);
    return place.kind == PLACE_ON_HOST ? LIBC(access)(place.host_path, mode) : 0;
}

/* The host's path for something that is about to change, or NULL if it may not. */
static const char *path_to_change(const char *path, struct place *place)
{
    if (mounts_find(path, place) == PLACE_FOREIGN)
        return path;
    if (place->kind == PLACE_MISSING)
        return NULL;
    if (place->writable && strchr(place->name + 1, '/'))
        return place->host_path;
    errno = place->writable ? EBUSY : EROFS;
    return NULL;
}

int console_mkdir(const char *path, mode_t mode)
{
    struct place place;
    struct stat status;
    if (mounts_find(path, &place) != PLACE_FOREIGN && stat_place(&place, &status) == 0)
        return fail(EEXIST);
    path = path_to_change(path, &place);
    return path ? LIBC(mkdir)(path, mode) : -1;
}

int console_rmdir(const char *path)
{
    struct place place;
    path = path_to_change(path, &place);
    return path ? LIBC(rmdir)(path) : -1;
}

int console_unlink(const char *path)
{
    struct place place;
    path = path_to_change(path, &place);
    return path ? LIBC(unlink)(path) : -1;
}

int console_remove(const char *path)
{
    struct place place;
    path = path_to_change(path, &place);
    return path ? LIBC(remove)(path) : -1;
}

int console_rename(const char *from, const char *to)
{
    struct place source, target;
    from = path_to_change(from, &source);
    to = from ? path_to_change(to, &target) : NULL;
    return to ? LIBC(rename)(from, to) : -1;
}

int console_chdir(const char *path)
{
    struct place place;
    struct stat status;
    if (mounts_find(path, &place) == PLACE_FOREIGN) {
        if (LIBC(chdir)(path) != 0)
            return -1;
        place.name[0] = '\0';
    } else if (stat_place(&place, &status) != 0) {
        return -1;
    } else if (!S_ISDIR(status.st_mode)) {
        return fail(ENOTDIR);
    }
    mounts_set_working_folder(place.name);
    return 0;
}

char *console_getcwd(char *buffer, size_t size)
{
    const char *name = mounts_working_folder();
    if (!*name)
        return LIBC(getcwd)(buffer, size);
    if (!buffer && !size)
        return strdup(name);
    if (size <= strlen(name)) {
        errno = ERANGE;
        return NULL;
    }
    buffer = buffer ? buffer : malloc(size);
    return buffer ? strcpy(buffer, name) : NULL;
}
