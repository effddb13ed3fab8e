/* The C library's folder streams, for the console's paths. The host's go on to it untouched. */
#include "listing.h"
#include "parts.h"
#include "support/array.h"

#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

typedef int entry_filter(const struct dirent *entry);
typedef int entry_order(const struct dirent **a, const struct dirent **b);

DIR *console_opendir(const char *path) EXPORTED_AS("opendir");
DIR *console_fdopendir(int file) EXPORTED_AS("fdopendir");
struct dirent *console_readdir(DIR *folder) EXPORTED_AS("readdir");
int console_closedir(DIR *folder) EXPORTED_AS("closedir");
int console_dirfd(DIR *folder) EXPORTED_AS("dirfd");
long console_telldir(DIR *folder) EXPORTED_AS("telldir");
void console_seekdir(DIR *folder, long position) EXPORTED_AS("seekdir");
void console_rewinddir(DIR *folder) EXPORTED_AS("rewinddir");
int console_scandir(const char *path, struct dirent ***entries, entry_filter *keep,
                    entry_order *order) EXPORTED_AS("scandir");

ALSO_EXPORTED_AS("readdir", "readdir64");
ALSO_EXPORTED_AS("scandir", "scandir64");

/* In one array, so that an address tells them from the C library's. KOS has as many handles. */
static struct stream {
    atomic_bool open;
    int listing;
    struct dirent entry;
} streams[1024];

static struct stream *as_stream(DIR *folder)
{
    return (uintptr_t)folder - (uintptr_t)streams < sizeof streams ? (void *)folder : NULL;
}

static DIR *open_stream(int listing)
{
    for (struct stream *stream = streams; stream < streams + COUNT_OF(streams); stream++) {
        if (!atomic_exchange(&stream->open, true)) {
            stream->listing = listing;
            return (DIR *)stream;
        }
    }
    errno = EMFILE;
    return NULL;
}

DIR *console_opendir(const char *path)
{
    struct place place;
    if (mounts_find(path, &place) == PLACE_FOREIGN)
        return LIBC(opendir)(path);
    int listing = place.kind == PLACE_MISSING ? -1 : listing_open(&place);
    DIR *folder = listing < 0 ? NULL : open_stream(listing);
    if (!folder && listing >= 0)
        close(listing);
    return folder;
}

DIR *console_fdopendir(int file)
{
    char name[PATH_MAX];
    return listing_name(file, name) ? open_stream(file) : LIBC(fdopendir)(file);
}

struct dirent *console_readdir(DIR *folder)
{
    struct stream *stream = as_stream(folder);
    if (!stream)
        return LIBC(readdir)(folder);
    dirent_t entry;
    if (!listing_read(stream->listing, &entry))
        return NULL;
    stream->entry = (struct dirent){ .d_ino = (ino_t)listing_tell(stream->listing),
                                     .d_reclen = sizeof stream->entry,
                                     .d_type = entry.attr & O_DIR ? DT_DIR : DT_REG };
    strcpy(stream->entry.d_name, entry.name);
    return &stream->entry;
}

int console_closedir(DIR *folder)
{
    struct stream *stream = as_stream(folder);
    if (!stream)
        return LIBC(closedir)(folder);
    int result = close(stream->listing);
    stream->open = false;
    return result;
}

int console_dirfd(DIR *folder)
{
    return as_stream(folder) ? as_stream(folder)->listing : LIBC(dirfd)(folder);
}

long console_telldir(DIR *folder)
{
    return as_stream(folder) ? listing_tell(as_stream(folder)->listing) : LIBC(telldir)(folder);
}

void console_seekdir(DIR *folder, long position)
{
    if (as_stream(folder))
        listing_seek(as_stream(folder)->listing, position);
    else
        LIBC(seekdir)(folder, position);
}

void console_rewinddir(DIR *folder)
{
    if (as_stream(folder))
        listing_seek(as_stream(folder)->listing, 0);
    else
        LIBC(rewinddir)(folder);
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
    if (!as_stream(folder)) {
        console_closedir(folder);
        return LIBC(scandir)(path, entries, keep, order);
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
