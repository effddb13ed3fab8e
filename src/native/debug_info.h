/* From an address in this process to the user's file and line, through libdw. */
#ifndef NATIVE_DEBUG_INFO_H
#define NATIVE_DEBUG_INFO_H

#include <elfutils/libdw.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

#define DEBUG_MAX_INLINE_DEPTH 128U

struct debug_place {
    char file[PATH_MAX];  /* absolute; "" if the code was built without -g */
    const char *function; /* lasts for the life of the process */
    uint32_t line;
};

/* The function at an instruction, and then each function inlined into the one before. */
struct debug_chain {
    Dwarf_Die functions[DEBUG_MAX_INLINE_DEPTH];
    uint32_t lines[DEBUG_MAX_INLINE_DEPTH]; /* where each has got to */
    size_t count;
    uintptr_t bias; /* what was added to the file's addresses when it was loaded */
};

typedef void debug_place_visitor(void *user, const struct debug_place *place);

/*
 * Visits the places at this instruction that the user wrote, from the innermost inlined call
 * outwards. There is none if it is all pvrsim's, dctex's or the system's.
 */
void debug_info_user_places(uintptr_t address, debug_place_visitor *visit, void *user);

/* False if the instruction is not the user's, or was built without -g. */
bool debug_info_chain(uintptr_t address, struct debug_chain *chain);

/* Steps through the executable's compilation units, from NULL to NULL. */
Dwarf_Die *debug_info_next_unit(Dwarf_Die *unit, uintptr_t *bias);

/* Whether the address is among the executable's code and constants. */
bool debug_info_is_constant(uintptr_t address);

/* Whether the address is in the executable itself. Once it has run, it is safe in a handler. */
bool debug_info_in_executable(uintptr_t address);

#endif
