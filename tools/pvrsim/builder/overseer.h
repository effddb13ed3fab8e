/*
 * Answers the system calls of a build. Before each goes on, what it names has been brought into the
 * mirror, allowed by the guard, and noted for its task.
 */
#ifndef BUILDER_OVERSEER_H
#define BUILDER_OVERSEER_H

#include "guard.h"
#include "times.h"

struct overseer {
    struct mirror mirror;
    struct tasks tasks;
    struct actors actors;
    struct guard guard;
    struct times times;
};

/* Goes along a path of pvrsim's own, as a call would. NULL, with errno set, if it cannot. */
struct node *overseer_reach(struct overseer *overseer, const char *absolute_path);

/* The context is a struct overseer. */
call_handler overseer_answer;

#endif
