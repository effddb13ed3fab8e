/* The calls that take a path, as KOS's own and the C library's share them. */
#ifndef KOS_FS_PATHS_H
#define KOS_FS_PATHS_H

#include "mounts.h"

/* These do what openat, fstatat and unlinkat do, on the console or the host. */
int paths_open(enum path_user user, int folder, const char *path, int flags, mode_t mode);
int paths_stat(enum path_user user, int folder, const char *path, struct stat *status, int flags);
int paths_unlink(enum path_user user, int folder, const char *path, int flags);

int paths_make_folder(enum path_user user, int folder, const char *path, mode_t mode);
int paths_rename(enum path_user user, int from_folder, const char *from, int to_folder,
                 const char *to, unsigned int flags);

/*
 * For any other change, which only the host can make: the path to give it, with `folder` unchanged.
 * That is `path` or `buffer`; or NULL, with errno set, if the console would refuse.
 */
const char *paths_on_host(enum path_user user, int folder, const char *path, char buffer[PATH_MAX]);

#endif
