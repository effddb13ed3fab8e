#include "paths.h"

#include "handles.h"
#include "kos/export.h"

#include <unistd.h>

int paths_open(enum path_user user, int folder, const char *path, int flags, mode_t mode)
{
    struct place place;
    if (mounts_find(user, folder, path, &place))
        return handle_open(&place, flags);
    int file = LIBC64(openat)(folder, path, flags, mode);
    if (user == PATH_OF_PROGRAM)
        show_file_to_checks(path, file);
    return file;
}

int paths_stat(enum path_user user, int folder, const char *path, struct stat *status, int flags)
{
    struct place place;
    bool of_descriptor = flags & AT_EMPTY_PATH && path && !*path;
    if (!of_descriptor && mounts_find(user, folder, path, &place))
        return place.mount->system->stat(&place, status);
    return LIBC64(fstatat)(folder, path, status, flags);
}

static const char *place_on_host(const struct place *place, char buffer[PATH_MAX])
{
    const struct file_system *system = place->mount->system;
    errno = *place->mount->name ? EINVAL : ENOENT;
    return system->host_path && system->host_path(place, buffer) ? buffer : NULL;
}

const char *paths_on_host(enum path_user user, int folder, const char *path, char buffer[PATH_MAX])
{
    struct place place;
    return mounts_find(user, folder, path, &place) ? place_on_host(&place, buffer) : path;
}

int paths_unlink(enum path_user user, int folder, const char *path, int flags)
{
    struct place place;
    char buffer[PATH_MAX];
    if (!mounts_find(user, folder, path, &place))
        return LIBC(unlinkat)(folder, path, flags);
    if (!flags && place.mount->system->unlink)
        return place.mount->system->unlink(&place);
    return place_on_host(&place, buffer) ? LIBC(unlinkat)(folder, buffer, flags) : -1;
}

int paths_make_folder(enum path_user user, int folder, const char *path, mode_t mode)
{
    struct place place;
    struct stat status;
    char buffer[PATH_MAX];
    if (!mounts_find(user, folder, path, &place))
        return LIBC(mkdirat)(folder, path, mode);
    if (place.mount->system->stat(&place, &status) == 0)
        return fail_with(EEXIST);
    return place_on_host(&place, buffer) ? LIBC(mkdir)(buffer, mode) : -1;
}

int paths_rename(enum path_user user, int from_folder, const char *from, int to_folder,
                 const char *to, unsigned int flags)
{
    char source[PATH_MAX], target[PATH_MAX];
    from = paths_on_host(user, from_folder, from, source);
    to = from ? paths_on_host(user, to_folder, to, target) : NULL;
    return to ? LIBC(renameat2)(from_folder, from, to_folder, to, flags) : -1;
}
