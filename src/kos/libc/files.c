/*
 * The C library's calls that open, find, move or remove a file. They are exported, so that zlib,
 * libpng and the C++ library reach the console's paths too.
 */
#include "kos/fs/handles.h"
#include "user.h"

#include <unistd.h>

int console_openat(int folder, const char *path, int flags, ...) EXPORTED_AS("openat");
int console_open(const char *path, int flags, ...) EXPORTED_AS("open");
int console_creat(const char *path, mode_t mode) EXPORTED_AS("creat");
FILE *console_fdopen(int file, const char *mode) EXPORTED_AS("fdopen");
FILE *console_fopen(const char *path, const char *mode) EXPORTED_AS("fopen");
FILE *console_freopen(const char *path, const char *mode, FILE *stream) EXPORTED_AS("freopen");
int console_fstatat(int folder, const char *path, struct stat *status, int flags)
    EXPORTED_AS("fstatat64");
int console_stat(const char *path, struct stat *status) EXPORTED_AS("stat64");
int console_lstat(const char *path, struct stat *status) EXPORTED_AS("lstat64");
int old_fstatat(int version, int folder, const char *path, struct stat *status, int flags)
    EXPORTED_AS("__fxstatat64");
int old_stat(int version, const char *path, struct stat *status) EXPORTED_AS("__xstat64");
int old_lstat(int version, const char *path, struct stat *status) EXPORTED_AS("__lxstat64");
int console_faccessat(int folder, const char *path, int mode, int flags) EXPORTED_AS("faccessat");
int console_access(const char *path, int mode) EXPORTED_AS("access");
char *console_realpath(const char *path, char *resolved) EXPORTED_AS("realpath");
char *console_canonicalize(const char *path) EXPORTED_AS("canonicalize_file_name");
int console_mkdirat(int folder, const char *path, mode_t mode) EXPORTED_AS("mkdirat");
int console_mkdir(const char *path, mode_t mode) EXPORTED_AS("mkdir");
int console_unlinkat(int folder, const char *path, int flags) EXPORTED_AS("unlinkat");
int console_rmdir(const char *path) EXPORTED_AS("rmdir");
int console_unlink(const char *path) EXPORTED_AS("unlink");
int console_remove(const char *path) EXPORTED_AS("remove");
int console_renameat2(int from_folder, const char *from, int to_folder, const char *to,
                      unsigned int flags) EXPORTED_AS("renameat2");
int console_renameat(int from_folder, const char *from, int to_folder, const char *to)
    EXPORTED_AS("renameat");
int console_rename(const char *from, const char *to) EXPORTED_AS("rename");
int console_chdir(const char *path) EXPORTED_AS("chdir");
int console_fchdir(int folder) EXPORTED_AS("fchdir");
char *console_getcwd(char *buffer, size_t size) EXPORTED_AS("getcwd");

/* Large-file and fortified builds call the same functions by other names. */
ALSO_EXPORTED_AS("openat", "openat64");
ALSO_EXPORTED_AS("openat", "__openat_2");
ALSO_EXPORTED_AS("openat", "__openat64_2");
ALSO_EXPORTED_AS("open", "open64");
ALSO_EXPORTED_AS("open", "__open_2");
ALSO_EXPORTED_AS("open", "__open64_2");
ALSO_EXPORTED_AS("creat", "creat64");
ALSO_EXPORTED_AS("fopen", "fopen64");
ALSO_EXPORTED_AS("freopen", "freopen64");
ALSO_EXPORTED_AS("access", "euidaccess");
ALSO_EXPORTED_AS("access", "eaccess");
ALSO_EXPORTED_AS("realpath", "__realpath_chk");
ALSO_EXPORTED_AS("getcwd", "__getcwd_chk");
ALSO_WITHOUT_64("fstatat");
ALSO_WITHOUT_64("stat");
ALSO_WITHOUT_64("lstat");
ALSO_WITHOUT_64("__fxstatat");
ALSO_WITHOUT_64("__xstat");
ALSO_WITHOUT_64("__lxstat");

/* AddressSanitizer's realpath goes straight to the C library's, so checked builds use this name. */
ALSO_EXPORTED_AS("realpath", "pvrsim_hook_realpath");

static int open_at(int folder, const char *path, int flags, va_list arguments)
{
    bool creates = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = creates ? va_arg(arguments, mode_t) : 0;
    return paths_open(current_user(), folder, path, flags, mode);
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
    if (*mode == 'r' && place->mount->system->host_path &&
        place->mount->system->stat(place, &status) != 0)
        return -1;
    return handle_open(place, access | (*mode == 'w' ? O_TRUNC : 0) |
                                  (*mode == 'a' ? O_APPEND : 0) | (strchr(mode, 'x') ? O_EXCL : 0));
}

static FILE *note_stream(FILE *stream)
{
    struct handle *handle = stream ? handle_of(fileno(stream)) : NULL;
    if (handle)
        handle->has_stream = true;
    return stream;
}

FILE *console_fdopen(int file, const char *mode)
{
    return note_stream(LIBC(fdopen)(file, mode));
}

