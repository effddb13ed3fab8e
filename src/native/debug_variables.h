/* The running program's variables, where its debug information says that they are. */
#ifndef NATIVE_DEBUG_VARIABLES_H
#define NATIVE_DEBUG_VARIABLES_H

#include "native/debug_type.h"
#include "support/array.h"

struct debug_variable {
    const char *name;
    struct debug_type type;
    size_t size;
    uintptr_t address; /* 0 if it is not in memory */
    uintptr_t value;   /* only if it is not */
    uint32_t function; /* the same for those of one call; 0 for a global or a static */
    bool is_parameter;
};

typedef ARRAY(struct debug_variable) debug_variables;

/*
 * Those that are in scope and already declared, innermost first, in the frame that the running call
 * returns to and those outside it. False if that frame has no debug information.
 */
bool debug_variables_on_stack(uintptr_t return_address, debug_variables *variables);

/* The executable's globals and statics, in order of address. */
const debug_variables *debug_variables_global(void);

/* Or NULL. */
const struct debug_variable *debug_global_at(uintptr_t address);

/* Copies the program's memory. False, with no crash, if it is not there. */
bool debug_read(uintptr_t address, void *bytes, size_t size);

#endif
