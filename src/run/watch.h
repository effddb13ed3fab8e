/*
 * For --watch: whether the program, its input script or a mounted file has changed. It compares
 * listings, which unlike the kernel's notices survive a build that replaces whole folders.
 */
#ifndef RUN_WATCH_H
#define RUN_WATCH_H

#include "run/options.h"

struct file_watch;

/* `words` is the program and its arguments. Sets a variable for watch_ignore(). */
struct file_watch *watch_create(const struct run_options *options, char *const *words,
                                struct failure *failure);
void watch_destroy(struct file_watch *watch); /* accepts NULL */

/* One more file, such as a program that a script started. */
void watch_add(struct file_watch *watch, const char *path);

/*
 * A file that has changed, once all has been still for a moment; or NULL. Cheap enough to call in a
 * loop. The path lasts until the next call.
 */
const char *watch_poll(struct file_watch *watch);

/* In the program, with the absolute path of a file that it will change: no cause to start again. */
void watch_ignore(const char *path);

#endif
