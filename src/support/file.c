#include "support/file.h"

#include "support/array.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read(const char *path, size_t size_limit, uint8_t **bytes, size_t *size,
               struct failure *failure)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return FAIL(failure, "cannot read %s: %s", path, strerror(errno));

    ARRAY(uint8_t) data = { 0 };
    int error = 0;
    do {
        if (!ARRAY_RESERVE(&data, data.count + 65536)) {
            error = ENOMEM;
            break;
        }
        data.count += fread(data.items + data.count, 1, 65535, file);
        error = ferror(file) ? errno : 0;
    } while (!error && !feof(file) && data.count <= size_limit);
    fclose(file);

    if (error || data.count > size_limit) {
        free(data.items);
        return error ? FAIL(failure, "cannot read %s: %s", path, strerror(error))
                     : FAIL(failure, "%s is larger than the limit of %zu bytes", path, size_limit);
    }
    data.items[data.count] = 0;
    *bytes = data.items;
    *size = data.count;
    return true;
}

bool file_read_start(const char *path, char *text, size_t size)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
    return true;
}

bool file_starts_with(const char *path, const char *magic)
{
    char start[32];
    return file_read_start(path, start, sizeof start) && !strncmp(start, magic, strlen(magic));
}

static bool write_and_close(FILE *file, const void *bytes, size_t size)
{
    if (!file)
        return false;
    bool written = size == 0 || fwrite(bytes, size, 1, file) == 1;
    return fclose(file) == 0 && written;
}

/* It gets the permissions of the file that it is to replace, before it holds anything. */
static FILE *create_temporary(const char *path, const struct stat *old)
{
    FILE *file = fopen(path, "wbe");
    if (file && old)
        fchmod(fileno(file), old->st_mode & ACCESSPERMS); /* a file system may have none */
    return file;
}

/* `old` is NULL if there is no such file yet. */
static bool replace_file(const char *path, const struct stat *old, const void *bytes, size_t size)
{
    char target[PATH_MAX];
    char temporary[PATH_MAX + 32];
    if (realpath(path, target))
        path = target; /* keep a symbolic link, and replace what it points to */
    snprintf(temporary, sizeof temporary, "%s.%d.tmp", path, (int)getpid());

    /* Ctrl-C waits until the temporary file is gone, one way or the other. */
    sigset_t interrupts, before;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    sigaddset(&interrupts, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &interrupts, &before);
    bool replaced = write_and_close(create_temporary(temporary, old), bytes, size) &&
                    rename(temporary, path) == 0;
    int error = errno;
    if (!replaced)
        unlink(temporary);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = error;
    return replaced;
}

/* Replacing the file that stdout or stderr is open on would lose what it holds. */
static FILE *standard_stream(const struct stat *status)
{
    FILE *const streams[] = { stdout, stderr };
    for (size_t i = 0; i < 2; i++) {
        struct stat open;
        if (fstat(fileno(streams[i]), &open) == 0 && open.st_dev == status->st_dev &&
            open.st_ino == status->st_ino)
            return streams[i];
    }
    return NULL;
}

static bool write_anywhere(const char *path, const void *bytes, size_t size)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return replace_file(path, NULL, bytes, size);
    FILE *stream = standard_stream(&status);
    if (stream)
        return (size == 0 || fwrite(bytes, size, 1, stream) == 1) && fflush(stream) == 0;
    if (!S_ISREG(status.st_mode))
        return write_and_close(fopen(path, "wbe"), bytes, size);
    return replace_file(path, &status, bytes, size);
}

bool file_write(const char *path, const void *bytes, size_t size, struct failure *failure)
{
    return write_anywhere(path, bytes, size) ||
           FAIL(failure, "cannot write %s: %s", path, strerror(errno));
}

bool file_holds_data(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0 &&
           !standard_stream(&status);
}

bool file_make_folders(const char *path, struct failure *failure)
{
    char partial[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof partial)
        return FAIL(failure, "cannot create a folder: %s", strerror(ENAMETOOLONG));
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        memcpy(partial, path, end);
        partial[end] = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            return FAIL(failure, "cannot create %s: %s", partial, strerror(errno));
    }
    return true;
}
