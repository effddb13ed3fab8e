#include "debug.h"

#include <kos/dbgio.h>
#include <kos/dbglog.h>

#include <stdarg.h>

int dbglog_level = DBG_INFO;

void log_reset(void)
{
    dbglog_level = DBG_INFO;
}

/* The console's output is not buffered, and a crash must not lose the lines before it. */
static int print_now(const char *format, va_list arguments)
{
    int length = vprintf(format, arguments);
    fflush(stdout);
    return length;
}

void dbglog_set_level(int level)
{
    dbglog_level = level;
}

void dbglog(int level, const char *format, ...)
{
    if (level > dbglog_level)
        return;
    va_list arguments;
    va_start(arguments, format);
    print_now(format, arguments);
    va_end(arguments);
}

int dbgio_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = print_now(format, arguments);
    va_end(arguments);
    return length;
}

int dbgio_write_str(const char *text)
{
    return dbgio_printf("%s", text);
}
