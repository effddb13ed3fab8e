#include "mounts.h"

#include "handles.h"
#include "kos/export.h"
#include "kos/init_flags.h"
#include "kos/report.h"
#include "support/path.h"

#include <kos/init.h>

#include <strings.h>

static const struct file_system root_system;

#define MOUNT(kind, place, flag)                                                    \
    {                                                                               \
        .system = &(kind), .name = (place), .init_flag = (flag), .flag_name = #flag \
    }

#define CARD_MOUNT 4

static struct mount root = MOUNT(root_system, "", 0);
static struct mount built_in[] = {
    MOUNT(romdisk_system, "/rd", INIT_FS_ROMDISK),
    MOUNT(disc_system, "/cd", INIT_CDROM),
    MOUNT(pc_system, "/pc", 0),
    MOUNT(ramdisk_system, "/ram", INIT_FS_RAMDISK),
    [CARD_MOUNT] = MOUNT(root_system, "/vmu", INIT_VMU),
    MOUNT(device_system, "/dev", INIT_FS_DEV),
};
static struct mount *added;
static char working_folder[PATH_MAX];

void mounts_start(const struct file_system *cards)
{
    built_in[CARD_MOUNT].system = cards;
}

static void release_mount(struct mount *mount)
{
    handles_release_mount(mount);
    if (mount->system->release)
        mount->system->release(mount);
}

void mounts_reset(void)
{
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        release_mount(&built_in[i]);
    while (added && mounts_remove(added->name, added->system))
        ;
    working_folder[0] = '\0';
}

bool mounts_add(const char *place, const struct file_system *system, void *state)
{
    char name[PATH_MAX] = "";
    errno = EINVAL;
    bool valid = path_follow(name, place) && *name && strlen(name) <= NAME_MAX;
    struct mount *mount = valid ? malloc(sizeof *mount) : NULL;
    if (!mount)
        return false;
    *mount = (struct mount){ .system = system, .state = state, .next = added };
    strcpy(mount->name, name);
    added = mount;
    return true;
}

bool mounts_remove(const char *place, const struct file_system *system)
{
    char name[PATH_MAX] = "";
    bool valid = path_follow(name, place);
    for (struct mount **link = &added, *mount; valid && (mount = *link); link = &mount->next) {
        if (mount->system == system && !strcasecmp(mount->name, name)) {
            *link = mount->next;
            release_mount(mount);
            free(mount);
            return true;
        }
    }
    errno = ENOENT;
    return false;
}

/* Each in turn, from NULL. */
static struct mount *next_mount(struct mount *mount)
{
    if ((uintptr_t)mount - (uintptr_t)built_in < sizeof built_in)
        return mount + 1 < built_in + COUNT_OF(built_in) ? mount + 1 : NULL;
    mount = mount ? mount->next : added;
    return mount ? mount : built_in;
}

static struct mount *mount_of(const char *name)
{
    struct mount *best = &root;
    for (struct mount *mount = NULL; (mount = next_mount(mount));) {
        size_t length = strlen(mount->name);
        if (length > strlen(best->name) && !strncasecmp(mount->name, name, length) &&
            (!name[length] || name[length] == '/'))
            best = mount;
    }
    return best;
}

static int root_stat(const struct place *place, struct stat *status)
{
    return *place->name ? fail_with(ENOENT) : file_status(status, FOLDER_SIZE, true);
}

static int root_open(const struct place *place, struct handle *handle __unused)
{
    return fail_with(*place->name ? ENOENT : EISDIR);
}

static bool root_list(const struct place *place, listing *entries)
{
    bool listed = !*place->name;
    errno = ENOENT;
    for (struct mount *mount = NULL; listed && (mount = next_mount(mount));)
        if (mount_of(mount->name) == mount && init_flags_have(mount->init_flag))
            listed = listing_add(entries, mount->name + 1, FOLDER_SIZE);
    return listed;
}

static const struct file_system root_system = {
    .stat = root_stat,
    .open = root_open,
    .list = root_list,
};

/* ".." is resolved first, among the console's names, so that it cannot reach the host's. */
static void find_on_console(const char *start, const char *path, struct place *place)
{
    strcpy(place->name, start);
    if (!*path || !path_follow(place->name, path))
        strcpy(place->name, "/?");
    place->mount = mount_of(place->name);
    place->path = place->name + strlen(place->mount->name);
}

static bool host_has(const char *path)
{
    struct stat status;
    int error = errno;
    bool exists = LIBC64(lstat)(path, &status) == 0;
    errno = error;
    return exists;
}

static bool host_has_first_name(const char *path)
{
    char first[NAME_MAX + 2];
    size_t start = strspn(path, "/.");
    snprintf(first, sizeof first, "%.*s", (int)(start + strcspn(path + start, "/")), path);
    return host_has(first);
}

static bool is_on_console(const struct place *place)
{
    struct stat status;
    if (place->mount == &root || place->mount->system == &device_system)
        return place->mount->system->stat(place, &status) == 0;
    return true;
}

bool mounts_keep_host_files(enum path_user user)
{
    return user == PATH_OF_PVRSIM || native_program_is_test();
}

bool mounts_work_on_host(enum path_user user)
{
    return user == PATH_OF_PVRSIM || (mounts_keep_host_files(user) && !*working_folder);
}

static bool is_host_path(enum path_user user, const char *path, const struct place *place)
{
    if (*path != '/' && !mounts_work_on_host(user)) {
        if (place->mount == &root && *place->name && !mounts_keep_host_files(user) &&
            host_has(path))
            report_host_path("\"%s\" is on this host, but to a console it means %s, which is not "
                             "there",
                             path, place->name);
        return false;
    }
    if (*path != '/')
        return place->mount == &root || host_has_first_name(path);
    if (mounts_keep_host_files(user))
        return place->mount->system == &device_system || !is_on_console(place);

    /* "/sd/save" must not make a folder in the host's root. */
    if (is_on_console(place) || !host_has_first_name(place->name) || mount_of(path) != place->mount)
        return false;
    report_host_path("%s is a path of this host's, which a console does not have", path);
    return true;
}

/* Code that the compiler adds writes these. */
static bool is_coverage_file(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && (!strcmp(ending, ".gcda") || !strcmp(ending, ".profraw"));
}

bool mounts_find(enum path_user user, int folder, const char *path, struct place *place)
{
    if (!path || is_coverage_file(path))
        return false;
    if (*path != '/' && folder != AT_FDCWD) {
        const struct handle *handle = handle_of(folder);
        if (!handle || !handle->name)
            return false;
        find_on_console(handle->name, path, place);
    } else {
        find_on_console(mounts_work_on_host(user) ? "" : working_folder, path, place);
        if (is_host_path(user, path, place))
            return false;
    }
    if (!init_flags_need(place->mount->init_flag, place->mount->flag_name, place->mount->name)) {
        place->mount = &root;
        place->path = place->name;
    }
    return true;
}

const char *mounts_working_folder(void)
{
    return *working_folder ? working_folder : "/";
}

/* KOS does not look to see that the folder is there. */
int mounts_change_folder(enum path_user user, int folder, const char *path)
{
    struct place place;
    if (!path)
        return fail_with(EINVAL);
    if (!mounts_find(user, folder, path, &place) && mounts_keep_host_files(user)) {
        if ((folder == AT_FDCWD ? LIBC(chdir)(path) : LIBC(fchdir)(folder)) != 0)
            return -1;
        place.name[0] = '\0';
    } else if (folder != AT_FDCWD && !(handle_of(folder) && handle_of(folder)->name)) {
        return fail_with(EBADF);
    }
    strcpy(working_folder, place.name);
    return 0;
}
