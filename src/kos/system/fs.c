/* KOS's own file calls, on top of the C library's. */
#include "host/host.h"
#include "listing.h"
#include "support/array.h"
#include "support/file.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#define LOAD_LIMIT (1U << 30)
#define HANDLE_LIMIT 4096

/* Checks a read into VRAM. Programs reach it through <pvrsim/store_hooks.h>. */
ssize_t pvrsim_hook_read(int file, void *buffer, size_t size);

/* What is known about the descriptors that fs_open gave. */
static struct handle {
    bool on_romdisk;
    const uint8_t *in_image;
    dirent_t *entry; /* for a folder */
} handles[HANDLE_LIMIT];

/* Files of a --romdisk folder that fs_mmap gave out. They stay for the run, once each. */
struct mapping {
    struct stat file;
    void *bytes;
};

static ARRAY(struct mapping) mappings;

static struct handle *handle_of(file_t file)
{
    return file >= 0 && file < HANDLE_LIMIT ? &handles[file] : NULL;
}

static void forget(struct handle *handle)
{
    if (handle) {
        free(handle->entry);
        *handle = (struct handle){ 0 };
    }
}

file_t fs_open(const char *path, int mode)
{
    struct place place;
    bool foreign = mounts_find(path, &place) == PLACE_FOREIGN;
    if (place.kind == PLACE_MISSING && (mode & O_ACCMODE) == O_RDONLY)
        return FILEHND_INVALID;
    file_t file = open(path, mode & ~O_META, 0666);
    if (file < 0)
        return FILEHND_INVALID;

    struct handle *handle = handle_of(file);
    forget(handle);
    bool is_folder = !foreign && mode & O_DIR;
    if (!handle || (is_folder && !(handle->entry = malloc(sizeof *handle->entry)))) {
        close(file);
        errno = handle ? ENOMEM : EMFILE;
        return FILEHND_INVALID;
    }
    handle->on_romdisk = !foreign && !is_folder && place.on_romdisk;
    handle->in_image = place.kind == PLACE_IN_IMAGE ? place.entry.data : NULL;
    return file;
}

int fs_close(file_t file)
{
    forget(handle_of(file));
    return close(file);
}

ssize_t fs_read(file_t file, void *buffer, size_t size)
{
    HOST_CALL();
    return pvrsim_hook_read(file, buffer, size);
}

ssize_t fs_write(file_t file, const void *buffer, size_t size)
{
    return write(file, buffer, size);
}

off_t fs_seek(file_t file, off_t offset, int whence)
{
    return lseek(file, offset, whence);
}

off_t fs_tell(file_t file)
{
    return lseek(file, 0, SEEK_CUR);
}

ssize_t fs_total(file_t file)
{
    struct stat status;
    return fstat(file, &status) == 0 ? status.st_size : -1;
}

static bool is_folder(file_t file)
{
    return handle_of(file) && handle_of(file)->entry;
}

int fs_fstat(file_t file, struct stat *status)
{
    char name[PATH_MAX];
    if (is_folder(file) && listing_name(file, name))
        return stat(*name ? name : "/", status);
    return fstat(file, status);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size;
}

void *fs_mmap(file_t file)
{
    const struct handle *handle = handle_of(file);
    struct mapping mapping;
    if (!handle || !handle->on_romdisk || fstat(file, &mapping.file) != 0) {
        errno = EINVAL;
        return NULL;
    }
    if (handle->in_image)
        return (void *)handle->in_image;
    for (size_t i = 0; i < mappings.count; i++)
        if (is_same_file(&mappings.items[i].file, &mapping.file))
            return mappings.items[i].bytes;

    size_t size = mapping.file.st_size ? (size_t)mapping.file.st_size : 1;
    if (!ARRAY_RESERVE(&mappings, mappings.count + 1))
        return NULL;
    mapping.bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    if (mapping.bytes == MAP_FAILED)
        return NULL;
    mappings.items[mappings.count++] = mapping;
    return mapping.bytes;
}

dirent_t *fs_readdir(file_t folder)
{
    if (is_folder(folder))
        return listing_read(folder, handles[folder].entry) ? handles[folder].entry : NULL;
    errno = EBADF;
    return NULL;
}

int fs_rewinddir(file_t folder)
{
    return listing_seek(is_folder(folder) ? folder : FILEHND_INVALID, 0);
}

int fs_stat(const char *path, struct stat *status, int flags)
{
    (void)flags;
    return stat(path, status);
}

int fs_mkdir(const char *path)
{
    return mkdir(path, 0777);
}

int fs_rmdir(const char *path)
{
    return rmdir(path);
}

int fs_unlink(const char *path)
{
    return unlink(path);
}

int fs_rename(const char *from, const char *to)
{
    return rename(from, to);
}

int fs_chdir(const char *path)
{
    return chdir(path);
}

const char *fs_getwd(void)
{
    return *mounts_working_folder() ? mounts_working_folder() : "/";
}

ssize_t fs_load(const char *path, void **bytes)
{
    uint8_t *data = NULL;
    size_t size;
    struct failure failure;
    bool loaded = file_read(path, LOAD_LIMIT, &data, &size, &failure);
    *bytes = data;
    return loaded ? (ssize_t)size : -1;
}

ssize_t fs_copy(const char *from, const char *to)
{
    void *bytes;
    ssize_t size = fs_load(from, &bytes);
    file_t file = size < 0 ? FILEHND_INVALID : fs_open(to, O_WRONLY | O_CREAT | O_TRUNC);
    bool copied = file >= 0 && fs_write(file, bytes, (size_t)size) == size;
    free(bytes);
    return file >= 0 && fs_close(file) == 0 && copied ? size : -1;
}
