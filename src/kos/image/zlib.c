/* What KOS's port adds to zlib. */
#include "native/native.h"

#include <kos/fs.h>

#include <zlib.h>

/* The size of a file once unpacked, or 0. It is in no header: programs declare it variously. */
__attribute__((visibility("default"))) int zlib_getlength(const char *path);

int zlib_getlength(const char *path)
{
    NATIVE_CALL();
    file_t descriptor = fs_open(path, O_RDONLY);
    gzFile file = gzdopen(descriptor, "rb");
    if (!file) {
        fs_close(descriptor);
        return 0;
    }
    char piece[16384];
    int64_t length = 0;
    int got, error;

    /* zlib 1.3.2 tells of a cut file only until the next read. */
    do {
        got = gzread(file, piece, sizeof piece);
        gzerror(file, &error);
        length += got;
    } while (got > 0 && error == Z_OK && length <= INT_MAX);
    gzclose(file);
    return error == Z_OK && got == 0 && length <= INT_MAX ? (int)length : 0;
}
