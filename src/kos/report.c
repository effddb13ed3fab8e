#include "kos/report.h"

#include <stdarg.h>
#include <stdio.h>

void report_bad_call(const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    REPORT(EVENT_BAD_CALL, .text = text);
}
