#include "native/host_branch.h"

#include "native/debug_info.h"
#include "support/file.h"

#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#define PROCESSOR_MACROS " __x86_64__ __x86_64 __amd64__ __amd64 "
#elif defined(__i386__)
#define PROCESSOR_MACROS " __i386__ __i386 i386 "
#else
#define PROCESSOR_MACROS " __aarch64__ "
#endif

#define SOURCE_LIMIT ((size_t)64 << 20)
#define SEPARATORS " \t\r\\#!&|()<>=/*"

struct conditions {
    char macros[4096]; /* that depend on the processor, each between spaces */
    uint32_t depth;
    uint32_t host_depth; /* of the outermost open #if that tests one of them, or 0 */
};

static bool tests_host(const struct conditions *conditions, char *expression)
{
    char spaced[128];
    for (const char *word; (word = strtok_r(NULL, SEPARATORS, &expression));) {
        snprintf(spaced, sizeof spaced, " %.100s ", word);
        if (strstr(conditions->macros, spaced))
            return true;
    }
    return false;
}

static void read_directive(struct conditions *conditions, char *line)
{
    const char *name = strtok_r(line, SEPARATORS, &line);
    if (!name)
        return;
    bool opens = !strncmp(name, "if", 2);
    conditions->depth += opens;
    if (opens || !strncmp(name, "elif", 4)) {
        if (!conditions->host_depth && tests_host(conditions, line))
            conditions->host_depth = conditions->depth;
    } else if (!strcmp(name, "endif")) {
        if (conditions->depth-- == conditions->host_depth)
            conditions->host_depth = 0;
    } else if (conditions->host_depth && !strcmp(name, "define")) {
        const char *macro = strtok_r(NULL, SEPARATORS, &line);
        size_t used = strlen(conditions->macros);
        snprintf(conditions->macros + used, sizeof conditions->macros - used, "%s ",
                 macro ? macro : "");
    }
}

static void keep_innermost(void *user, const struct debug_place *place)
{
    struct debug_place *innermost = user;
    if (!innermost->line)
        *innermost = *place;
}

bool host_branch_holds(uintptr_t address)
{
    struct debug_place place = { 0 };
    debug_info_user_places(address, keep_innermost, &place);
    uint8_t *text;
    size_t size;
    struct failure failure;
    if (!file_read(place.file, SOURCE_LIMIT, &text, &size, &failure))
        return false;

    struct conditions conditions = { .macros = PROCESSOR_MACROS };
    char *line = (char *)text, *end = line;
    for (uint32_t number = 1; number < place.line && (end = strchr(end, '\n')); number++) {
        const char *last = end - (end > line && end[-1] == '\r');
        if (last > line && last[-1] == '\\') {
            *end++ = ' ';
            continue;
        }
        *end++ = '\0';
        if (line[strspn(line, " \t")] == '#')
            read_directive(&conditions, line);
        line = end;
    }
    free(text);
    return conditions.host_depth != 0;
}
