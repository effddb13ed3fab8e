#include "file_system.h"

#include <sys/mman.h>
#include <unistd.h>

#define STATUS_BLOCK 1024

int file_status(struct stat *status, off_t size, bool writable)
{
    bool folder = size == FOLDER_SIZE;
    *status = (struct stat){ .st_mode = (folder ? S_IFDIR : S_IFREG) | 0555 | (writable ? 0222 : 0),
                             .st_nlink = folder ? 2 : 1,
                             .st_size = size,
                             .st_blksize = STATUS_BLOCK,
                             .st_blocks = (size + STATUS_BLOCK - 1) / STATUS_BLOCK };
    return 0;
}

bool listing_add(listing *entries, const char *name, off_t size)
{
    dirent_t entry = { .size = size < INT_MAX ? (int)size : INT_MAX,
                       .attr = size == FOLDER_SIZE ? O_DIR : 0 };
    snprintf(entry.name, sizeof entry.name, "%s", name);
    return ARRAY_PUSH(entries, entry);
}

int memory_file_open(const void *bytes, size_t size, int flags)
{
    const int seals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK;
    int file = memfd_create("pvrsim", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (file < 0)
        return -1;
    if ((!size || pwrite(file, bytes, size, 0) == (ssize_t)size) &&
        (opens_to_write(flags) ? fcntl(file, F_SETFL, flags & O_APPEND)
                               : fcntl(file, F_ADD_SEALS, seals)) == 0)
        return file;
    close(file);
    return fail_with(ENOMEM);
}

uint8_t *memory_file_bytes(int file, size_t unit, size_t *size)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return NULL;
    *size = ((size_t)status.st_size + unit - 1) / unit * unit;
    uint8_t *bytes = calloc(*size ? *size : 1, 1);
    if (bytes && pread(file, bytes, (size_t)status.st_size, 0) == status.st_size)
        return bytes;
    free(bytes);
    return NULL;
}
