#include "mounts.h"

#include "host/host.h"
#include "parts.h"
#include "support/array.h"
#include "support/path.h"

#include <kos/fs_romdisk.h>

#include <dirent.h>
#include <strings.h>

/* A program defines the first through KOS_INIT_ROMDISK, and the second through romdisk.o. */
extern const void *__kos_romdisk __attribute__((weak, visibility("default")));
extern const uint8_t romdisk_data[] __attribute__((weak, visibility("default")));

enum {
    MOUNT_RD,
    MOUNT_CD,
    MOUNT_PC,
    MOUNT_FIRST_FREE,
    MOUNT_COUNT = 16,
};

static struct mount {
    char name[NAME_MAX + 1]; /* "" in a free slot */
    const uint8_t *image;
    bool owned;
    bool explained;
} mounts[MOUNT_COUNT] = { { .name = "rd" }, { .name = "cd" }, { .name = "pc" } };

static char working_folder[PATH_MAX];

static void unmount(struct mount *mount)
{
    if (mount->owned)
        free((void *)mount->image);
    mount->image = NULL;
    mount->owned = mount->explained = false;
    if (mount >= mounts + MOUNT_FIRST_FREE)
        mount->name[0] = '\0';
}

void mounts_reset(void)
{
    for (size_t i = 0; i < MOUNT_COUNT; i++)
        unmount(&mounts[i]);
    working_folder[0] = '\0';
}

const char *mounts_working_folder(void)
{
    return working_folder;
}

void mounts_set_working_folder(const char *name)
{
    snprintf(working_folder, sizeof working_folder, "%s", name);
}

/* The mount that the first name of a path names. */
static struct mount *mount_named(const char *path)
{
    while (*path == '/' || !strncmp(path, "./", 2))
        path++;
    size_t length = strcspn(path, "/");
    for (struct mount *mount = mounts; length && mount < mounts + MOUNT_COUNT; mount++)
        if (!strncasecmp(mount->name, path, length) && !mount->name[length])
            return mount;
    return NULL;
}

static const char *folder_of(const struct mount *mount)
{
    if (mount->image || mount >= mounts + MOUNT_FIRST_FREE)
        return NULL;
    HOST_CALL();
    const struct host_options *options = host_options();
    return (const char *[]){ options->romdisk, options->cd, options->pc }[mount - mounts];
}

static const uint8_t *image_of(const struct mount *mount)
{
    if (mount->image || mount != &mounts[MOUNT_RD])
        return mount->image;
    return &__kos_romdisk && __kos_romdisk ? __kos_romdisk : romdisk_data;
}

static bool is_mounted(const struct mount *mount)
{
    return folder_of(mount) || image_of(mount);
}

const char *mounts_name(size_t index)
{
    for (const struct mount *mount = mounts; mount < mounts + MOUNT_COUNT; mount++)
        if (is_mounted(mount) && index-- == 0)
            return mount->name;
    return NULL;
}

static enum place_kind missing(int error)
{
    errno = error;
    return PLACE_MISSING;
}

/* A name as it is spelled comes before one that differs in case. */
static bool enter_in_image(struct romfs_entry *entry, const char *name)
{
    const struct romfs_entry folder = *entry;
    struct romfs_cursor cursor = { 0 };
    bool found = false;
    for (struct romfs_entry child; romfs_next(&folder, &cursor, &child);) {
        if (!strcmp(child.name, name) || (!found && !strcasecmp(child.name, name))) {
            *entry = child;
            found = true;
        }
    }
    return found;
}

static enum place_kind find_in_image(const uint8_t *image, char *names, struct place *place)
{
    if (!romfs_root(image, &place->entry))
        return missing(EIO);
    for (const char *name; (name = strtok_r(names, "/", &names));) {
        if (!place->entry.is_folder)
            return missing(ENOTDIR);
        if (!enter_in_image(&place->entry, name))
            return missing(ENOENT);
    }
    return PLACE_IN_IMAGE;
}

/* Gives the last name of `path` the case that it has in its folder. */
static void match_case(char *path)
{
    char *slash = strrchr(path, '/'), wanted[NAME_MAX + 1];
    *slash = '\0';
    DIR *folder = LIBC(opendir)(*path ? path : "/");
    *slash = '/';
    if (!folder)
        return;
    snprintf(wanted, sizeof wanted, "%s", slash + 1);
    bool found = false;
    for (const struct dirent *entry; (entry = LIBC(readdir)(folder));) {
        if (!strcasecmp(entry->d_name, wanted) &&
            (!found || strcmp(entry->d_name, slash + 1) < 0)) {
            memcpy(slash + 1, entry->d_name, strlen(wanted));
            found = true;
        }
    }
    LIBC(closedir)(folder);
}

