#include "diagnosis.h"

#include "../paths.h"
#include "argument.h"
#include "lacks.h"
#include "process.h"
#include "support/array.h"
#include "support/file.h"

#include <ftw.h>
#include <regex.h>
#include <unistd.h>

/* Set for the runs made here, which must not be looked into in their turn. */
#define NESTED_VARIABLE "PVRSIM_DIAGNOSING"

/* A compiler stops at the first header that it cannot find, so each takes a round. */
#define ROUND_LIMIT 40U

#define MESSAGES_LIMIT (4U << 20)

#define IN_C "\\.[ch]:[0-9:]* error: "
#define NAME "([A-Za-z_][A-Za-z0-9_]*)"
#define AFTER_LABEL "(a declaration after a label)"
#define C23_WORD \
    "(nullptr|nullptr_t|constexpr|typeof_unqual|_BitInt|bool|true|false|alignas|alignof)"

static const struct sign {
    enum lack_kind kind;
    uint32_t group; /* that holds the name; 0 for AFTER_LABEL, which has none */
    const char *pattern;
} signs[] = {
    { LACK_C23, 1, "error: .*'(-std=(gnu|c)23)'" },
    { LACK_C23, 1, "invalid preprocessing directive (#embed)" },
    { LACK_C23, 2, IN_C ".*(unknown type name|undeclared identifier) '" C23_WORD "'" },
    { LACK_C23, 1, IN_C "'" C23_WORD "' undeclared" },
    /* These need the line of source that follows the message. */
    { LACK_C23, 2, IN_C "(expected|invalid).*\n.*(#embed|constexpr) " },
    { LACK_C23, 1, IN_C "expected.*\n.*(enum *[A-Za-z0-9_]* *: *[A-Za-z0-9_]+)" },
    /* clang only points at the start of a line that reads as a declaration. */
    { LACK_C23, 0,
      IN_C "expected expression\n( *)[a-df-zA-Z_][A-Za-z0-9_ ]*[ *]" NAME " *[=;].*\n\\1\\^" },
    { LACK_HEADER, 1, "fatal error: (.*): No such file or directory" },
    { LACK_HEADER, 1, "fatal error: '(.*)' file not found" },
    { LACK_LIBRARY, 2, "(cannot find|unable to find library) -l([^: \n]+)" },
    { LACK_CONSOLE_CODE, 1, "([^ :\n]+): error adding symbols: file in wrong format" },
    { LACK_UNDEFINED, 2, "(undefined reference to .|undefined symbol: )" NAME },
    { LACK_UNDECLARED, 1, "'" NAME "' (undeclared|was not declared|does not name a type)" },
    { LACK_UNDECLARED, 2,
      "(implicit declaration of function|unknown type name|undeclared identifier|undeclared "
      "function) '" NAME "'" },
};

