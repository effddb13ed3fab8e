/* /pc: a folder of the host's, as dcload serves it. */
#include "pc.h"

#include "kos/export.h"
#include "native/native.h"
#include "run/watch.h"
#include "support/path.h"
#include "support/text.h"

#include <dirent.h>

void pc_explain_missing(const struct place *place, const char *option)
{
    if (!place->mount->explained) {
        text_print(stderr, "pvrsim: ", place->name, " is not there: ");
        fprintf(stderr, "`pvrsim run --%s DIR` mounts a folder at %s\n", option,
                place->mount->name);
    }
    place->mount->explained = true;
    errno = ENOENT;
}

bool pc_stays_within(const struct place *place, const char *path, const char *root)
{
    char target[PATH_MAX];
    if (!LIBC(realpath)(path, target))
        return false;
    if (!root[1] || path_is_within(target, root))
        return true;
    text_print(stderr, "pvrsim: ", place->name, " is refused: a link leads it out of ");
    text_print(stderr, "", root, "\n");
    errno = EACCES;
    return false;
}

/* The last name need not exist. */
static bool pc_path(const struct place *place, char path[PATH_MAX])
{
    NATIVE_CALL();
    char root[PATH_MAX], names[PATH_MAX], *rest = strcpy(names, place->path);
    if (!native_options()->pc) {
        pc_explain_missing(place, "pc");
        return false;
    }
    if (!LIBC(realpath)(native_options()->pc, root))
        return false;
    strcpy(path, root);
    for (const char *name; (name = strtok_r(rest, "/", &rest));) {
        struct stat status;
        if (!path_follow(path, name) ||
            (LIBC64(lstat)(path, &status) == 0 && S_ISLNK(status.st_mode) &&
             !pc_stays_within(place, path, root)))
            return false;
    }
    return true;
}

static int pc_stat(const struct place *place, struct stat *status)
{
    char path[PATH_MAX];
    return pc_path(place, path) ? LIBC64(stat)(path, status) : -1;
}

/* Opening to write creates the file. */
static int pc_open(const struct place *place, struct handle *handle)
{
    char path[PATH_MAX];
    struct stat status;
    int flags = (handle->flags & ~O_META) | (opens_to_write(handle->flags) ? O_CREAT : 0);
    if (!pc_path(place, path))
        return -1;
    if (LIBC64(stat)(path, &status) == 0 && S_ISDIR(status.st_mode))
        return fail_with(EISDIR);
    if (opens_to_write(flags))
        watch_ignore(path);
    return LIBC64(open)(path, flags, 0666);
}

static bool pc_list(const struct place *place, listing *entries)
{
    char path[PATH_MAX];
    DIR *folder = pc_path(place, path) ? LIBC(opendir)(path) : NULL;
    bool listed = folder != NULL;
    for (const struct dirent *entry; listed && (entry = LIBC64(readdir)(folder));) {
        struct stat status;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            LIBC64(fstatat)(LIBC(dirfd)(folder), entry->d_name, &status, 0) == 0)
            listed = listing_add(entries, entry->d_name,
                                 S_ISDIR(status.st_mode) ? FOLDER_SIZE : status.st_size);
    }
    if (folder)
        LIBC(closedir)(folder);
    return listed;
}

/* The folder itself is the user's. */
static bool pc_path_to_change(const struct place *place, char path[PATH_MAX])
{
    errno = EBUSY;
    if (!*place->path || !pc_path(place, path))
        return false;
    watch_ignore(path);
    return true;
}

static int pc_unlink(const struct place *place)
{
    char path[PATH_MAX];
    return pc_path_to_change(place, path) ? LIBC(unlink)(path) : -1;
}

const struct file_system pc_system = {
    .stat = pc_stat,
    .open = pc_open,
    .list = pc_list,
    .unlink = pc_unlink,
    .host_path = pc_path_to_change,
};
