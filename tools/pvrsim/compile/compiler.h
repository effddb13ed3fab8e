/* Turns a command line meant for KOS's compiler into one for the host's. */
#ifndef COMPILE_COMPILER_H
#define COMPILE_COMPILER_H

#include "support/failure.h"
#include "words.h"

enum compiler_language {
    COMPILER_C,
    COMPILER_CXX,
};

/* What a command line asks for. */
struct compiler_job {
    bool has_inputs, has_c, has_cxx;
    bool links, makes_object;
    bool lists_dependencies;
    bool address_sanitizer, other_shadow_sanitizer, no_store_checks;
    const char *output; /* NULL if not named */
};

/* The host compiler that the environment chooses, as a command line. */
const char *compiler_name(enum compiler_language language);

struct compiler_job compiler_read_job(const struct words *arguments);

/* Appends the whole command, with $PVRSIM_CFLAGS after `arguments`. */
bool compiler_command(enum compiler_language language, const struct words *arguments,
                      struct words *command, struct failure *failure);

#endif
