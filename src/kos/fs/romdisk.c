/*
 * Read-only disks: /rd, /cd and images that the program mounts. Each folder is read once, on first
 * use, into a sorted array of nodes.
 */
#include "kos/export.h"
#include "kos/init_flags.h"
#include "kos/memory/main_memory.h"
#include "kos/report.h"
#include "mounts.h"
#include "pc.h"
#include "romfs.h"
#include "support/table.h"

#include <kos/fs_romdisk.h>
#include <kos/init.h>

#include <dirent.h>
#include <strings.h>

/* genromfs aligns a file to this and no more, so a folder's files are given no more either. */
#define FILE_ALIGNMENT 16U

/* A program defines the first through KOS_INIT_ROMDISK, and the second through romdisk.o. */
#pragma weak __kos_romdisk
extern const uint8_t romdisk_data[] __attribute__((weak, visibility("default")));

struct romdisk_node {
    char *name;
    off_t size;
    bool is_link, is_read;
    struct romfs_entry entry; /* in an image */
    char *host_path;          /* in a folder */
    uint8_t *mapping;
    ARRAY(struct romdisk_node) children;
};

struct identity {
    uint64_t device, inode;
};

struct inode {
    struct identity key;
};

struct disk {
    struct romdisk_node root;
    bool is_disc, owns_image;
    TABLE(struct inode) linked; /* files with several names, of which one has been seen */
};

static void free_node(struct romdisk_node *node)
{
    for (size_t i = 0; i < node->children.count; i++)
        free_node(&node->children.items[i]);
    free(node->children.items);
    free(node->name);
    free(node->host_path);
    free(node->mapping);
}

static void disk_release(struct mount *mount)
{
    struct disk *disk = mount->state;
    if (!disk)
        return;
    if (disk->owns_image)
        main_memory_free((void *)disk->root.entry.image);
    free_node(&disk->root);
    TABLE_RELEASE(&disk->linked);
    free(disk);
    mount->state = NULL;
}

static bool add_child(struct romdisk_node *folder, const char *name, struct romdisk_node child)
{
    if ((child.name = strdup(name)) && ARRAY_PUSH(&folder->children, child))
        return true;
    free_node(&child);
    return false;
}

static bool read_from_image(struct romdisk_node *folder)
{
    struct romfs_cursor cursor = { 0 };
    for (struct romfs_entry entry; romfs_next(&folder->entry, &cursor, &entry);) {
        struct romdisk_node child = {
            .size = entry.type == ROMFS_FOLDER ? FOLDER_SIZE : (off_t)entry.size,
            .is_link = entry.type != ROMFS_FOLDER && entry.type != ROMFS_FILE,
            .entry = entry
        };
        if (!add_child(folder, entry.name, child))
            return false;
    }
    return true;
}

static bool is_second_name(struct disk *disk, const struct stat *status)
{
    const struct identity identity = { status->st_dev, status->st_ino };
    size_t before = disk->linked.count;
    return S_ISREG(status->st_mode) && status->st_nlink > 1 &&
           TABLE_ADD(&disk->linked, &identity) && disk->linked.count == before;
}

static bool read_folder(struct disk *disk, struct romdisk_node *folder);

/* A disc holds what a link leads to. A romdisk holds the link, and so is read whole, in order. */
static bool add_from_host(struct disk *disk, struct romdisk_node *folder, const char *name)
{
    struct romdisk_node child = { 0 };
    struct stat status;
    if (asprintf(&child.host_path, "%s/%s", folder->host_path, name) < 0)
        return false;
    if ((disk->is_disc ? LIBC64(stat) : LIBC64(lstat))(child.host_path, &status) != 0) {
        free_node(&child);
        return true;
    }
    child.size = S_ISDIR(status.st_mode) ? FOLDER_SIZE : status.st_size;
    child.is_link = !disk->is_disc && (S_ISLNK(status.st_mode) || is_second_name(disk, &status));
    if (!disk->is_disc && child.size == FOLDER_SIZE)
        read_folder(disk, &child);
    return add_child(folder, name, child);
}

