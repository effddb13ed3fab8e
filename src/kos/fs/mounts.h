/* The console's tree of names, and which paths are the host's instead. */
#ifndef KOS_FS_MOUNTS_H
#define KOS_FS_MOUNTS_H

#include "file_system.h"

/* Who gave a path. pvrsim and the libraries under it have the host's files. */
enum path_user {
    PATH_OF_PVRSIM,
    PATH_OF_PROGRAM,
};

/*
 * False if the path is the host's, to be passed on as it is. A relative one counts from the
 * descriptor `folder`, or from AT_FDCWD. The program is told of a path that only the host has.
 */
bool mounts_find(enum path_user user, int folder, const char *path, struct place *place);

/* A later mount hides an earlier one of the same name. */
bool mounts_add(const char *place, const struct file_system *system, void *state);

/* The latest mount of that name and kind. */
bool mounts_remove(const char *place, const struct file_system *system);

/* Absolute; "/" at first. */
const char *mounts_working_folder(void);
int mounts_change_folder(enum path_user user, int folder, const char *path);

/* True for pvrsim, and for a program that is a test. */
bool mounts_keep_host_files(enum path_user user);

/* Whether this user's relative paths now count from the host's working folder. */
bool mounts_work_on_host(enum path_user user);

/* Gives it what is under /vmu, before the program runs. */
void mounts_start(const struct file_system *cards);

void mounts_reset(void);

#endif