static void look_for(const struct sign *sign, const char *messages, struct words *lacks)
{
    regex_t pattern;
    if (regcomp(&pattern, sign->pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        return;
    regoff_t size = (regoff_t)strnlen(messages, MESSAGES_LIMIT);
    regmatch_t groups[3] = { { 0, size } };
    while (regexec(&pattern, messages, COUNT_OF(groups), groups, REG_STARTEND) == 0) {
        regmatch_t group = groups[sign->group];
        char *name = word_format("%.*s", (int)(group.rm_eo - group.rm_so), messages + group.rm_so);
        lacks_add(lacks, sign->kind, sign->group ? name : AFTER_LABEL);
        free(name);
        groups[0] = (regmatch_t){ groups[0].rm_eo, size };
    }
    regfree(&pattern);
}

/* Adds the lacks that gcc, clang or a linker names in the C locale. */
static void diagnosis_read(const char *messages, struct words *lacks)
{
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        look_for(&signs[i], messages, lacks);
}

/* Build systems try what the compiler can do, and expect failures. */
static bool is_worth_a_look(const struct words *arguments)
{
    char here[PATH_MAX];
    bool is = getcwd(here, sizeof here) && !word_matches(here, "*/CMakeFiles/*");
    for (size_t i = 0; i < arguments->count; i++)
        is &= !word_matches(arguments->items[i], "- /dev/null conftest* */meson-private/*");
    return is && !getenv(NESTED_VARIABLE);
}

static bool is_lacking(const struct words *lacks, enum lack_kind kind, const char *name)
{
    for (size_t i = 0; i < lacks->count; i++)
        if (*lacks->items[i] == (char)kind && !strcmp(lacks->items[i] + 1, name))
            return true;
    return false;
}

static void add_arguments(struct words *command, const struct words *arguments,
                          const struct words *lacks)
{
    bool links = true;
    for (struct argument argument = { 0 }; argument_next(arguments, &argument);) {
        const char *word = argument.word;
        links &= !word_matches(word, "-c -S -E -M -MM -fsyntax-only");
        if (is_lacking(lacks, LACK_C23, word))
            words_format(command, "%.*sx", (int)strlen(word) - 1, word);
        else if (!word_matches(word,
                               "-[cSEw] -o* -M* -Wp,-M* -Wl,-Map* -save-temps* -Wfatal-errors "
                               "-fdiagnostics-* -fmax-errors=* -fcolor-diagnostics") &&
                 !(word_matches(word, "-l*") && is_lacking(lacks, LACK_LIBRARY, argument.value)))
            argument_copy(command, &argument);
    }
    words_split(command, links ? "-o /dev/null" : "-fsyntax-only");
}

/* Whether the next round could get further. */
static bool add_stand_ins(const char *folder, const struct words *lacks, size_t first)
{
    bool added = false;
    for (size_t i = first; i < lacks->count; i++) {
        const char *name = lacks->items[i] + 1;
        added |= *lacks->items[i] == LACK_LIBRARY || word_matches(lacks->items[i], "c-std=*");
        if (*lacks->items[i] != LACK_HEADER || *name == '/' || strstr(name, ".."))
            continue;
        char *path = word_format("%s/%s", folder, name);
        char *parent = word_format("%.*s", (int)(basename(path) - path), path);
        struct failure failure;
        added |= file_make_folders(parent, &failure) && file_write(path, "", 0, &failure);
        free(parent);
        free(path);
    }
    return added;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void find_lacks(const char *name, const struct words *arguments, const char *stand_ins,
                       struct words *lacks)
{
    char self[PATH_MAX];
    struct failure failure;
    bool goes_on = paths_find(PATHS_EXECUTABLE, self, &failure);
    for (uint32_t round = 0; goes_on && round < ROUND_LIMIT; round++) {
        struct words command = { 0 };
        words_add(&command, self);
        words_add(&command, name);
        add_arguments(&command, arguments, lacks);
        words_add(&command, "-idirafter");
        words_add(&command, stand_ins);
        char *messages;
        size_t known = lacks->count;
        goes_on = process_output(&command, &messages, &failure);
        if (goes_on) {
            diagnosis_read(messages, lacks);
            free(messages);
            goes_on = add_stand_ins(stand_ins, lacks, known);
        }
        words_free(&command);
    }
}

void diagnosis_run(const char *command, const struct words *arguments)
{
    const char *scratch = getenv("TMPDIR"), *shared = getenv(LACKS_VARIABLE);
    char *stand_ins = word_format("%s/pvrsim-XXXXXX", scratch && *scratch ? scratch : "/tmp");
    struct words lacks = { 0 };
    if (is_worth_a_look(arguments) && mkdtemp(stand_ins)) {
        setenv(NESTED_VARIABLE, "1", 1);
        setenv("LC_ALL", "C", 1);
        find_lacks(command, arguments, stand_ins, &lacks);
        nftw(stand_ins, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
    if (shared)
        lacks_save(&lacks, shared);
    else
        lacks_report(&lacks, stderr);
    words_free(&lacks);
    free(stand_ins);
}
