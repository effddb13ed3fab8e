/*
 * An option is a row of a table: its name, its help, and how its text becomes a field of a struct.
 * The command line, the scenario file and the environment all read the same rows.
 *
 *     { "output", "FILE", "where it goes", OPTION_PATH(struct request, output), .letter = 'o' },
 *     { .help = "Palettes" },
 *     { "colors", "N", "at most N entries", OPTION_NUMBER(struct request, colors), 1, 256 },
 *     { 0 },
 */
#ifndef SUPPORT_OPTION_H
#define SUPPORT_OPTION_H

#include "support/array.h"
#include "support/failure.h"

#include <stddef.h>

struct option_row;

/* The message of a failure follows the option's name: `takes a path, not ""`. */
typedef bool option_reader(const struct option_row *row, const char *text, void *field,
                           struct failure *failure);

/* A row with no name is a heading, and one with no help either ends the table. */
struct option_row {
    const char *name;  /* without its dashes */
    const char *value; /* as the help shows it, such as "DIR" or "early|late"; NULL for a flag */
    const char *help;  /* a newline continues it */
    option_reader *read;
    size_t field; /* an offset; at 0, a reader of your own gets the whole struct */
    double low, high;
    const char *alias;   /* another name */
    const char *implied; /* makes the value optional, as in --dither[=N], and stands in for it */
    uint32_t tags;       /* for the table's owner */
    char letter;         /* a short form */
};

typedef ARRAY(const char *) option_list; /* release it with free(list.items) */

/* Each kind fills in `read` and `field`, and compiles only for a member of the right type. */
#define OPTION_FLAG(type, member) OPTION_OF(option_flag, bool, type, member)
#define OPTION_TEXT(type, member) OPTION_OF(option_text, const char *, type, member)
#define OPTION_PATH(type, member) OPTION_OF(option_path, const char *, type, member) /* not "" */
#define OPTION_LIST(type, member) OPTION_OF(option_append, option_list, type, member)
#define OPTION_BYTES(type, member) OPTION_OF(option_bytes, uint32_t, type, member) /* 512K */

/* From `low` to `high`. */
#define OPTION_NUMBER(type, member) OPTION_OF(option_number, uint32_t, type, member)
#define OPTION_REAL(type, member) OPTION_OF(option_real, float, type, member)

/* One of the words of `value`, in any letter case. The member, an enum, gets its place from 0. */
#define OPTION_CHOICE(type, member) OPTION_OF(option_choice, uint32_t, type, member)

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised */
#define OPTION_OF(reader, member_type, type, member) \
    .read = reader, .field = _Generic(((type *)0)->member, member_type : offsetof(type, member))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Text is not copied. A flag's is "true" on a command line, and may be yes, no, on, off, 1 or 0. */
option_reader option_flag, option_text, option_path, option_append, option_number, option_real,
    option_bytes, option_choice;

/* Reads the text into the row's member of `values`. */
bool option_set(const struct option_row *row, const char *text, void *values,
                struct failure *failure);

/* By name or alias. NULL if there is none. */
const struct option_row *option_find(const struct option_row *rows, const char *name);

/* For readers of your own. The first is always false: `takes WANTED, not "TEXT"`. */
bool option_refuse(const char *wanted, const char *text, struct failure *failure);

/* Two whole numbers from `low` to `high` round a separator, as in 256x128 or 320,240. */
bool option_pair(const char *text, char separator, uint32_t low, uint32_t high, uint32_t *first,
                 uint32_t *second);

#endif
