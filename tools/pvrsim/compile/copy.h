/*
 * The copy of a project that `pvrsim make` builds in. A Makefile writes where it likes, so only a
 * copy keeps host objects and the console's apart. The file at /a/b has its copy at ROOT/a/b, which
 * keeps ".." working. Paths here are absolute, in the form of support/path.h.
 */
#ifndef COMPILE_COPY_H
#define COMPILE_COPY_H

#include "support/failure.h"
#include "words.h"

#include <limits.h>

#define COPY_BUILD_FOLDER "build-pvrsim"

struct copy {
    char project[PATH_MAX];
    char *build, *root;
    struct words files;     /* the originals that have been brought up to date */
    struct words makefiles; /* those among them that look like one */
};

/* For the project in the working folder. Close it even if this fails. */
bool copy_open(struct copy *copy, struct failure *failure);
void copy_close(struct copy *copy);

/* Removes the copy, and all that was built in it. */
bool copy_clear(const struct copy *copy, struct failure *failure);

enum copy_extent {
    COPY_ALL,     /* everything under it but the console build's products */
    COPY_SOURCES, /* the source files and makefiles directly in it */
};

/* Brings the copy of a file or a folder up to date. Unchanged files are not touched. */
bool copy_update(struct copy *copy, const char *path, enum copy_extent extent,
                 struct failure *failure);

/* After the updates: removes the copies of files that have gone since the last build. */
bool copy_finish(struct copy *copy, struct failure *failure);

/* After the build: links each program and library, and as .tree the project's whole copy. */
bool copy_publish(const struct copy *copy, struct failure *failure);

/* A symbolic link, with any folders that lead to it. It replaces an older link. */
bool copy_link(const char *target, const char *link, struct failure *failure);

#endif
