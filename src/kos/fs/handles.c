#include "handles.h"

#include "kos/report.h"
#include "native/host_layout.h"
#include "support/bytes.h"
#include "support/table.h"
#include "txfile/txfile.h"

#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#define LARGEST_SHOWN (32 << 20)

struct written_name {
    uint64_t key;
};

static struct handle *handles[HANDLE_LIMIT];
static TABLE(struct written_name) written_names;

struct handle *handle_of(int file)
{
    return file >= 0 && file < HANDLE_LIMIT ? handles[file] : NULL;
}

static void free_handle(struct handle *handle)
{
    free(handle->name);
    free(handle->entries.items);
    free(handle);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const dirent_t *)a)->name, ((const dirent_t *)b)->name);
}

static int open_folder(const struct place *place, struct handle *handle)
{
    listing *entries = &handle->entries;
    if (!handle->mount->system->list || opens_to_write(handle->flags))
        return fail_with(handle->mount->system->list ? EISDIR : ENOSYS);
    if (*place->name &&
        !(listing_add(entries, ".", FOLDER_SIZE) && listing_add(entries, "..", FOLDER_SIZE)))
        return -1;
    size_t dots = entries->count;
    if (!handle->mount->system->list(place, entries) || !(handle->name = strdup(place->name)))
        return -1;
    if (entries->count > dots)
        qsort(entries->items + dots, entries->count - dots, sizeof *entries->items, by_name);
    return memory_file_open(NULL, 0, O_RDONLY);
}

/* Programs read these with gzread(). Only a texture file is unpacked beyond its start. */
static void show_gzip_to_checks(const char *path, uint8_t *packed, size_t packed_size)
{
    enum {
        START_BYTES = 64
    };
    size_t size = packed_size > 18 ? bytes_get32(packed + packed_size - 4) : 0;
    z_stream stream = { .next_in = packed, .avail_in = packed_size, .avail_out = START_BYTES };
    if (size <= START_BYTES || size > LARGEST_SHOWN || memcmp(packed, "\x1f\x8b", 2) != 0 ||
        inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK)
        return;
    uint8_t *bytes = stream.next_out = malloc(size);
    if (bytes && inflate(&stream, Z_NO_FLUSH) == Z_OK &&
        txfile_has_magic(bytes, stream.total_out)) {
        stream.avail_out = size - stream.total_out;
        if (inflate(&stream, Z_FINISH) == Z_STREAM_END)
            SEND_EVENT(EVENT_FILE_OPENED, .file = { path, bytes, stream.total_out });
    }
    inflateEnd(&stream);
    free(bytes);
}

void show_file_to_checks(const char *path, int file)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size ||
        status.st_size > LARGEST_SHOWN)
        return;
    size_t size = (size_t)status.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes != MAP_FAILED) {
        NATIVE_CALL();
        SEND_EVENT(EVENT_FILE_OPENED, .file = { path, bytes, size });
        show_gzip_to_checks(path, bytes, size);
        munmap(bytes, size);
    }
}

/* Files under /pc are taken for a console's, until the program writes one. */
static bool is_asset(const struct place *place, int flags)
{
    const struct file_system *system = place->mount->system;
    uint64_t name = hash_text(0, place->name);
    if (system != &pc_system)
        return system == &romdisk_system || system == &disc_system;
    if (opens_to_write(flags))
        (void)TABLE_ADD(&written_names, &name);
    return !TABLE_FIND(&written_names, &name);
}

bool handle_is_asset(int file)
{
    if (file != HOST_LAYOUT_ANY_FILE)
        return handle_of(file) && handle_of(file)->is_asset;
    bool any = false;
    for (file = 0; file < HANDLE_LIMIT; file++) {
        const struct handle *handle = handles[file];
        if (handle && !handle->name && !handle->is_asset && (handle->flags & O_ACCMODE) != O_WRONLY)
            return false;
        any |= handle && !handle->name && handle->is_asset;
    }
    return any;
}

int handle_open(const struct place *place, int flags)
{
    struct handle *handle = malloc(sizeof *handle);
    if (!handle)
        return -1;
    /* One of the host's two bits for O_SYNC is KOS's O_DIR. */
    if ((flags & O_SYNC) == O_SYNC)
        flags &= ~O_SYNC;
    *handle = (struct handle){ .mount = place->mount, .flags = flags, .descriptors = 1 };
    int file = flags & (O_DIR | O_DIRECTORY) ? open_folder(place, handle)
                                             : handle->mount->system->open(place, handle);
    if (file >= HANDLE_LIMIT) {
        close(file);
        file = fail_with(EMFILE);
    }
    if (file < 0) {
        free_handle(handle);
        return -1;
    }
    handle->is_asset = is_asset(place, flags);
    handles[file] = handle;
    show_file_to_checks(place->name, file);
    return file;
}

int handle_release(int file)
{
    struct handle *handle = handle_of(file);
    if (!handle)
        return 0;
    handles[file] = NULL;
    if (--handle->descriptors)
        return 0;
    int result = !handle->name && handle->mount->system->close
                     ? handle->mount->system->close(handle, file)
                     : 0;
    free_handle(handle);
    return result;
}

int handle_share(int file, int copy)
{
    if (handle_of(file) && copy >= 0 && copy < HANDLE_LIMIT && copy != file) {
        handles[copy] = handles[file];
        handles[copy]->descriptors++;
    }
    return copy;
}

dirent_t *handle_read_folder(int file)
{
    struct handle *handle = handle_of(file);
    if (!handle || !handle->name) {
        errno = EBADF;
        return NULL;
    }
    return handle->position < handle->entries.count ? &handle->entries.items[handle->position++]
                                                    : NULL;
}

off_t handle_seek_limit(int file)
{
    struct stat status;
    const struct handle *handle = handle_of(file);
    return handle && handle->mount->system->seeks_stop_at_end && fstat(file, &status) == 0
               ? status.st_size
               : -1;
}

void handles_release_mount(const struct mount *mount)
{
    for (int file = 0; file < HANDLE_LIMIT; file++)
        if (handles[file] && handles[file]->mount == mount)
            handle_release(file);
}

void handles_close_streams(void)
{
    fflush(NULL);
    for (int file = 0; file < HANDLE_LIMIT; file++)
        if (handles[file] && handles[file]->has_stream && opens_to_write(handles[file]->flags))
            handle_release(file);
}
