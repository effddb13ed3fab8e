/* The C library's calls on an open file that KOS answers differently, or must hear of. */
#include "kos/export.h"
#include "kos/fs/handles.h"

#include <unistd.h>

int console_close(int file) EXPORTED_AS("close");
int console_fclose(FILE *stream) EXPORTED_AS("fclose");
int console_dup(int file) EXPORTED_AS("dup");
int console_dup2(int file, int copy) EXPORTED_AS("dup2");
off_t console_lseek(int file, off_t offset, int whence) EXPORTED_AS("lseek64");
int console_fseeko(FILE *stream, off_t offset, int whence) EXPORTED_AS("fseeko64");
int console_fseek(FILE *stream, long offset, int whence) EXPORTED_AS("fseek");

ALSO_WITHOUT_64("lseek");
ALSO_WITHOUT_64("fseeko");

int console_close(int file)
{
    int kept = handle_release(file);
    return LIBC(close)(file) | kept;
}

int console_fclose(FILE *stream)
{
    int file = libc_descriptor_of(stream), kept = 0;
    if (handle_of(file)) {
        kept = opens_to_write(handle_of(file)->flags) ? fflush(stream) : 0;
        kept |= handle_release(file);
    }
    return LIBC(fclose)(stream) | kept;
}

int console_dup(int file)
{
    return handle_share(file, LIBC(dup)(file));
}

int console_dup2(int file, int copy)
{
    if (file != copy && fcntl(file, F_GETFD) >= 0)
        handle_release(copy);
    return handle_share(file, LIBC(dup2)(file, copy));
}

off_t console_lseek(int file, off_t offset, int whence)
{
    off_t position = LIBC64(lseek)(file, offset, whence);
    off_t limit = position > 0 && offset ? handle_seek_limit(file) : -1;
    return limit >= 0 && position > limit ? LIBC64(lseek)(file, limit, SEEK_SET) : position;
}

int console_fseeko(FILE *stream, off_t offset, int whence)
{
    if (LIBC64(fseeko)(stream, offset, whence) != 0)
        return -1;
    off_t limit = offset ? handle_seek_limit(libc_descriptor_of(stream)) : -1;
    return limit >= 0 && ftello(stream) > limit ? LIBC64(fseeko)(stream, limit, SEEK_SET) : 0;
}

int console_fseek(FILE *stream, long offset, int whence)
{
    return console_fseeko(stream, offset, whence);
}
