/* The C library's folder streams, for the console's paths. The host's go on to it untouched. */
#include "kos/fs/handles.h"
#include "user.h"

#include <dirent.h>
#include <unistd.h>

typedef int entry_filter(const struct dirent *entry);
typedef int entry_order(const struct dirent **a, const struct dirent **b);

DIR *console_opendir(const char *path) EXPORTED_AS("opendir");
DIR *console_fdopendir(int file) EXPORTED_AS("fdopendir");
struct dirent *console_readdir(DIR *folder) EXPORTED_AS("readdir64");
int console_closedir(DIR *folder) EXPORTED_AS("closedir");
int console_dirfd(DIR *folder) EXPORTED_AS("dirfd");
long console_telldir(DIR *folder) EXPORTED_AS("telldir");
void console_seekdir(DIR *folder, long position) EXPORTED_AS("seekdir");
void console_rewinddir(DIR *folder) EXPORTED_AS("rewinddir");
int console_scandir(const char *path, struct dirent ***entries, entry_filter *keep,
                    entry_order *order) EXPORTED_AS("scandir64");

ALSO_WITHOUT_64("readdir");
ALSO_WITHOUT_64("scandir");

/* A stream is the entry here at its descriptor, so an address tells it from the C library's. */
static struct dirent streams[HANDLE_LIMIT];

/* Or -1. */
static int descriptor_of(DIR *folder)
{
    uintptr_t offset = (uintptr_t)folder - (uintptr_t)streams;
    return offset < sizeof streams ? (int)(offset / sizeof *streams) : -1;
}

DIR *console_fdopendir(int file)
{
    const struct handle *handle = handle_of(file);
    return handle && handle->name ? (DIR *)&streams[file] : LIBC(fdopendir)(file);
}

DIR *console_opendir(const char *path)
{
    struct place place;
    if (!mounts_find(current_user(), AT_FDCWD, path, &place))
        return LIBC(opendir)(path);
    int file = handle_open(&place, O_RDONLY | O_DIR);
    return file < 0 ? NULL : console_fdopendir(file);
}

long console_telldir(DIR *folder)
{
    const struct handle *handle = handle_of(descriptor_of(folder));
    return handle ? (long)handle->position : descriptor_of(folder) < 0 ? LIBC(telldir)(folder) : -1;
}

struct dirent *console_readdir(DIR *folder)
{
    int file = descriptor_of(folder);
    if (file < 0)
        return LIBC64(readdir)(folder);
    const dirent_t *entry = handle_read_folder(file);
    if (!entry)
        return NULL;
    streams[file] = (struct dirent){ .d_ino = (ino_t)console_telldir(folder),
                                     .d_reclen = sizeof *streams,
                                     .d_type = entry->attr & O_DIR ? DT_DIR : DT_REG };
    strcpy(streams[file].d_name, entry->name);
    return &streams[file];
}

int console_closedir(DIR *folder)
{
    return descriptor_of(folder) < 0 ? LIBC(closedir)(folder) : close(descriptor_of(folder));
}

int console_dirfd(DIR *folder)
{
    return descriptor_of(folder) < 0 ? LIBC(dirfd)(folder) : descriptor_of(folder);
}

void console_seekdir(DIR *folder, long position)
{
    struct handle *handle = handle_of(descriptor_of(folder));
    if (handle)
        handle->position = (size_t)position;
    else if (descriptor_of(folder) < 0)
        LIBC(seekdir)(folder, position);
}

void console_rewinddir(DIR *folder)
{
    if (descriptor_of(folder) < 0)
        LIBC(rewinddir)(folder);
    else
        console_seekdir(folder, 0);
}

static int compare_entries(const void *a, const void *b, void *order)
{
    return (*(entry_order **)order)((const struct dirent **)a, (const struct dirent **)b);
}

int console_scandir(const char *path, struct dirent ***entries, entry_filter *keep,
                    entry_order *order)
{
    DIR *folder = console_opendir(path);
    if (!folder)
        return -1;
    if (descriptor_of(folder) < 0) {
        console_closedir(folder);
        return LIBC64(scandir)(path, entries, keep, order);
    }

    ARRAY(void *) kept = { 0 };
    bool complete = true;
    for (const struct dirent *entry; complete && (entry = console_readdir(folder));) {
        if (keep && !keep(entry))
            continue;
        void *copy = ARRAY_RESERVE(&kept, kept.count + 1) ? malloc(sizeof *entry) : NULL;
        if (copy)
            kept.items[kept.count++] = memcpy(copy, entry, sizeof *entry);
        complete = copy != NULL;
    }
    console_closedir(folder);
    if (!complete) {
        while (kept.count)
            free(kept.items[--kept.count]);
        free(kept.items);
        return -1;
    }
    if (order && kept.count)
        qsort_r(kept.items, kept.count, sizeof *kept.items, compare_entries, &order);
    *entries = (struct dirent **)kept.items;
    return (int)kept.count;
}