static enum place_kind find_on_host(const char *folder, char *names, struct place *place)
{
    char root[PATH_MAX], target[PATH_MAX], *path = place->host_path;
    if (!realpath(folder, root))
        return PLACE_MISSING;
    strcpy(path, root);
    for (const char *name; (name = strtok_r(names, "/", &names));) {
        struct stat status;
        if (!path_follow(path, name))
            return PLACE_MISSING;
        bool exists = LIBC(lstat)(path, &status) == 0;
        if (!exists && !place->writable) {
            match_case(path);
            exists = LIBC(lstat)(path, &status) == 0;
        }
        if (!exists || !S_ISLNK(status.st_mode))
            continue;
        if (!realpath(path, target))
            return PLACE_MISSING;
        if (root[1] && !path_is_within(target, root)) {
            fprintf(stderr, "pvrsim: %s is refused: the link %s leads out of %s\n", place->name,
                    path, root);
            return missing(EACCES);
        }
    }
    return PLACE_ON_HOST;
}

static enum place_kind find_in_mount(struct mount *mount, struct place *place)
{
    char names[PATH_MAX];
    strcpy(names, place->name + 1 + strlen(mount->name));
    place->writable = mount == &mounts[MOUNT_PC] && !mount->image;
    place->on_cd = mount == &mounts[MOUNT_CD] && !mount->image;
    place->on_romdisk = !place->writable && !place->on_cd;
    if (folder_of(mount))
        return find_on_host(folder_of(mount), names, place);
    if (image_of(mount))
        return find_in_image(image_of(mount), names, place);

    if (!mount->explained)
        fprintf(stderr, "pvrsim: %s is not there: `pvrsim run --%s DIR` mounts a folder at /%s\n",
                place->name, mount == &mounts[MOUNT_RD] ? "romdisk" : mount->name, mount->name);
    mount->explained = true;
    return missing(ENOENT);
}

/* A console starts in its root, so "rd/x" is /rd/x, but not at the cost of a host folder "pc". */
static bool is_foreign(const char *path)
{
    if (!path || !*path)
        return true;
    if (*path == '/')
        return !mount_named(path) && path[strspn(path, "/")];
    return !*working_folder && !(mount_named(path) && is_mounted(mount_named(path)));
}

static enum place_kind find(const char *path, struct place *place)
{
    place->writable = place->on_romdisk = place->on_cd = false;
    if (path && !strncmp(path, "/ram/", 5) && !mount_named(path)) {
        fprintf(stderr, "pvrsim: %s is not there: pvrsim has no ramdisk\n", path);
        return missing(ENOENT);
    }
    if (is_foreign(path))
        return PLACE_FOREIGN;
    strcpy(place->name, working_folder);
    if (!path_follow(place->name, path))
        return PLACE_MISSING;
    if (!*place->name)
        return PLACE_ROOT;

    /* ".." is resolved first, among the console's names, so that it cannot reach the host's. */
    struct mount *mount = mount_named(place->name);
    return mount ? find_in_mount(mount, place) : missing(ENOENT);
}

enum place_kind mounts_find(const char *path, struct place *place)
{
    return place->kind = find(path, place);
}

int fs_romdisk_mount(const char *place, const uint8_t *image, bool owned)
{
    struct romfs_entry root;
    if (!romfs_root(image, &root))
        return -2;
    place += strspn(place, "/");
    size_t length = strcspn(place, "/");
    if (!length || length > NAME_MAX || place[length + strspn(place + length, "/")])
        return -3;

    struct mount *mount = mount_named(place);
    for (size_t i = MOUNT_FIRST_FREE; !mount && i < MOUNT_COUNT; i++)
        mount = *mounts[i].name ? NULL : &mounts[i];
    if (!mount || mount->image)
        return -3;
    if (!*mount->name)
        snprintf(mount->name, sizeof mount->name, "%.*s", (int)length, place);
    mount->image = image;
    mount->owned = owned;
    return 0;
}

int fs_romdisk_unmount(const char *place)
{
    struct mount *mount = mount_named(place);
    if (!mount || !mount->image) {
        errno = ENOENT;
        return -1;
    }
    unmount(mount);
    return 0;
}