static int is_not_dots(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int in_byte_order(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool read_from_host(struct disk *disk, struct romdisk_node *folder)
{
    struct dirent **entries = NULL;
    int count = LIBC64(scandir)(folder->host_path, &entries, is_not_dots, in_byte_order);
    bool read = count >= 0;
    for (int i = 0; i < count; i++) {
        read = read && add_from_host(disk, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return read;
}

static int compare_nodes(const void *left, const void *right)
{
    const struct romdisk_node *a = left, *b = right;
    int order = strcasecmp(a->name, b->name);
    return order ? order : strcmp(a->name, b->name);
}

static bool read_folder(struct disk *disk, struct romdisk_node *folder)
{
    if (folder->is_read)
        return true;
    folder->is_read = true;
    bool read = folder->host_path ? read_from_host(disk, folder) : read_from_image(folder);
    if (folder->children.count)
        qsort(folder->children.items, folder->children.count, sizeof *folder, compare_nodes);
    return read;
}

static int compare_without_case(const void *left, const void *right)
{
    return strcasecmp(((const struct romdisk_node *)left)->name,
                      ((const struct romdisk_node *)right)->name);
}

/* A name as it is spelled comes before one that differs in case. */
static struct romdisk_node *find_child(const struct romdisk_node *folder, char *name)
{
    const struct romdisk_node wanted = { .name = name };
    struct romdisk_node *first = folder->children.items;
    size_t count = folder->children.count;
    if (!count)
        return NULL;
    struct romdisk_node *child = bsearch(&wanted, first, count, sizeof wanted, compare_nodes);
    if (child)
        return child;
    child = bsearch(&wanted, first, count, sizeof wanted, compare_without_case);
    while (child && child > first && !compare_without_case(child - 1, &wanted))
        child--;
    return child;
}

static struct disk *create_disk(const char *folder, const uint8_t *image)
{
    struct disk *disk = calloc(1, sizeof *disk);
    if (!disk)
        return NULL;
    disk->root.size = FOLDER_SIZE;
    if (folder ? (disk->root.host_path = LIBC(canonicalize_file_name)(folder)) != NULL
               : romfs_root(image, &disk->root.entry))
        return disk;
    free(disk);
    return NULL;
}

static struct disk *disk_of(const struct place *place)
{
    struct mount *mount = place->mount;
    if (mount->state)
        return mount->state;
    NATIVE_CALL();
    bool is_disc = mount->system == &disc_system;
    const char *folder = is_disc ? native_options()->cd : native_options()->romdisk;
    const uint8_t *image = &__kos_romdisk && __kos_romdisk ? __kos_romdisk : romdisk_data;
    if (!folder && (is_disc || !image)) {
        pc_explain_missing(place, is_disc ? "cd" : "romdisk");
        return NULL;
    }
    struct disk *disk = mount->state = create_disk(folder, image);
    if (disk)
        disk->is_disc = is_disc;
    return disk;
}

/* In the mirror of `pvrsim make`, a file that the build did not read is a link to its original. */
static bool is_lent(const char *path)
{
    static const char mirror[] = "/.copy/";
    char target[PATH_MAX];
    const char *inside = strstr(path, mirror);
    return inside && LIBC(realpath)(path, target) && !strcmp(inside + strlen(mirror) - 1, target);
}

static struct romdisk_node *find_node(const struct place *place)
{
    struct disk *disk = disk_of(place);
    struct romdisk_node *node = disk ? &disk->root : NULL;
    char names[PATH_MAX], *rest = strcpy(names, place->path);
    for (char *name; node && (name = strtok_r(rest, "/", &rest));) {
        node = node->size == FOLDER_SIZE && read_folder(disk, node) ? find_child(node, name) : NULL;
        if (node && node->is_link) {
            report_host_path("%s is not there on a console, which cannot open the link \"%s\" in a "
                             "romdisk",
                             place->name, node->name);
            node = NULL;
        }
    }
    if (!node) {
        errno = ENOENT;
        return NULL;
    }
    return !disk->is_disc || is_lent(node->host_path) ||
                   pc_stays_within(place, node->host_path, disk->root.host_path)
               ? node
               : NULL;
}

static int disk_stat(const struct place *place, struct stat *status)
{
    const struct romdisk_node *node = find_node(place);
    return node ? file_status(status, node->size, false) : -1;
}

static int disk_open(const struct place *place, struct handle *handle)
{
    if (opens_to_write(handle->flags))
        return fail_with(place->mount->system == &disc_system ? EROFS : EPERM);
    struct romdisk_node *node = find_node(place);
    if (!node || node->size == FOLDER_SIZE)
        return node ? fail_with(ENOENT) : -1;
    handle->file = node;
    return node->host_path ? LIBC64(open)(node->host_path, O_RDONLY | O_CLOEXEC)
                           : memory_file_open(node->entry.data, node->entry.size, O_RDONLY);
}

static bool disk_list(const struct place *place, listing *entries)
{
    struct romdisk_node *node = find_node(place);
    if (node && node->size != FOLDER_SIZE)
        errno = ENOENT;
    bool listed = node && node->size == FOLDER_SIZE && read_folder(place->mount->state, node);
    for (size_t i = 0; listed && i < node->children.count; i++)
        listed = listing_add(entries, node->children.items[i].name, node->children.items[i].size);
    return listed;
}

static void *romdisk_map(struct handle *handle, int file)
{
    struct romdisk_node *node = handle->file;
    if (!node->host_path)
        return (void *)node->entry.data;
    if (!node->mapping) {
        size_t size = (size_t)node->size, padded = (size / 32 + 3) * 32;
        if (!(node->mapping = aligned_alloc(32, padded)))
            return NULL;
        memset(node->mapping, 0, padded);
        if (pread(file, node->mapping + FILE_ALIGNMENT, size, 0) < 0)
            return NULL;
    }
    return node->mapping + FILE_ALIGNMENT;
}

static int romdisk_unlink(const struct place *place __unused)
{
    return fail_with(EROFS);
}

const struct file_system romdisk_system = {
    .stat = disk_stat,
    .open = disk_open,
    .list = disk_list,
    .release = disk_release,
    .map = romdisk_map,
    .unlink = romdisk_unlink,
    .seeks_stop_at_end = true,
};

const struct file_system disc_system = {
    .stat = disk_stat,
    .open = disk_open,
    .list = disk_list,
    .release = disk_release,
    .seeks_stop_at_end = true,
};

int fs_romdisk_mount(const char *place, const uint8_t *image, bool owned)
{
    NATIVE_CALL();
    struct romfs_entry root;
    if (!init_flags_need(INIT_FS_ROMDISK, "INIT_FS_ROMDISK", "fs_romdisk_mount()"))
        return -1;
    if (!romfs_root(image, &root))
        return -2;
    struct disk *disk = create_disk(NULL, image);
    if (!disk || !mounts_add(place, &romdisk_system, disk)) {
        free(disk);
        return -3;
    }
    disk->owns_image = owned;
    return 0;
}

int fs_romdisk_unmount(const char *place)
{
    return mounts_remove(place, &romdisk_system) ? 0 : -1;
}
