/* KOS's own file calls. */
#include "handles.h"
#include "kos/memory/heap_block.h"
#include "kos/memory/main_memory.h"
#include "native/host_layout.h"
#include "native/native.h"
#include "native/store_hooks.h"
#include "paths.h"
#include "support/path.h"

#define LOAD_LIMIT (1 << 30)

file_t fs_open(const char *path, int mode)
{
    NATIVE_CALL();
    struct place place;
    if (mounts_find(PATH_OF_PROGRAM, AT_FDCWD, path, &place))
        return handle_open(&place, mode);
    int creates = opens_to_write(mode) ? O_CREAT : 0;
    file_t file = paths_open(PATH_OF_PVRSIM, AT_FDCWD, path, (mode & ~O_META) | creates, 0666);
    show_file_to_checks(path, file);
    return file;
}

int fs_close(file_t file)
{
    NATIVE_CALL();
    return close(file);
}

ssize_t fs_read(file_t file, void *buffer, size_t size)
{
    NATIVE_CALL();
    ssize_t got = pvrsim_hook_read(file, buffer, size);
    host_layout_check_read(__func__, __builtin_return_address(0), file, buffer, size, got);
    return got;
}

ssize_t fs_write(file_t file, const void *buffer, size_t size)
{
    library_hooks_read(__func__, __builtin_return_address(0), buffer, size);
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

int fs_fstat(file_t file, struct stat *status)
{
    const struct handle *handle = handle_of(file);
    if (fstat(file, status) != 0)
        return -1;
    if (!handle || (handle->mount->system == &pc_system && !handle->name))
        return 0;
    off_t block = handle->mount->system->block_bytes ? handle->mount->system->block_bytes : 1;
    off_t size = handle->name ? FOLDER_SIZE : (status->st_size + block - 1) / block * block;
    return file_status(status, size, opens_to_write(handle->flags));
}

ssize_t fs_total(file_t file)
{
    struct stat status;
    return fs_fstat(file, &status) == 0 ? (ssize_t)status.st_size : -1;
}

file_t fs_dup(file_t file)
{
    return dup(file);
}

file_t fs_dup2(file_t file, file_t copy)
{
    return dup2(file, copy);
}

void *fs_mmap(file_t file)
{
    struct handle *handle = handle_of(file);
    if (!handle || handle->name || !handle->mount->system->map) {
        errno = EINVAL;
        return NULL;
    }
    void *bytes = handle->mount->system->map(handle, file);
    if (bytes)
        host_layout_note_bytes(file, bytes, fs_total(file));
    return bytes;
}

int fs_ioctl(file_t file, int command, ...)
{
    struct handle *handle = handle_of(file);
    if (!handle || !handle->mount->system->control)
        return fail_with(EINVAL);
    va_list arguments;
    va_start(arguments, command);
    int result = handle->mount->system->control(handle, command, arguments);
    va_end(arguments);
    return result;
}

dirent_t *fs_readdir(file_t folder)
{
    return handle_read_folder(folder);
}

int fs_rewinddir(file_t folder)
{
    struct handle *handle = handle_of(folder);
    if (!handle || !handle->name)
        return fail_with(EBADF);
    handle->position = 0;
    return 0;
}

int fs_stat(const char *path, struct stat *status, int flags)
{
    NATIVE_CALL();
    return paths_stat(PATH_OF_PROGRAM, AT_FDCWD, path, status, flags & AT_SYMLINK_NOFOLLOW);
}

int fs_mkdir(const char *path)
{
    NATIVE_CALL();
    return paths_make_folder(PATH_OF_PROGRAM, AT_FDCWD, path, 0777);
}

int fs_rmdir(const char *path)
{
    NATIVE_CALL();
    return paths_unlink(PATH_OF_PROGRAM, AT_FDCWD, path, AT_REMOVEDIR);
}

int fs_unlink(const char *path)
{
    NATIVE_CALL();
    return paths_unlink(PATH_OF_PROGRAM, AT_FDCWD, path, 0);
}

int fs_rename(const char *from, const char *to)
{
    NATIVE_CALL();
    return paths_rename(PATH_OF_PROGRAM, AT_FDCWD, from, AT_FDCWD, to, 0);
}

int fs_chdir(const char *path)
{
    NATIVE_CALL();
    return mounts_change_folder(PATH_OF_PROGRAM, AT_FDCWD, path);
}

const char *fs_getwd(void)
{
    return mounts_working_folder();
}

ssize_t fs_load(const char *path, void **bytes)
{
    NATIVE_CALL();
    *bytes = NULL;
    file_t file = fs_open(path, O_RDONLY);
    if (file < 0)
        return -1;
    ssize_t size = fs_total(file);
    char *data = size >= 0 && size <= LOAD_LIMIT ? heap_block_allocate((size_t)size + 1) : NULL;
    size = data ? read(file, data, (size_t)size) : fail_with(ENOMEM);
    if (size < 0) {
        free(data);
    } else {
        data[size] = '\0';
        /* The loaders here read a file whole, where KOS's go through it in pieces. */
        *bytes = native_this_call.outermost ? main_memory_count(data, (size_t)size) : data;
        host_layout_check_read(__func__, __builtin_return_address(0), file, data, (size_t)size,
                               size);
    }
    close(file);
    return size;
}

ssize_t fs_copy(const char *from, const char *to)
{
    NATIVE_CALL();
    void *bytes;
    ssize_t size = fs_load(from, &bytes);
    if (size < 0)
        return -1;
    file_t file = fs_open(to, O_WRONLY | O_CREAT | O_TRUNC);
    bool copied = file >= 0 && write(file, bytes, (size_t)size) == size;
    free(bytes);
    return file >= 0 && close(file) == 0 && copied ? size : -2;
}

char *fs_normalize_path(const char *path, char *resolved)
{
    char name[PATH_MAX] = "";
    errno = EINVAL;
    if (!path || !resolved || !path_follow(name, fs_getwd()) || !path_follow(name, path))
        return NULL;
    return strcpy(resolved, *name ? name : "/");
}

ssize_t fs_path_append(char *path, const char *more, size_t capacity)
{
    if (!path || !more || !capacity)
        return fail_with(path && more ? EINVAL : EFAULT);
    if (!*path && !*more)
        return 1;
    size_t length = strlen(path);
    length -= length && path[length - 1] == '/';
    more += *more == '/';
    size_t size = length + 1 + strlen(more) + 1;
    if (size > capacity)
        return fail_with(ENAMETOOLONG);
    path[length] = '/';
    strcpy(path + length + 1, more);
    return (ssize_t)size;
}
