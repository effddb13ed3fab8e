#include "kos/report.h"

#include <stdarg.h>
#include <stdio.h>

#define DEFINE_REPORT(name, kind)                        \
    void name(const char *format, ...)                   \
    {                                                    \
        NATIVE_CALL();                                   \
        char text[512];                                  \
        va_list arguments;                               \
        va_start(arguments, format);                     \
        vsnprintf(text, sizeof text, format, arguments); \
        va_end(arguments);                               \
        SEND_EVENT(kind, .text = text);                  \
    }

DEFINE_REPORT(report_bad_call, EVENT_BAD_CALL)
DEFINE_REPORT(report_host_path, EVENT_HOST_PATH)
DEFINE_REPORT(report_console_differs, EVENT_CONSOLE_DIFFERS)
