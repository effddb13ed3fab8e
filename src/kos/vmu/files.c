/* /vmu, on top of the card's whole files. */
#include "kos/fs/file_system.h"
#include "kos/maple/bus.h"
#include "vmu.h"

#include <dc/fs_vmu.h>
#include <dc/vmufs.h>
#include <kos/dbglog.h>

/* A package with no data, as built, so that it is one block of memory. NULL bytes for none. */
struct header {
    uint8_t *bytes;
    int size;
};

struct open_file {
    maple_device_t *device;
    char name[VMU_NAME_BYTES + 1];
    struct header header;
    uint8_t *mapping;
};

static struct header default_header;
static uint32_t unsaved_files;

void vmu_files_tell_of_unsaved(void)
{
    if (unsaved_files)
        fputs("pvrsim: a file in /vmu was never closed, so as on a console it is not saved\n",
              stderr);
}

void vmu_files_reset(void)
{
    fs_vmu_set_default_header(NULL);
}

static int set_header(struct header *header, const vmu_pkg_t *package)
{
    struct header built = { 0 };
    if (package) {
        vmu_pkg_t empty = *package;
        empty.data_len = 0;
        empty.data = NULL;
        if (vmu_pkg_build(&empty, &built.bytes, &built.size) != 0)
            return fail_with(EINVAL);
    }
    free(header->bytes);
    *header = built;
    return 0;
}

int fs_vmu_set_default_header(const vmu_pkg_t *package)
{
    return set_header(&default_header, package);
}

int fs_vmu_set_header(file_t file, const vmu_pkg_t *package)
{
    return fs_ioctl(file, IOCTL_VMU_SET_HDR, package);
}

static int vmu_control(struct handle *handle, int command, va_list arguments)
{
    struct open_file *file = handle->file;
    if (command != IOCTL_VMU_SET_HDR)
        return 0;
    return set_header(file ? &file->header : &default_header, va_arg(arguments, const vmu_pkg_t *));
}

/* For a path such as "/a1" or "/a1/NAME". */
static maple_device_t *card_of(const char *path)
{
    bool named = strlen(path) >= 3 && (!path[3] || path[3] == '/');
    maple_device_t *device = named ? maple_enum_dev((path[1] | 32) - 'a', path[2] - '0') : NULL;
    errno = ENOENT;
    return maple_is(device, MAPLE_FUNC_MEMCARD) ? device : NULL;
}

/* As in KOS, a card's size is its free blocks, and its files have no status. */
static int vmu_stat(const struct place *place, struct stat *status)
{
    maple_device_t *device = card_of(place->path);
    if (strlen(place->path) > 3)
        return fail_with(ENOTDIR);
    if (*place->path && !device)
        return -1;
    file_status(status, FOLDER_SIZE, false);
    status->st_size = device ? vmufs_free_blocks(device) : FOLDER_SIZE;
    return 0;
}

static bool vmu_list(const struct place *place, listing *entries)
{
    maple_device_t *device;
    bool listed = true;
    if (!*place->path) {
        for (int i = 0; listed && (device = maple_enum_type(i, MAPLE_FUNC_MEMCARD)); i++)
            listed = listing_add(
                entries, (char[]){ (char)('a' + device->port), (char)('0' + device->unit), 0 },
                FOLDER_SIZE);
        return listed;
    }
    vmu_dir_t *files;
    int count;
    if (!(device = card_of(place->path)) || place->path[3] ||
        vmufs_readdir(device, &files, &count) != 0)
        return false;
    for (int i = 0; listed && i < count; i++) {
        char name[VMU_NAME_BYTES + 1] = "";
        memcpy(name, files[i].filename, VMU_NAME_BYTES);
        listed = listing_add(entries, name, files[i].filesize * VMU_BLOCK_BYTES);
    }
    free(files);
    return listed;
}

