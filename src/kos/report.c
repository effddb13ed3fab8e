#include "kos/report.h"

#include <stdarg.h>
#include <stdio.h>

void report_unsupported(const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    REPORT(EVENT_UNSUPPORTED, .text = text);
}
