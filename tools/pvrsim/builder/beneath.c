#include "beneath.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int beneath_open(int folder, const char *path, int flags, mode_t mode)
{
    struct open_how how = { .flags = (unsigned)(flags | O_CLOEXEC),
                            .mode = mode,
                            .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS };
    return (int)syscall(SYS_openat2, folder, *path ? path : ".", &how, sizeof how);
}

/* Returns `result`, and keeps errno. */
static bool closing(int file, bool result)
{
    int error = errno;
    if (file >= 0)
        close(file);
    errno = error;
    return result;
}

static int open_parent(int folder, const char *path, bool make)
{
    char parent[PATH_MAX];
    size_t length = (size_t)(basename(path) - path);
    if (length >= sizeof parent) {
        errno = ENAMETOOLONG;
        return -1;
    }
    snprintf(parent, sizeof parent, "%.*s", length ? (int)length - 1 : 0, path);
    int file = beneath_open(folder, parent, O_PATH | O_DIRECTORY, 0);
    if (file < 0 && errno == ENOENT && make && *parent && beneath_make_folder(folder, parent))
        file = beneath_open(folder, parent, O_PATH | O_DIRECTORY, 0);
    return file;
}

bool beneath_make_folder(int folder, const char *path)
{
    int parent = open_parent(folder, path, true);
    return closing(parent,
                   parent >= 0 && (mkdirat(parent, basename(path), 0777) == 0 || errno == EEXIST));
}

static bool replace_link(int parent, const char *name, const char *target)
{
    char old[PATH_MAX];
    ssize_t length = readlinkat(parent, name, old, sizeof old);
    if (length == (ssize_t)strlen(target) && !memcmp(old, target, (size_t)length))
        return true;
    if (length >= 0)
        unlinkat(parent, name, 0);
    return symlinkat(target, parent, name) == 0;
}

bool beneath_link(int folder, const char *path, const char *target)
{
    int parent = open_parent(folder, path, true);
    return closing(parent, parent >= 0 && replace_link(parent, basename(path), target));
}

bool beneath_write(int folder, const char *path, const void *bytes, size_t size)
{
    int file = beneath_remove(folder, path)
                   ? beneath_open(folder, path, O_WRONLY | O_CREAT | O_EXCL, 0666)
                   : -1;
    ssize_t written = file < 0 ? -1 : 0;
    for (size_t done = 0; written >= 0 && done < size; done += (size_t)written)
        written = write(file, (const char *)bytes + done, size - done);
    return closing(file, written >= 0);
}

static bool remove_entry(int parent, const char *name)
{
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT)
        return true;
    if (errno != EISDIR)
        return false;
    /* An archive may have brought a folder that its owner cannot write. */
    fchmodat(parent, name, 0700, AT_SYMLINK_NOFOLLOW);
    int file = beneath_open(parent, name, O_RDONLY | O_DIRECTORY, 0);
    DIR *entries = file < 0 ? NULL : fdopendir(file);
    if (!entries)
        return closing(file, false);
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            remove_entry(file, entry->d_name);
    closedir(entries);
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool beneath_remove(int folder, const char *path)
{
    int parent = open_parent(folder, path, false);
    if (parent < 0)
        return errno == ENOENT || errno == ENOTDIR;
    return closing(parent, remove_entry(parent, basename(path)));
}

bool beneath_prune(int folder, const char *path)
{
    int parent = open_parent(folder, path, false);
    return closing(parent, parent >= 0 && unlinkat(parent, basename(path), AT_REMOVEDIR) == 0);
}