/* KOS skips the header without making the file any shorter. */
static void skip_header(struct open_file *file, uint8_t *bytes, size_t size)
{
    vmu_pkg_t package;
    if (vmu_pkg_parse(bytes, size, &package) != 0 || set_header(&file->header, &package) != 0)
        return;
    size_t skipped = (size_t)(package.data - bytes);
    memmove(bytes, package.data, size - skipped);
    memset(bytes + size - skipped, 0, skipped);
}

static void free_file(struct open_file *file)
{
    free(file->header.bytes);
    free(file->mapping);
    free(file);
}

static int vmu_open(const struct place *place, struct handle *handle)
{
    static const uint8_t empty_block[VMU_BLOCK_BYTES];
    maple_device_t *device = card_of(place->path);
    struct open_file *file = device && place->path[3] ? calloc(1, sizeof *file) : NULL;
    if (!file)
        return -1;
    file->device = device;
    memcpy(file->name, place->path + 4, strnlen(place->path + 4, VMU_NAME_BYTES));

    void *bytes = NULL;
    int size = 0, descriptor = fail_with(ENOENT);
    bool writes = opens_to_write(handle->flags);
    if (!(writes && handle->flags & O_TRUNC) &&
        vmufs_read(device, file->name, &bytes, &size) == 0) {
        if (!(handle->flags & O_META))
            skip_header(file, bytes, (size_t)size);
        descriptor = memory_file_open(bytes, (size_t)size, handle->flags);
    } else if (writes) {
        descriptor = memory_file_open(empty_block, sizeof empty_block, handle->flags);
    }
    free(bytes);
    if (descriptor < 0) {
        free_file(file);
        return -1;
    }
    handle->file = file;
    unsaved_files += writes;
    return descriptor;
}

static int save(const struct open_file *file, const struct header *header, uint8_t *data,
                size_t size)
{
    vmu_pkg_t package;
    uint8_t *built;
    int built_size;
    if (size > VMU_BLOCKS * VMU_BLOCK_BYTES)
        return VMU_NO_ROOM;
    if (!header)
        return vmufs_write(file->device, file->name, data, (int)size, VMUFS_OVERWRITE);
    if (vmu_pkg_parse(header->bytes, (size_t)header->size, &package) != 0)
        return -1;
    package.data = data;
    package.data_len = (int)size;
    if (vmu_pkg_build(&package, &built, &built_size) != 0)
        return -1;
    int result = vmufs_write(file->device, file->name, built, built_size, VMUFS_OVERWRITE);
    free(built);
    return result;
}

static int vmu_close(struct handle *handle, int descriptor)
{
    struct open_file *file = handle->file;
    int result = 0;
    if (opens_to_write(handle->flags)) {
        unsaved_files--;
        const struct header *header = file->header.bytes ? &file->header : &default_header;
        bool raw = handle->flags & O_META;
        if (!raw && !header->bytes)
            dbglog(DBG_WARNING, "/vmu: %s is saved with no header added\n", file->name);
        size_t size;
        uint8_t *data = memory_file_bytes(descriptor, VMU_BLOCK_BYTES, &size);
        result = data ? save(file, !raw && header->bytes ? header : NULL, data, size) : -1;
        free(data);
    }
    free_file(file);
    return result ? fail_with(result == VMU_NO_ROOM ? ENOSPC : EIO) : 0;
}

static void *vmu_map(struct handle *handle, int descriptor)
{
    struct open_file *file = handle->file;
    size_t size;
    if (!file->mapping)
        file->mapping = memory_file_bytes(descriptor, VMU_BLOCK_BYTES, &size);
    return file->mapping;
}

static int vmu_unlink(const struct place *place)
{
    maple_device_t *device = card_of(place->path);
    return device && place->path[3] && vmufs_delete(device, place->path + 4) == 0 ? 0 : -1;
}

const struct file_system vmu_system = {
    .stat = vmu_stat,
    .open = vmu_open,
    .list = vmu_list,
    .close = vmu_close,
    .map = vmu_map,
    .control = vmu_control,
    .unlink = vmu_unlink,
    .block_bytes = VMU_BLOCK_BYTES,
};
