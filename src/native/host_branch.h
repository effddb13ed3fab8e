/*
 * The host's processor keeps its macros, which the C library's headers need and by which programs
 * tell a pointer's size. So a program may run lines that the console's compiler never sees.
 */
#ifndef NATIVE_HOST_BRANCH_H
#define NATIVE_HOST_BRANCH_H

#include <stdbool.h>
#include <stdint.h>

/*
 * Whether this instruction's line is under an #if that tests for the host's processor, directly or
 * through a macro that its file defines under one. False if the source cannot be read.
 */
bool host_branch_holds(uintptr_t address);

#endif
