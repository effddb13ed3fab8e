#include "includes.h"

#include "../paths.h"
#include "argument.h"
#include "sh4/lexer.h"
#include "support/file.h"
#include "support/table.h"

#include <sys/stat.h>

#define SOURCE_LIMIT ((size_t)1 << 30)

struct seen {
    struct {
        uint64_t device, inode;
    } key;
};

struct search {
    struct words folders, waiting;
    TABLE(struct seen) seen;
};

static void add_include(struct search *search, const char *beside, struct sh4_span name)
{
    if (*name.start == '/') {
        words_format(&search->waiting, "%.*s", SH4_SPAN(name));
        return;
    }
    if (beside)
        words_format(&search->waiting, "%.*s%.*s", (int)(basename(beside) - beside), beside,
                     SH4_SPAN(name));
    for (size_t i = 0; i < search->folders.count; i++)
        words_format(&search->waiting, "%s/%.*s", search->folders.items[i], SH4_SPAN(name));
}

static bool text_may_hold_assembly(struct search *search, const char *path, const char *text)
{
    struct sh4_lexer lexer = sh4_lexer_start(text);
    bool in_directive = false;
    for (struct sh4_token token; (token = sh4_lexer_next(&lexer)).kind != SH4_END;) {
        if (sh4_token_is_asm(token))
            return true;
        if (in_directive && sh4_span_is(token.text, "include include_next import")) {
            const char *name = sh4_lexer_next(&lexer).text.start;
            if (*name != '"' && *name != '<')
                return true; /* a macro, which could name anything */
            add_include(search, *name == '"' ? path : NULL,
                        (struct sh4_span){ name + 1, name + 1 + strcspn(name + 1, "\">\n") });
        }
        in_directive = *token.text.start == '#';
    }
    return false;
}

static bool file_may_hold_assembly(struct search *search, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    struct seen file = { { status.st_dev, status.st_ino } };
    if (TABLE_FIND(&search->seen, &file.key))
        return false;
    uint8_t *text;
    size_t size;
    struct failure failure;
    if (!TABLE_ADD(&search->seen, &file.key) ||
        !file_read(path, SOURCE_LIMIT, &text, &size, &failure))
        return true;
    bool may = text_may_hold_assembly(search, path, (const char *)text);
    free(text);
    return may;
}

static bool is_our_folder(const char *folder)
{
    char path[PATH_MAX];
    struct failure failure;
    return (paths_find(PATHS_INCLUDE, path, &failure) && !strcmp(path, folder)) ||
           (paths_find(PATHS_KOS_INCLUDE, path, &failure) && !strcmp(path, folder));
}

static void add_path_variable(struct search *search, const char *name)
{
    const char *list = getenv(name);
    for (size_t length; list && *list; list += length + (list[length] == ':')) {
        length = strcspn(list, ":");
        words_format(&search->folders, "%.*s", length ? (int)length : 1, length ? list : ".");
    }
}

/* The value of an option that may be joined to it or be the next word. NULL if it is another. */
static const char *value_of(const struct argument *argument, const char *option)
{
    size_t length = strlen(option);
    if (strncmp(argument->word, option, length) != 0)
        return NULL;
    return argument->word[length] ? argument->word + length : argument->value;
}

/* False if the options alone may bring assembly. */
static bool read_options(struct search *search, const struct words *command)
{
    static const char *const folder_options[] = { "-I", "-iquote", "-isystem", "-idirafter" };
    static const char *const variables[] = { "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH" };
    const char *value;
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        add_path_variable(search, variables[i]);
    for (struct argument argument = { 0 }; argument_next(command, &argument);) {
        if (word_matches(argument.word, "@* -Xpreprocessor -Wp,-[Ii]* --include*") ||
            (word_matches(argument.word, "-D*") && strstr(argument.value, "asm")))
            return false;
        for (size_t i = 0; i < COUNT_OF(folder_options); i++)
            if ((value = value_of(&argument, folder_options[i])) && !is_our_folder(value))
                words_add(&search->folders, value);
    }
    for (struct argument argument = { 0 }; argument_next(command, &argument);)
        if ((value = value_of(&argument, "-include")) || (value = value_of(&argument, "-imacros")))
            add_include(search, "", (struct sh4_span){ value, value + strlen(value) });
    return true;
}

bool includes_may_hold_assembly(const struct words *command, const char *path)
{
    struct search search = { 0 };
    words_add(&search.waiting, path);
    bool may = !read_options(&search, command);
    for (size_t i = 0; !may && i < search.waiting.count; i++)
        may = file_may_hold_assembly(&search, search.waiting.items[i]);
    words_free(&search.folders);
    words_free(&search.waiting);
    TABLE_RELEASE(&search.seen);
    return may;
}
