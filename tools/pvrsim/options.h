/*
 * The command line. A command describes itself once, with tables of support/option.h, and that
 * gives its parser, its --help, its part of the man page and its shell completion.
 *
 *     struct request request = { .colors = 256 };
 *     struct operands operands;
 *     int status = options_parse(&syntax, &request, argc, argv, &operands);
 *     if (status != OPTIONS_PARSED)
 *         return status;
 */
#ifndef PVRSIM_OPTIONS_H
#define PVRSIM_OPTIONS_H

#include "support/option.h"

#define OPTIONS_MAX_TABLES 3U
#define OPTIONS_PARSED (-1)

struct options_table {
    const struct option_row *rows;
    size_t offset; /* in the request, of the struct that the rows fill */

    const char *home;    /* another command, under which the man page describes these rows */
    uint32_t without;    /* rows with one of these tags are left out, */
    const char *why_not; /* and this follows the name of one that is given */
};

struct syntax {
    const char *usage; /* one form a line, without "pvrsim ": "diff A B [OPTIONS]" */
    const char *about; /* before the options; wrapped by hand, with no final newline */
    struct options_table tables[OPTIONS_MAX_TABLES];
    const char *notes;    /* after them; may be NULL */
    bool program_follows; /* the first operand ends the options */
};

/* What was not an option. It is the end of argv, so a NULL follows. */
struct operands {
    char **items;
    size_t count;
};

/*
 * Returns OPTIONS_PARSED, or an exit status once it has printed the help or the first thing that is
 * wrong. Even then it has taken every option that it could.
 */
int options_parse(const struct syntax *syntax, void *request, int argc, char **argv,
                  struct operands *operands);

/*
 * For a command that hands its arguments to another program, and whose rows need only a name and
 * help. If `word` is -h or --help, or the --help=man or --help=completion that packaging/ uses,
 * prints that and is true.
 */
bool options_help(const struct syntax *syntax, const char *word);

#endif
