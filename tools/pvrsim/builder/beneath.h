/*
 * Changes beneath one open folder. The kernel follows no link on the way and lets no ".." out, so
 * nothing that a recipe leaves there can turn a change aside. Paths are relative, and calls that
 * fail set errno.
 */
#ifndef BUILDER_BENEATH_H
#define BUILDER_BENEATH_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* As openat. */
int beneath_open(int folder, const char *path, int flags, mode_t mode);

/* With any folders that lead to it. */
bool beneath_make_folder(int folder, const char *path);

/* With any folders that lead to it. It replaces an older link, and nothing else. */
bool beneath_link(int folder, const char *path, const char *target);

/* A new file, in place of any other. */
bool beneath_write(int folder, const char *path, const void *bytes, size_t size);

/* A file, a link, or a folder and all that it holds. What is not there counts as removed. */
bool beneath_remove(int folder, const char *path);

/* Only if it is an empty folder. */
bool beneath_prune(int folder, const char *path);

#endif
