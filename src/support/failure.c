#include "support/failure.h"

#include <stdarg.h>
#include <stdio.h>

void failure_format(struct failure *failure, const char *format, ...)
{
    /* Through a copy, so that the old message may be one of the arguments. */
    struct failure formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    *failure = formatted;
}
