/*
 * File systems that the program adds. An open file must be a real descriptor, so it is a copy: read
 * from the program's handler when it opens, and written back when it closes.
 */
#include "mounts.h"
#include "native/native.h"

#define READ_STEP (64U << 10)
#define FILE_LIMIT (1U << 30)

/* One operation, which runs as the program's own code. */
struct request {
    vfs_handler_t *vfs;
    const char *path;
    struct handle *handle;
    int descriptor;
    void *data;
    int result;
};

typedef ARRAY(uint8_t) contents;

static int ask(void (*operation)(void *request), struct request *request)
{
    NATIVE_CALL();
    native_call_user(operation, request);
    return request->result;
}

static void close_quietly(const vfs_handler_t *vfs, void *file)
{
    int error = errno;
    if (vfs->close)
        vfs->close(file);
    errno = error;
}

static bool read_whole(const vfs_handler_t *vfs, void *file, contents *bytes)
{
    for (ssize_t got = 1; vfs->read && got; bytes->count += (size_t)got) {
        errno = EFBIG;
        if (bytes->count > FILE_LIMIT || !ARRAY_RESERVE(bytes, bytes->count + READ_STEP) ||
            (got = vfs->read(file, bytes->items + bytes->count, READ_STEP)) < 0)
            return false;
    }
    return true;
}

/* What a writer leaves alone is written back too, so it is read first, if the file exists. */
static bool read_before_writing(const struct request *request, contents *bytes)
{
    vfs_handler_t *vfs = request->vfs;
    void *old = request->handle->flags & O_TRUNC ? NULL : vfs->open(vfs, request->path, O_RDONLY);
    bool read = !old || read_whole(vfs, old, bytes);
    if (old)
        close_quietly(vfs, old);
    return read;
}

static void open_file(void *argument)
{
    struct request *request = argument;
    vfs_handler_t *vfs = request->vfs;
    int flags = request->handle->flags;
    contents bytes = { 0 };
    void *file = NULL;
    request->result = -1;
    if (!opens_to_write(flags) || read_before_writing(request, &bytes))
        file = vfs->open(vfs, request->path, flags & ~O_APPEND);
    if (file && (opens_to_write(flags) || read_whole(vfs, file, &bytes)))
        request->result = memory_file_open(bytes.items, bytes.count, flags);
    if (file && request->result < 0)
        close_quietly(vfs, file);
    request->handle->file = file;
    free(bytes.items);
}

static int program_open(const struct place *place, struct handle *handle)
{
    return ask(open_file, &(struct request){ place->mount->state, place->path, .handle = handle });
}

static int write_whole(const vfs_handler_t *vfs, void *file, int descriptor)
{
    size_t size, done = 0;
    uint8_t *bytes = memory_file_bytes(descriptor, 1, &size);
    if (!bytes)
        return -1;
    for (ssize_t put;
         done < size && vfs->write && (put = vfs->write(file, bytes + done, size - done)) > 0;)
        done += (size_t)put;
    free(bytes);
    return done < size ? fail_with(EIO) : 0;
}

static void close_file(void *argument)
{
    struct request *request = argument;
    if (opens_to_write(request->handle->flags))
        request->result = write_whole(request->vfs, request->handle->file, request->descriptor);
    if (request->vfs->close && request->vfs->close(request->handle->file) != 0)
        request->result = -1;
}

static int program_close(struct handle *handle, int descriptor)
{
    return ask(close_file, &(struct request){ handle->mount->state, .handle = handle,
                                              .descriptor = descriptor });
}

static void list_folder(void *argument)
{
    struct request *request = argument;
    vfs_handler_t *vfs = request->vfs;
    void *folder = vfs->open(vfs, request->path, O_RDONLY | O_DIR);
    request->result = folder ? 0 : -1;
    for (const dirent_t *entry; !request->result && (entry = vfs->readdir(folder));)
        if (strcmp(entry->name, ".") != 0 && strcmp(entry->name, "..") != 0 &&
            !listing_add(request->data, entry->name, entry->size))
            request->result = -1;
    if (folder)
        close_quietly(vfs, folder);
}

static bool program_list(const struct place *place, listing *entries)
{
    vfs_handler_t *vfs = place->mount->state;
    errno = ENOSYS;
    return vfs->readdir &&
           !ask(list_folder, &(struct request){ vfs, place->path, .data = entries });
}

static void stat_path(void *argument)
{
    struct request *request = argument;
    vfs_handler_t *vfs = request->vfs;
    request->result =
        vfs->stat ? vfs->stat(vfs, request->path, request->data, 0) : fail_with(ENOSYS);
}

static int program_stat(const struct place *place, struct stat *status)
{
    return ask(stat_path, &(struct request){ place->mount->state, place->path, .data = status });
}

static void unlink_path(void *argument)
{
    struct request *request = argument;
    vfs_handler_t *vfs = request->vfs;
    request->result = vfs->unlink ? vfs->unlink(vfs, request->path) : fail_with(EINVAL);
}

static int program_unlink(const struct place *place)
{
    return ask(unlink_path, &(struct request){ place->mount->state, .path = place->path });
}

/* fs_mmap and fs_ioctl have no NATIVE_CALL(), so these two call the program's code directly. */
static void *program_map(struct handle *handle, int descriptor __unused)
{
    const vfs_handler_t *vfs = handle->mount->state;
    errno = EINVAL;
    return vfs->mmap ? vfs->mmap(handle->file) : NULL;
}

static int program_control(struct handle *handle, int command, va_list arguments)
{
    const vfs_handler_t *vfs = handle->mount->state;
    return vfs->ioctl && handle->file ? vfs->ioctl(handle->file, command, arguments)
                                      : fail_with(EINVAL);
}

static const struct file_system program_system = {
    .stat = program_stat,
    .open = program_open,
    .list = program_list,
    .close = program_close,
    .map = program_map,
    .control = program_control,
    .unlink = program_unlink,
};

int nmmgr_handler_add(nmmgr_handler_t *handler)
{
    vfs_handler_t *vfs = (vfs_handler_t *)handler;
    if (handler->type != NMMGR_TYPE_VFS || !vfs->open)
        return fail_with(EINVAL);
    return mounts_add(handler->pathname, &program_system, vfs) ? 0 : -1;
}

int nmmgr_handler_remove(nmmgr_handler_t *handler)
{
    return mounts_remove(handler->pathname, &program_system) ? 0 : -1;
}
