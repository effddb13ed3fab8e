/* The processes of a build, and the task that each works for. */
#ifndef BUILDER_ACTORS_H
#define BUILDER_ACTORS_H

#include "calls.h"
#include "tasks.h"

/* Set by data/Makefile.first for each recipe: make's level, a colon, and the target. */
#define ACTORS_TARGET_VARIABLE "PVRSIM_TARGET"

struct actor {
    pid_t key;
    bool is_known;
    pid_t leader; /* another thread's id, if this is not the first of its process */
    char name[16];
    struct task *task; /* NULL before the first make */
    bool is_make;
    bool is_tool; /* one of pvrsim's compilers and tools, or a process that they started */

    bool is_new_program;  /* has called exec since it was last looked at */
    struct node *program; /* what that call named */
    bool is_makes_child;  /* that is yet to run a program */
    bool is_recipe_line;
};

struct actor_recipe {
    uint64_t key;
    struct task *task;
};

/* Zero all but the tasks. */
struct actors {
    struct tasks *tasks;
    TABLE(struct actor) all;
    TABLE(struct actor_recipe) recipes;
};

/* Who makes a call. The pointer lasts until the next. */
struct actor *actors_find(struct actors *actors, const struct call *call);

/* Says which task a make's children do when their ACTORS_TARGET_VARIABLE is `value`. */
void actors_expect(struct actors *actors, const struct task *make, const char *value,
                   struct task *recipe);

void actors_exit(struct actor *actor, int status);
void actors_free(struct actors *actors);

/* Where a descriptor or AT_FDCWD leads for a thread. NULL for a pipe and the like. */
struct node *actors_place(struct tree *tree, pid_t thread, int descriptor);

#endif
