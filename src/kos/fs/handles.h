/* The console's open files and folders, by descriptor. */
#ifndef KOS_FS_HANDLES_H
#define KOS_FS_HANDLES_H

#include "file_system.h"

#define HANDLE_LIMIT 4096

/* A file, or with O_DIR or O_DIRECTORY a folder. */
int handle_open(const struct place *place, int flags);

/* If it is open for reading, so that the checks know a texture file's bytes when they are drawn. */
void show_file_to_checks(const char *path, int file);

/* NULL for a descriptor that is the host's. */
struct handle *handle_of(int file);

/* The driver's `is_asset`. For HOST_LAYOUT_ANY_FILE, whether all that could be meant are. */
bool handle_is_asset(int file);

/* For a descriptor that is about to close. Fails if what was written to it cannot be kept. */
int handle_release(int file);

/* For a new descriptor of the same file. Returns `copy`. */
int handle_share(int file, int copy);

/* "." and ".." and then the rest in order of name; NULL after the last. */
dirent_t *handle_read_folder(int file);

/* The position that a seek may not pass, or -1 if there is none. */
off_t handle_seek_limit(int file);

/* Its files can still be read and closed, as plain descriptors. */
void handles_release_mount(const struct mount *mount);

/* Keeps what was written through a stream, as fclose() would. The host's exit() only flushes. */
void handles_close_streams(void);

#endif
