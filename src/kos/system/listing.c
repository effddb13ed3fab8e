#include "listing.h"

#include "support/array.h"

#include <dirent.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#define MAGIC "pvrsim listing"

struct header {
    char magic[sizeof MAGIC];
    char name[PATH_MAX];
};

typedef ARRAY(dirent_t) entries;

static bool add(entries *list, const char *name, bool is_folder, off_t size)
{
    dirent_t entry;
    memset(&entry, 0, sizeof entry);
    entry.size = is_folder ? -1 : size < INT_MAX ? (int)size : INT_MAX;
    entry.attr = is_folder ? O_DIR : 0;
    snprintf(entry.name, sizeof entry.name, "%s", name);
    return ARRAY_PUSH(list, entry);
}

static bool add_from_host(entries *list, const char *path)
{
    DIR *folder = LIBC(opendir)(path);
    bool added = folder != NULL;
    for (const struct dirent *entry; added && (entry = LIBC(readdir)(folder));) {
        struct stat status;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            fstatat(LIBC(dirfd)(folder), entry->d_name, &status, 0) == 0)
            added = add(list, entry->d_name, S_ISDIR(status.st_mode), status.st_size);
    }
    if (folder)
        LIBC(closedir)(folder);
    return added;
}

static bool add_all(entries *list, const struct place *folder)
{
    bool added = true;
    if (folder->kind == PLACE_ROOT) {
        for (size_t i = 0; added && mounts_name(i); i++)
            added = add(list, mounts_name(i), true, 0);
        return added;
    }
    /* KOS lists these two everywhere but on a CD. */
    if (!folder->on_cd && !(add(list, ".", true, 0) && add(list, "..", true, 0)))
        return false;
    if (folder->kind == PLACE_ON_HOST)
        return add_from_host(list, folder->host_path);
    if (!folder->entry.is_folder) {
        errno = ENOTDIR;
        return false;
    }
    struct romfs_cursor cursor = { 0 };
    for (struct romfs_entry child; added && romfs_next(&folder->entry, &cursor, &child);)
        added = add(list, child.name, child.is_folder, child.size);
    return added;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const dirent_t *)a)->name, ((const dirent_t *)b)->name);
}

int listing_open(const struct place *folder)
{
    entries list = { 0 };
    int listing = add_all(&list, folder) ? memfd_create("listing", MFD_CLOEXEC) : -1;
    if (listing >= 0) {
        struct header header = { .magic = MAGIC };
        strcpy(header.name, folder->name);
        if (list.count)
            qsort(list.items, list.count, sizeof *list.items, by_name);
        size_t size = list.count * sizeof *list.items;
        if (write(listing, &header, sizeof header) != (ssize_t)sizeof header ||
            (size && pwrite(listing, list.items, size, sizeof header) != (ssize_t)size)) {
            close(listing);
            listing = -1;
        }
    }
    free(list.items);
    return listing;
}

bool listing_name(int listing, char name[PATH_MAX])
{
    struct header header;
    int error = errno;
    bool whole = pread(listing, &header, sizeof header, 0) == (ssize_t)sizeof header;
    errno = error;
    if (!whole || memcmp(header.magic, MAGIC, sizeof MAGIC) != 0)
        return false;
    snprintf(name, PATH_MAX, "%.*s", PATH_MAX - 1, header.name);
    return true;
}

bool listing_read(int listing, dirent_t *entry)
{
    return read(listing, entry, sizeof *entry) == (ssize_t)sizeof *entry;
}

long listing_tell(int listing)
{
    return (lseek(listing, 0, SEEK_CUR) - (off_t)sizeof(struct header)) / (off_t)sizeof(dirent_t);
}

int listing_seek(int listing, long position)
{
    off_t offset = (off_t)sizeof(struct header) + position * (off_t)sizeof(dirent_t);
    return lseek(listing, offset, SEEK_SET) < 0 ? -1 : 0;
}
