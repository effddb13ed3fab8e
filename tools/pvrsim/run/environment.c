#include "environment.h"

#include "capture/link.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

/* What was not asked for is removed, so that only the command line decides a run's result. */
static bool set_text(const char *name, const char *value, struct failure *failure)
{
    return (value ? setenv(name, value, 1) : unsetenv(name)) == 0 ||
           FAIL(failure, "cannot set %s: %s", name, strerror(errno));
}

static bool set_number(const char *name, uint32_t value, struct failure *failure)
{
    char text[16];
    snprintf(text, sizeof text, "%u", value);
    return set_text(name, value ? text : NULL, failure);
}

/* Absolute, because the program or a script around it may change folder. */
static bool set_folder(const char *name, const char *option, const char *path,
                       struct failure *failure)
{
    char absolute[PATH_MAX];
    struct stat status;
    if (path && (!realpath(path, absolute) || stat(absolute, &status) != 0))
        return FAIL(failure, "%s %s: %s", option, path, strerror(errno));
    if (path && !S_ISDIR(status.st_mode))
        return FAIL(failure, "%s takes a folder, and %s is a file", option, path);
    return set_text(name, path ? absolute : NULL, failure);
}

static bool set_allowed(const struct run_options *options, struct failure *failure)
{
    size_t size = 1;
    for (size_t i = 0; i < options->allow.count; i++)
        size += strlen(options->allow.items[i]) + 1;
    char *lines = calloc(size, 1), *end = lines;
    if (!lines)
        return FAIL(failure, "%s", strerror(ENOMEM));
    for (size_t i = 0; i < options->allow.count; i++)
        end = stpcpy(stpcpy(end, i ? "\n" : ""), options->allow.items[i]);
    bool set = set_text(LINK_ENV_ALLOW, *lines ? lines : NULL, failure);
    free(lines);
    return set;
}

bool environment_set(const struct run_options *options, const char *link_address,
                     struct failure *failure)
{
    return set_text(LINK_ENV_SOCKET, link_address, failure) &&
           set_text(LINK_ENV_RENDER, options->render, failure) &&
           set_text(LINK_ENV_CABLE, options->cable, failure) &&
           set_number(LINK_ENV_FRAMES, options->frames, failure) &&
           set_number(LINK_ENV_NO_CHECK, options->no_check, failure) &&
           set_number(LINK_ENV_STRICT, options->strict, failure) &&
           set_number(LINK_ENV_TRAP, options->trap, failure) &&
           set_number(LINK_ENV_HEAP_LIMIT, options->heap_limit, failure) &&
           set_number(LINK_ENV_FAIL_ALLOCATION, options->fail_allocation, failure) &&
           (!options->threads || set_number(LINK_ENV_THREADS, options->threads, failure)) &&
           set_folder(LINK_ENV_ROMDISK, "--romdisk", options->romdisk, failure) &&
           set_folder(LINK_ENV_CD, "--cd", options->cd, failure) &&
           set_folder(LINK_ENV_PC, "--pc", options->pc, failure) && set_allowed(options, failure);
}
