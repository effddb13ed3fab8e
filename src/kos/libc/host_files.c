/*
 * The rest of the C library's calls that take a path. KOS's file systems refuse or lack them, so on
 * the console's paths they fail, except under /pc. They must not reach the host's files instead.
 */
#include "user.h"

#include <dirent.h>
#include <ftw.h>
#include <glob.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

/* `parameters` include `path`, which counts from `folder`. */
#define ON_HOST(type, function, symbol, folder, parameters, ...)                   \
    type console_##function parameters EXPORTED_AS(symbol);                        \
    type console_##function parameters                                             \
    {                                                                              \
        char buffer[PATH_MAX];                                                     \
        if (path && !(path = paths_on_host(current_user(), folder, path, buffer))) \
            return -1;                                                             \
        return LIBC_SYMBOL(function, symbol)(__VA_ARGS__);                         \
    }

#define PLAIN(function, parameters, ...) \
    ON_HOST(int, function, #function, AT_FDCWD, parameters, __VA_ARGS__)
#define AT(function, parameters, ...) \
    ON_HOST(int, function, #function, folder, parameters, __VA_ARGS__)
#define LARGE(function, parameters, ...)                                      \
    ON_HOST(int, function, #function "64", AT_FDCWD, parameters, __VA_ARGS__) \
    ALSO_WITHOUT_64(#function);

typedef int ftw_visitor(const char *, const struct stat *, int);
typedef int nftw_visitor(const char *, const struct stat *, int, struct FTW *);

/* clang-format off */
LARGE(truncate, (const char *path, off_t size), path, size)
LARGE(statfs, (const char *path, struct statfs *status), path, status)
LARGE(statvfs, (const char *path, struct statvfs *status), path, status)
LARGE(ftw, (const char *path, ftw_visitor *visit, int limit), path, visit, limit)
LARGE(nftw, (const char *path, nftw_visitor *visit, int limit, int flags), path, visit, limit, flags)
PLAIN(chmod, (const char *path, mode_t mode), path, mode)
PLAIN(chown, (const char *path, uid_t user, gid_t group), path, user, group)
PLAIN(lchown, (const char *path, uid_t user, gid_t group), path, user, group)
PLAIN(utime, (const char *path, const struct utimbuf *times), path, times)
PLAIN(utimes, (const char *path, const struct timeval *times), path, times)
PLAIN(mkfifo, (const char *path, mode_t mode), path, mode)
PLAIN(mknod, (const char *path, mode_t mode, dev_t device), path, mode, device)
PLAIN(symlink, (const char *target, const char *path), target, path)
AT(symlinkat, (const char *target, int folder, const char *path), target, folder, path)
AT(fchmodat, (int folder, const char *path, mode_t mode, int flags), folder, path, mode, flags)
AT(fchownat, (int folder, const char *path, uid_t user, gid_t group, int flags),
   folder, path, user, group, flags)
AT(utimensat, (int folder, const char *path, const struct timespec *times, int flags),
   folder, path, times, flags)
AT(mkfifoat, (int folder, const char *path, mode_t mode), folder, path, mode)
AT(mknodat, (int folder, const char *path, mode_t mode, dev_t device), folder, path, mode, device)
ON_HOST(ssize_t, readlink, "readlink", AT_FDCWD, (const char *path, char *text, size_t size),
        path, text, size)
ON_HOST(ssize_t, readlinkat, "readlinkat", folder,
        (int folder, const char *path, char *text, size_t size), folder, path, text, size)
/* clang-format on */

int console_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
    EXPORTED_AS("linkat");
int console_link(const char *from, const char *to) EXPORTED_AS("link");
int console_mkostemps(char *pattern, int suffix, int flags) EXPORTED_AS("mkostemps");
int console_mkostemp(char *pattern, int flags) EXPORTED_AS("mkostemp");
int console_mkstemps(char *pattern, int suffix) EXPORTED_AS("mkstemps");
int console_mkstemp(char *pattern) EXPORTED_AS("mkstemp");
char *console_mkdtemp(char *pattern) EXPORTED_AS("mkdtemp");
int console_glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
    EXPORTED_AS("glob64");

ALSO_EXPORTED_AS("mkostemps", "mkostemps64");
ALSO_EXPORTED_AS("mkostemp", "mkostemp64");
ALSO_EXPORTED_AS("mkstemps", "mkstemps64");
ALSO_EXPORTED_AS("mkstemp", "mkstemp64");
ALSO_WITHOUT_64("glob");

int console_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    char source[PATH_MAX], target[PATH_MAX];
    from = paths_on_host(current_user(), from_folder, from, source);
    to = from ? paths_on_host(current_user(), to_folder, to, target) : NULL;
    return to ? LIBC(linkat)(from_folder, from, to_folder, to, flags) : -1;
}

int console_link(const char *from, const char *to)
{
    return console_linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}

static bool is_on_host(const char *path)
{
    struct place place;
    return !mounts_find(current_user(), AT_FDCWD, path, &place);
}

/* The first free name, so that runs repeat. */
static bool choose_name(char *pattern, int suffix)
{
    char *letters = pattern + strlen(pattern) - suffix - 6, number[8];
    errno = EINVAL;
    if (suffix < 0 || letters < pattern || strncmp(letters, "XXXXXX", 6) != 0)
        return false;
    for (uint32_t i = 0; i <= 999999; i++) {
        snprintf(number, sizeof number, "%06u", i);
        memcpy(letters, number, 6);
        if (access(pattern, F_OK) != 0)
            return true;
    }
    return false;
}

int console_mkostemps(char *pattern, int suffix, int flags)
{
    if (is_on_host(pattern))
        return LIBC64(mkostemps)(pattern, suffix, flags);
    return choose_name(pattern, suffix) ? open(pattern, flags | O_RDWR | O_CREAT | O_EXCL, 0600)
                                        : -1;
}

int console_mkostemp(char *pattern, int flags)
{
    return console_mkostemps(pattern, 0, flags);
}

int console_mkstemps(char *pattern, int suffix)
{
    return console_mkostemps(pattern, suffix, 0);
}

int console_mkstemp(char *pattern)
{
    return console_mkostemps(pattern, 0, 0);
}

char *console_mkdtemp(char *pattern)
{
    if (is_on_host(pattern))
        return LIBC(mkdtemp)(pattern);
    return choose_name(pattern, 0) && mkdir(pattern, 0700) == 0 ? pattern : NULL;
}

/* The C library's glob would use its own functions for folders. */
int console_glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
    if (!(flags & GLOB_ALTDIRFUNC)) {
        found->gl_opendir = (void *(*)(const char *))opendir;
        found->gl_readdir = (struct dirent * (*)(void *)) readdir;
        found->gl_closedir = (void (*)(void *))(void (*)(void))closedir;
        found->gl_stat = stat;
        found->gl_lstat = lstat;
    }
    return LIBC64(glob)(pattern, flags | GLOB_ALTDIRFUNC, on_error, found);
}
