/* From an address in this process to the user's file and line, through libdw. */
#ifndef HOST_DEBUG_INFO_H
#define HOST_DEBUG_INFO_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

struct debug_place {
    char file[PATH_MAX];  /* absolute; "" if the code was built without -g */
    const char *function; /* lasts for the life of the process */
    uint32_t line;
};

/*
 * The innermost place at this instruction, inlined calls included, that the user wrote. False if it
 * is all pvrsim's, dctex's or the system's.
 */
bool debug_info_user_place(uintptr_t address, struct debug_place *place);

/* Whether the address is in the executable itself. Once it has run, it is safe in a handler. */
bool debug_info_in_executable(uintptr_t address);

#endif
