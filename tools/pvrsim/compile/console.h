/* The user's KallistiOS and kos-ports, for the console. They are only read, and may be absent. */
#ifndef COMPILE_CONSOLE_H
#define COMPILE_CONSOLE_H

#include "support/failure.h"
#include "words.h"

#include <limits.h>

/* In a build, KOS_BASE and KOS_PORTS are pvrsim's, and these keep the user's values. */
#define CONSOLE_KOS_VARIABLE "PVRSIM_USER_KOS"
#define CONSOLE_PORTS_VARIABLE "PVRSIM_USER_PORTS"

struct console {
    char kos[PATH_MAX], ports[PATH_MAX];
};

bool console_find(struct console *console, struct failure *failure);

/* Whether #include <header> finds one of KOS's own there. */
bool console_has_header(const struct console *console, const char *header);

/* The text of all KOS's headers, which the caller frees. It is empty if there is no KOS. */
char *console_read_headers(const struct console *console);

/* The same for any folder. */
char *console_read_headers_in(const char *folder);

/* Whether the text has the name, with no letter, digit or underscore on either side. */
bool console_mentions(const char *text, const char *name);

/* The folder of the port that gives a header such as "plx/font.h", or NULL. The caller frees it. */
char *console_port_of_header(const struct console *console, const char *header);

/* The same for the library that -lNAME asks for. */
char *console_port_of_library(const struct console *console, const char *name);

#endif
