#include "commands.h"

#include "support/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int command_error(const char *format, ...)
{
    char *message;
    va_list arguments;
    va_start(arguments, format);
    bool made = vasprintf(&message, format, arguments) >= 0;
    va_end(arguments);
    text_print(stderr, "pvrsim: ", made ? message : strerror(ENOMEM), "\n");
    if (made)
        free(message);
    return EXIT_USAGE;
}
