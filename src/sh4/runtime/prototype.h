/*
 * A C function's parameters and result, from the program's debug information: how the host passes
 * each, and where the SH-4 has it under KOS's -m4-single -ml.
 */
#ifndef SH4_RUNTIME_PROTOTYPE_H
#define SH4_RUNTIME_PROTOTYPE_H

#include <ffi.h>
#include <stdbool.h>
#include <stdint.h>

#define PROTOTYPE_MAX_VALUES 48U
#define PROTOTYPE_MAX_WORDS 256U /* of all the arguments together, and of the result */

enum value_home {
    VALUE_IN_R,
    VALUE_IN_FR,
    VALUE_ON_STACK,
    VALUE_AT_R2, /* a result, which goes where the caller says */
};

struct value {
    ffi_type *host;
    bool is_wider_here; /* a pointer or a long */
    bool is_signed;
    uint32_t words;
    enum value_home home;
    uint32_t first; /* register, or word of the stack */
};

struct prototype {
    ffi_cif host;
    ffi_type *host_types[PROTOTYPE_MAX_VALUES];
    struct value arguments[PROTOTYPE_MAX_VALUES], result;
    uint32_t count, stack_words;
    bool is_guess; /* the result may be in r0 or in fr0, and is a struct either_result */
};

/* x86-64 returns this in the registers that it has for a lone integer and a lone float. */
struct either_result {
    uintptr_t integer;
#ifdef __x86_64__
    float real;
#endif
};

/*
 * A function that nothing describes is taken to have integers, pointers and floats. A prototype
 * lasts for the life of the process. NULL if the function passes what cannot be carried across.
 */
const struct prototype *prototype_named(const char *name);
const struct prototype *prototype_at(uintptr_t address);

#endif
