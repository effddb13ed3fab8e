/*
 * KOS allows a file one writer or any number of readers, so each works on a copy, and a writer's
 * replaces the file when it closes. KOS has no way to make a folder here.
 */
#include "file_system.h"
#include "kos/memory/main_memory.h"
#include "support/table.h"

#include <kos/fs_ramdisk.h>

#include <ctype.h>

struct name {
    char text[NAME_MAX + 1];
};

struct ram_file {
    struct name key; /* in lower case */
    struct name name;
    bool exists, has_writer;
    uint32_t users;
    uint8_t *bytes;
    size_t size;
};

static TABLE(struct ram_file) files;

static void ramdisk_release(struct mount *mount __unused)
{
    for (size_t i = 0; i < files.count; i++)
        main_memory_free(files.items[i].bytes);
    TABLE_RELEASE(&files);
}

static struct ram_file *find_file(const char *name, bool create)
{
    struct name key = { 0 };
    name += *name == '/';
    errno = ENOENT;
    if (!*name || strchr(name, '/') || strlen(name) > NAME_MAX)
        return NULL;
    for (size_t i = 0; name[i]; i++)
        key.text[i] = (char)tolower((unsigned char)name[i]);
    struct ram_file *file = create ? TABLE_ADD(&files, &key) : TABLE_FIND(&files, &key);
    if (file && create && !file->exists) {
        strcpy(file->name.text, name);
        file->exists = true;
    }
    return file && file->exists ? file : NULL;
}

static struct ram_file *find_unused(const char *name, bool create)
{
    struct ram_file *file = find_file(name, create);
    if (file && file->users)
        errno = EBUSY;
    return file && !file->users ? file : NULL;
}

static void replace_bytes(struct ram_file *file, void *bytes, size_t size)
{
    main_memory_free(file->bytes);
    file->bytes = bytes;
    file->size = size;
}

/* The table moves as it grows, so a handle keeps the file's number. */
static struct ram_file *file_of(const struct handle *handle)
{
    return &files.items[(uintptr_t)handle->file];
}

static int ramdisk_stat(const struct place *place, struct stat *status)
{
    if (!*place->path)
        return file_status(status, FOLDER_SIZE, true);
    const struct ram_file *file = find_file(place->path, false);
    return file ? file_status(status, (off_t)file->size, true) : -1;
}

static int ramdisk_open(const struct place *place, struct handle *handle)
{
    bool writes = opens_to_write(handle->flags);
    struct ram_file *file = writes ? find_unused(place->path, true) : find_file(place->path, false);
    if (!file || file->has_writer)
        return file ? fail_with(EBUSY) : -1;
    if (writes && handle->flags & O_TRUNC)
        replace_bytes(file, NULL, 0);
    int descriptor = memory_file_open(file->bytes, file->size, handle->flags);
    if (descriptor >= 0) {
        handle->file = (void *)(uintptr_t)(file - files.items);
        file->users++;
        file->has_writer = writes;
    }
    return descriptor;
}

/* The bytes stay where they are if they can, since fs_mmap may have given them out. */
static bool take_writes(struct ram_file *file, int descriptor)
{
    size_t size;
    uint8_t *bytes = memory_file_bytes(descriptor, 1, &size);
    if (!bytes)
        return false;
    if (file->bytes && size == file->size) {
        memcpy(file->bytes, bytes, size);
        free(bytes);
    } else {
        replace_bytes(file, bytes, size);
    }
    return true;
}

static int ramdisk_close(struct handle *handle, int descriptor)
{
    struct ram_file *file = file_of(handle);
    bool kept = !file->has_writer || take_writes(file, descriptor);
    file->users--;
    file->has_writer = false;
    return kept ? 0 : fail_with(ENOSPC);
}

static void *ramdisk_map(struct handle *handle, int descriptor)
{
    struct ram_file *file = file_of(handle);
    return !file->has_writer || take_writes(file, descriptor) ? file->bytes : NULL;
}

static bool ramdisk_list(const struct place *place, listing *entries)
{
    bool listed = !*place->path;
    errno = ENOENT;
    for (size_t i = 0; listed && i < files.count; i++)
        if (files.items[i].exists)
            listed = listing_add(entries, files.items[i].name.text, (off_t)files.items[i].size);
    return listed;
}

static int ramdisk_unlink(const struct place *place)
{
    void *bytes;
    size_t size;
    if (fs_ramdisk_detach(place->path, &bytes, &size) != 0)
        return -1;
    main_memory_free(bytes);
    return 0;
}

const struct file_system ramdisk_system = {
    .stat = ramdisk_stat,
    .open = ramdisk_open,
    .list = ramdisk_list,
    .close = ramdisk_close,
    .map = ramdisk_map,
    .unlink = ramdisk_unlink,
    .release = ramdisk_release,
    .seeks_stop_at_end = true,
};

int fs_ramdisk_attach(const char *name, void *bytes, size_t size)
{
    struct ram_file *file = find_unused(name, true);
    if (!file)
        return -1;
    replace_bytes(file, bytes, size);
    return 0;
}

int fs_ramdisk_detach(const char *name, void **bytes, size_t *size)
{
    struct ram_file *file = find_unused(name, false);
    if (!file)
        return -1;
    *bytes = file->bytes;
    *size = file->size;
    *file = (struct ram_file){ .key = file->key };
    return 0;
}
