/* What a failed build was missing, and the one message that says what to do about it. */
#ifndef COMPILE_LACKS_H
#define COMPILE_LACKS_H

#include "words.h"

#include <stdio.h>

/* Set by `pvrsim make`: the file in which compilers leave their lacks for it to report. */
#define LACKS_VARIABLE "PVRSIM_LACKS"

/* A lack is a word: one of these letters, and then a name. */
enum lack_kind {
    LACK_HEADER = 'h',
    LACK_UNDECLARED = 'd',
    LACK_UNDEFINED = 's',
    LACK_LIBRARY = 'l',      /* without its "lib" */
    LACK_CONSOLE_CODE = 'o', /* an object or archive that holds SH-4 code */
    LACK_CONVERTER = 't',    /* data/tools/asset-tool adds these */
    LACK_C23 = 'c',          /* what the compiler did not understand */
};

/* False if it is there already. */
bool lacks_add(struct words *lacks, enum lack_kind kind, const char *name);

/* Appends to a file that other processes append to as well. */
void lacks_save(const struct words *lacks, const char *path);
void lacks_load(struct words *lacks, const char *path);

/*
 * Leaves out what is simply the program's mistake. False, having written nothing, if that is all of
 * it. The stream may be NULL.
 */
bool lacks_report(const struct words *lacks, FILE *stream);

#endif
