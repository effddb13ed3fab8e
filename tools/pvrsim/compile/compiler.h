/* Turns a command line meant for KOS's compiler into one for the host's. */
#ifndef COMPILE_COMPILER_H
#define COMPILE_COMPILER_H

#include "support/failure.h"
#include "words.h"

enum compiler_language {
    COMPILER_C,
    COMPILER_CXX,
};

/* Set by `pvrsim make`: the folder under which it keeps copies of absolute paths. */
#define COMPILER_COPY_VARIABLE "PVRSIM_COPY_ROOT"

/* The host compiler that the environment chooses, as a command line. */
const char *compiler_name(enum compiler_language language);

struct compilation {
    struct words command;
    size_t program_words; /* that start it and name the compiler, as in "ccache gcc" */
    bool cxx, clang;
};

/* The whole command, with $PVRSIM_CFLAGS after `arguments`. Free it even after a failure. */
bool compiler_command(enum compiler_language language, const struct words *arguments,
                      struct compilation *compilation, struct failure *failure);

#endif
