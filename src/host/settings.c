#include "host/settings.h"

#include "capture/link.h"

#include <sched.h>

#define MAX_THREADS 64U
#define MAX_DEFAULT_THREADS 8

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool read_number(const char *name, uint32_t least, uint32_t most, uint32_t *number,
                        struct failure *failure)
{
    const char *text = variable(name);
    if (!text)
        return true;
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    if (*end || value < least || value > most)
        return FAIL(failure, "%s is \"%s\", but must be a number from %u to %u", name, text, least,
                    most);
    *number = (uint32_t)value;
    return true;
}

static bool read_flag(const char *name, bool *flag, struct failure *failure)
{
    uint32_t number = 0;
    bool valid = read_number(name, 0, 1, &number, failure);
    *flag = number;
    return valid;
}

/* `words` is as the message shows them: "early|late". The first is the default. */
static bool read_choice(const char *name, const char *words, uint32_t *choice,
                        struct failure *failure)
{
    const char *text = variable(name);
    *choice = 0;
    if (!text)
        return true;
    for (const char *word = words; *word; ++*choice) {
        size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncasecmp(text, word, length) == 0)
            return true;
        word += length + (word[length] == '|');
    }
    return FAIL(failure, "%s is \"%s\", but must be one of %s", name, text, words);
}

static bool read_allowed(struct allow_list *allow, struct failure *failure)
{
    const char *text = variable(LINK_ENV_ALLOW);
    if (!text)
        return true;
    char *lines = strdup(text), *rest = NULL;
    if (!lines)
        return FAIL(failure, "out of memory");
    struct failure cause;
    bool valid = true;
    for (char *line = strtok_r(lines, "\r\n", &rest); line && valid;
         line = strtok_r(NULL, "\r\n", &rest))
        valid = allow_list_add(allow, line, &cause);
    free(lines);
    return valid || FAIL(failure, "%s: %s", LINK_ENV_ALLOW, cause.message);
}

static uint32_t default_threads(void)
{
    cpu_set_t processors;
    int count = sched_getaffinity(0, sizeof processors, &processors) ? MAX_DEFAULT_THREADS
                                                                     : CPU_COUNT(&processors);
    return (uint32_t)(count < MAX_DEFAULT_THREADS ? count : MAX_DEFAULT_THREADS);
}

bool settings_read(struct settings *settings, struct failure *failure)
{
    struct host_options *options = &settings->options;
    options->romdisk = variable(LINK_ENV_ROMDISK);
    options->cd = variable(LINK_ENV_CD);
    options->pc = variable(LINK_ENV_PC);
    settings->link = variable(LINK_ENV_SOCKET);
    settings->threads = default_threads();

    uint32_t render, cable;
    if (!read_choice(LINK_ENV_RENDER, "early|late", &render, failure) ||
        !read_choice(LINK_ENV_CABLE, "vga|rgb|composite", &cable, failure))
        return false;
    options->render_late = render;
    options->cable = cable;

    return read_flag(LINK_ENV_NO_CHECK, &settings->no_check, failure) &&
           read_flag(LINK_ENV_STRICT, &settings->strict, failure) &&
           read_flag(LINK_ENV_TRAP, &settings->trap, failure) &&
           read_number(LINK_ENV_THREADS, 1, MAX_THREADS, &settings->threads, failure) &&
           read_number(LINK_ENV_FRAMES, 0, UINT32_MAX, &settings->frames, failure) &&
           read_number(LINK_ENV_HEAP_LIMIT, 0, UINT32_MAX, &options->heap_limit, failure) &&
           read_number(LINK_ENV_FAIL_ALLOCATION, 0, UINT32_MAX, &options->fail_allocation,
                       failure) &&
           read_allowed(&settings->allow, failure);
}
