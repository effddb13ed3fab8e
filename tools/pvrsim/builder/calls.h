/*
 * Runs a command so that each of its processes waits for an answer before any system call that
 * names a file. The kernel's seccomp notifications do that, and need no privilege or namespace.
 */
#ifndef BUILDER_CALLS_H
#define BUILDER_CALLS_H

#include "../compile/words.h"
#include "support/failure.h"

#include <limits.h>
#include <stdint.h>
#include <sys/types.h>

enum call_kind {
    CALL_LOOK,   /* access, readlink, chdir */
    CALL_STATUS, /* stat */
    CALL_READ,
    CALL_LIST,
    CALL_RUN,
    CALL_EXIT,
    /* These change something. */
    CALL_WRITE,
    CALL_ADJUST, /* the mode, owner or times */
    CALL_MAKE_FOLDER,
    CALL_MAKE_LINK, /* a symbolic one, or a pipe */
    CALL_REMOVE,
    CALL_RENAME,
    CALL_HARD_LINK,
};

struct call_path {
    char text[PATH_MAX]; /* "" for the descriptor's own file */
    int folder;          /* the caller's descriptor that it counts from, or AT_FDCWD */
    bool follows;        /* a link in its last part */
};

struct call {
    enum call_kind kind;
    pid_t thread;
    struct call_path paths[2]; /* the second is the new name */
    int flags;                 /* those of open or rename; for CALL_EXIT, the status */
    uint64_t result;           /* for CALL_STATUS, where the caller wants it; 0 if it is foreign */
    bool is_statx;
};

/* An answer is one of these, or else the errno that the call fails with. */
#define CALL_PROCEED (-1)
#define CALL_DONE 0

typedef int call_handler(void *context, const struct call *call);

/* As process_run. The handler gets one call at a time. */
bool calls_run(const struct words *command, call_handler *handler, void *context, int *status,
               struct failure *failure);

/* Answers a CALL_STATUS with the facts of `path`, but another time of change, in nanoseconds. */
int calls_answer_status(const struct call *call, const char *path, uint64_t time);

#endif