FILE *console_fopen(const char *path, const char *mode)
{
    struct place place;
    if (!mounts_find(current_user(), AT_FDCWD, path, &place)) {
        FILE *stream = LIBC64(fopen)(path, mode);
        if (stream && current_user() == PATH_OF_PROGRAM)
            show_file_to_checks(path, fileno(stream));
        return stream;
    }
    int file = open_for_stream(&place, mode);
    FILE *stream = file < 0 ? NULL : console_fdopen(file, mode);
    if (!stream && file >= 0)
        close(file);
    return stream;
}

FILE *console_freopen(const char *path, const char *mode, FILE *stream)
{
    struct place place;
    if (path && handle_of(fileno(stream))) {
        fflush(stream);
        handle_release(fileno(stream));
    }
    if (!mounts_find(current_user(), AT_FDCWD, path, &place))
        return LIBC64(freopen)(path, mode, stream);

    /* The stream takes its mode from the first file, and then its descriptor from the second. */
    int file = open_for_stream(&place, mode);
    if (file < 0)
        return NULL;
    stream = LIBC64(freopen)("/dev/null", mode, stream);
    if (stream)
        dup2(file, fileno(stream));
    close(file);
    return note_stream(stream);
}

int console_fstatat(int folder, const char *path, struct stat *status, int flags)
{
    return paths_stat(current_user(), folder, path, status, flags);
}

int console_stat(const char *path, struct stat *status)
{
    return paths_stat(current_user(), AT_FDCWD, path, status, 0);
}

int console_lstat(const char *path, struct stat *status)
{
    return paths_stat(current_user(), AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

/* A library that was built for glibc 2.32 or older, as conda's are, calls these instead. */
int old_fstatat(int version, int folder, const char *path, struct stat *status, int flags)
{
    (void)version;
    return console_fstatat(folder, path, status, flags);
}

int old_stat(int version, const char *path, struct stat *status)
{
    return old_fstatat(version, AT_FDCWD, path, status, 0);
}

int old_lstat(int version, const char *path, struct stat *status)
{
    return old_fstatat(version, AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

int console_faccessat(int folder, const char *path, int mode, int flags)
{
    struct place place;
    struct stat status;
    if (!mounts_find(current_user(), folder, path, &place))
        return LIBC(faccessat)(folder, path, mode, flags);
    if (place.mount->system->stat(&place, &status) != 0)
        return -1;
    return mode & W_OK && !(status.st_mode & S_IWUSR) ? fail_with(EROFS) : 0;
}

int console_access(const char *path, int mode)
{
    return console_faccessat(AT_FDCWD, path, mode, 0);
}

char *console_realpath(const char *path, char *resolved)
{
    struct place place;
    struct stat status;
    if (mounts_find(current_user(), AT_FDCWD, path, &place)
            ? place.mount->system->stat(&place, &status) != 0
            : !LIBC(realpath)(path, place.name))
        return NULL;
    const char *name = *place.name ? place.name : "/";
    return resolved ? strcpy(resolved, name) : strdup(name);
}

char *console_canonicalize(const char *path)
{
    return console_realpath(path, NULL);
}

int console_mkdirat(int folder, const char *path, mode_t mode)
{
    return paths_make_folder(current_user(), folder, path, mode);
}

int console_mkdir(const char *path, mode_t mode)
{
    return paths_make_folder(current_user(), AT_FDCWD, path, mode);
}

int console_unlinkat(int folder, const char *path, int flags)
{
    return paths_unlink(current_user(), folder, path, flags);
}

int console_rmdir(const char *path)
{
    return paths_unlink(current_user(), AT_FDCWD, path, AT_REMOVEDIR);
}

int console_unlink(const char *path)
{
    return paths_unlink(current_user(), AT_FDCWD, path, 0);
}

int console_remove(const char *path)
{
    return console_unlink(path) == 0 ? 0 : errno == EISDIR ? console_rmdir(path) : -1;
}

int console_renameat2(int from_folder, const char *from, int to_folder, const char *to,
                      unsigned int flags)
{
    return paths_rename(current_user(), from_folder, from, to_folder, to, flags);
}

int console_renameat(int from_folder, const char *from, int to_folder, const char *to)
{
    return paths_rename(current_user(), from_folder, from, to_folder, to, 0);
}

int console_rename(const char *from, const char *to)
{
    return paths_rename(current_user(), AT_FDCWD, from, AT_FDCWD, to, 0);
}

int console_chdir(const char *path)
{
    return mounts_change_folder(current_user(), AT_FDCWD, path);
}

int console_fchdir(int folder)
{
    return mounts_change_folder(current_user(), folder, ".");
}

char *console_getcwd(char *buffer, size_t size)
{
    if (mounts_work_on_host(current_user()))
        return LIBC(getcwd)(buffer, size);
    const char *name = mounts_working_folder();
    if (!buffer && !size)
        return strdup(name);
    if (size <= strlen(name)) {
        errno = ERANGE;
        return NULL;
    }
    buffer = buffer ? buffer : malloc(size);
    return buffer ? strcpy(buffer, name) : NULL;
}
