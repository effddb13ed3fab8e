/*
 * Make decides what to build from the times of files, so that is how it is told what tasks.h knows.
 * Nothing changes on disk: make alone gets these answers.
 *
 *     outdated products and the console's objects  <  other originals  <  the stamp  <  the rest
 *
 * data/Makefile.first makes the stamp a prerequisite of every target. So a file from before it is
 * made again if make has a recipe for it, and is used as it is otherwise. That is how a console
 * build's leavings are told from sources and assets, whatever their names.
 */
#ifndef BUILDER_TIMES_H
#define BUILDER_TIMES_H

#include "tasks.h"

/* In nanoseconds since 1970, as all times here. */
#define TIMES_SECOND 1000000000U
#define TIMES_STAMP (3000ULL * TIMES_SECOND)

/* As an answer: say that there is no such file. */
#define TIMES_MISSING 0U

struct times {
    uint64_t first_build, this_build; /* when each began */
    bool trusts_originals;            /* all but code show their true times */
    uint64_t asked;                   /* how often, in this build */
};

uint64_t times_from(struct timespec time);

/* After mirror_refresh, with `this_build` set: carries on from the tasks of earlier builds. */
void times_resume(struct times *times, struct tasks *tasks);

/* What `make` is to take as the time of a node that exists, and whose true time is `time`. */
uint64_t times_show(struct times *times, struct tasks *tasks, const struct task *make,
                    struct node *node, uint64_t time);

#endif
