/* What the commands that take run options share. */
#ifndef PVRSIM_RUN_H
#define PVRSIM_RUN_H

#include "../options.h"
#include "review.h"

#define RUN_NOTES                                                                               \
    "Exit status, the first that applies: 2 bad usage, input or output; 3 a program crashed,\n" \
    "hung or exited non-zero; 1 an error-level finding, a picture that differs, a budget\n"     \
    "exceeded or too few frames; 0 passed."

/* As options_parse(), for a request that starts with its run options. Free those either way. */
int run_parse(const struct syntax *syntax, struct run_options *options, int argc, char **argv,
              struct operands *operands);

/* For a run that cannot start: says why, also in the reports of the run before. EXIT_USAGE. */
int run_refuse(const struct run_options *options, char *const *words, const char *why);

/* Opens the review, runs its program and gives the verdict, unless a watched file changes first. */
int run_once(struct review *review);

/* `words` ends with NULL, and the first is looked up as a shell would. Returns the exit status. */
int run_program(const struct run_options *options, char *const *words);

#endif
