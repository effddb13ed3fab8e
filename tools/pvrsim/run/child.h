/* The program's process, and those that it starts. It shares our terminal and process group. */
#ifndef RUN_CHILD_H
#define RUN_CHILD_H

#include "capture/link.h"
#include "support/array.h"
#include "support/failure.h"

#include <sys/types.h>

typedef ARRAY(pid_t) pid_list;

/* Zeroed, it has not started. */
struct child {
    pid_t pid;
    bool ended;
    bool killed; /* by child_kill() */
    int status;  /* as waitpid() gives it */

    /* What we had before, such as the `tee` of a shell's `> >(tee log)`; not ours to end. */
    pid_list inherited;
};

/* `argv` ends with NULL. */
bool child_start(struct child *child, char *const *argv, const struct link *link,
                 struct failure *failure);

/* Never blocks. */
bool child_has_ended(struct child *child);

/* Ends it and all its descendants, even those that left its process group, and waits for them. */
void child_kill(struct child *child);

void child_free(struct child *child);

/* Whether a command is, by its name, a debugger. */
bool child_is_debugger(const char *command);

/* Whether somebody sits at that debugger, who sees a crash before the program is killed. */
bool child_is_interactive(char *const *argv);

/* Whether a debugger has attached itself to a process. */
bool child_is_traced(pid_t pid);

#endif
