/*
 * What each recipe read and wrote when it last ran, and so whether it must run again. No Makefile
 * has to declare any of it.
 *
 * A task is a recipe, or a run of make. The inputs of a make are those that can set a flag:
 * makefiles, and what $(shell) reads. They count for each of its recipes, and for the makes that
 * those run. A recipe that runs another make also depends on all that this does.
 */
#ifndef BUILDER_TASKS_H
#define BUILDER_TASKS_H

#include "mirror.h"

/* What a task relies on. Of the first three, a later one overrules an earlier. */
enum use {
    USE_PRESENCE,     /* the file is there, or is not */
    USE_CONTENT,      /* its version, and that its maker need not run again */
    USE_OUTPUT,       /* that what the task wrote is still there */
    USE_INTERMEDIATE, /* only its maker, because the build went on to remove it */
};

struct task_input {
    struct node *key;
    uint64_t version;
    enum use use;
};

typedef TABLE(struct task_input) task_inputs;

struct task {
    struct task *parent; /* during a build: a recipe's make, or the task that ran a make */
    struct task *make;   /* the nearest above it; NULL for the outermost make */
    struct node *target; /* NULL for a make */
    struct node *folder; /* where make worked */
    struct task *next;   /* with the same target, from another folder */
    uint64_t settings; /* a make's variables, environment and the names of its makefiles, hashed */
    bool has_failed;
    bool has_worked; /* it has made its target at some time, in this build folder */
    bool is_excused; /* it has never worked, so the user's own file stands in for its target */
    bool has_prerequisites;
    task_inputs inputs, listings;

    /* The rest holds for one build. */
    bool has_run, has_restarted;
    bool has_all_makefiles;
    struct task *latest; /* a make's recipe that last began, or ended a line */
    bool was_outdated;   /* it ran because of what make was told, not for the true times */
    bool is_current;     /* a make has run it, or found no need to */
    bool is_valid;
    uint64_t valid_at; /* when that was worked out */
    uint32_t number;   /* in the history file, from 1 */
};

/* Zero all but the mirror. */
struct tasks {
    struct mirror *mirror;
    ARRAY(struct task *) all;
    uint64_t makes; /* started in this build */
};

/* A blank task, which is a make if there is no target. */
struct task *tasks_add(struct tasks *tasks, struct node *target, struct node *folder);
void tasks_free(struct tasks *tasks);

/* The node's entry, which is blank if it is new. */
struct task_input *tasks_add_input(task_inputs *inputs, struct node *node);

struct task *tasks_begin_make(struct tasks *tasks, struct task *recipe, struct node *folder,
                              uint64_t settings);

/* Forgets its last run, and drops what that run made which this one must not find. */
struct task *tasks_begin_recipe(struct tasks *tasks, struct task *make, struct node *target);

/* The recipe that a make in this folder last ran for a target, or NULL. */
struct task *tasks_find_recipe(const struct node *target, const struct node *folder);

/* For the task, which may be NULL, and the recipes that it is part of. */
void tasks_note(struct tasks *tasks, struct task *task, struct node *node, enum use use);
void tasks_note_listing(struct tasks *tasks, struct task *task, struct node *folder);

/* For a file that make itself opens, and for one whose time it asks. */
void tasks_note_makefile(struct task *make, const struct node *node);
void tasks_note_question(struct task *make, struct node *node);

/* Whether it ran to its end, and nothing that it relies on has changed since. */
bool tasks_is_valid(struct tasks *tasks, struct task *task);

/* Of a recipe that failed: whether it would find everything as it did then. */
bool tasks_would_fail_again(struct tasks *tasks, const struct task *recipe);

/* Whether a file is a compiler's list of headers, by its name and by what it holds. */
bool tasks_is_header_list(const struct tasks *tasks, const struct node *node);

/* After mirror_refresh: drops products that would outlive their source, or hide an original. */
void tasks_refresh(struct tasks *tasks);

/* After mirror_settle: completes the tasks that ran. */
void tasks_settle(struct tasks *tasks);

#endif
