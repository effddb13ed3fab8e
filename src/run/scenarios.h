/* The scenario file of `pvrsim test`: a section for each run, whose keys are run options. */
#ifndef RUN_SCENARIOS_H
#define RUN_SCENARIOS_H

#include "run/options.h"

#define SCENARIOS_FILE "pvrsim.ini"
#define SCENARIOS_MAX_BYTES (16U << 20)
#define SCENARIOS_MAX_LINE 65000U

struct scenario {
    const char *name;
    uint32_t line;
    struct run_options options; /* settled, and headless */
    ARRAY(char *) words;        /* the program, its arguments and a NULL */
};

/* Zeroed, it is empty. */
struct scenarios {
    ARRAY(struct scenario) list;
    struct run_options reports; /* those named before the first section, which cover them all */
    ARRAY(char *) strings;
};

/*
 * `name` is for messages, which give the line at fault. Free the scenarios either way. After a
 * failure, only their names and the paths of their outputs can be relied on.
 */
bool scenarios_parse(struct scenarios *scenarios, const char *name, const void *bytes, size_t size,
                     struct failure *failure);
bool scenarios_load(struct scenarios *scenarios, const char *path, struct failure *failure);
void scenarios_free(struct scenarios *scenarios);

/* In any letter case. NULL if there is none. */
struct scenario *scenarios_find(const struct scenarios *scenarios, const char *name);

#endif
