/* The run options, which `run`, `replay` and `demo` share. */
#ifndef RUN_OPTIONS_H
#define RUN_OPTIONS_H

#include "support/array.h"

/* Strings point into argv. What was not given is NULL or 0. */
struct run_options {
    bool headless;
    uint32_t frames;
    bool timeout_given;
    double timeout; /* seconds; 0 for none */
    uint32_t threads;

    const char *screenshot, *capture, *report, *junit, *html;

    const char *golden;
    const char *out;    /* never NULL */
    ARRAY(uint32_t) at; /* ascending and distinct; empty for the last frame */
    bool update, targets;
    uint32_t tolerance;
    uint32_t vram_budget, vertex_budget;

    const char *romdisk, *cd, *pc;
    const char *input, *record_input;
    const char *cable, *render; /* in lower case */
    uint32_t heap_limit, fail_allocation;

    bool strict, no_check, trap;
    ARRAY(const char *) allow;

    ARRAY(char *) operands; /* what was not an option, followed by a NULL that is not counted */
};

/* An option of one command's own. */
struct run_extra_option {
    const char *name;
    const char **value; /* for one that takes an argument, */
    bool *given;        /* or for a flag */
};

struct run_command {
    const char *usage; /* what --help prints before the run options */
    const struct run_extra_option *extras;
    size_t extra_count;   /* at most 4 */
    bool program_follows; /* the first operand ends the options */
    bool replays;         /* options that only a live program can obey are refused */
};

#define RUN_CONTINUE (-1)

/*
 * Returns RUN_CONTINUE, or an exit status once it has printed the help or what is wrong. Free the
 * options either way.
 */
int run_options_parse(struct run_options *options, const struct run_command *command, int argc,
                      char **argv);
void run_options_free(struct run_options *options);

/* What --threads says, or else a count that suits this machine. */
uint32_t run_threads(const struct run_options *options);

/* For commands with options of their own. Both print what is wrong. */
bool run_read_number(const char *option, const char *text, uint32_t low, uint32_t high,
                     uint32_t *number);
int run_refuse_option(int getopt_code, char *const *argv);

#endif
