/* Captures of the test programs, made in the scratch folder. */
#ifndef TESTS_INSPECT_RECORDING_H
#define TESTS_INSPECT_RECORDING_H

#include "harness.h"
#include "shell.h"

/* Links the built tests/FOLDER/programs/NAME.c as ./NAME, and records its first frames as
 * NAME.pvrcap. */
static inline int record_program(const char *folder, const char *name, uint32_t frames)
{
    int status = shell("ln -s \"$BUILD/tests/%s/%s\" . || exit 2\n"
                       "pvrsim run --headless --frames %u --capture %s.pvrcap ./%s; test $? -le 1",
                       folder, name, frames, name, name);
    if (status != 0)
        print_error("%s", shell_output());
    return status;
}

#endif
