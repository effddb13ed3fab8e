/* What the program takes some of its memory to be, as far as its variables show. */
#ifndef NATIVE_DEBUG_OBJECT_H
#define NATIVE_DEBUG_OBJECT_H

#include "native/debug_type.h"

struct debug_object {
    uintptr_t address;
    struct debug_type type;
    const char *name; /* of the variable, or of the one that leads to it */
    bool is_variable; /* and so is certain */
};

typedef bool debug_object_test(void *user, const struct debug_object *object);

/*
 * Whether the object that holds this range passes the test. It is a variable, or else what pointers
 * point to. A pointer may be stale or unset, so all that point there must agree, and one to plain
 * bytes overrules the rest. The search starts where the running call returns to.
 */
bool debug_object_passes(uintptr_t return_address, uintptr_t address, size_t size,
                         debug_object_test *test, void *user);

#endif
