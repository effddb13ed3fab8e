/* Why a call failed, as a sentence for the user. */
#ifndef SUPPORT_FAILURE_H
#define SUPPORT_FAILURE_H

#include <stdbool.h>

struct failure {
    char message[1024];
};

void failure_format(struct failure *failure, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Sets the message and is false, for `return FAIL(failure, "%s: not a PNG", path);`. */
#define FAIL(failure, ...) (failure_format(failure, __VA_ARGS__), false)

#endif
