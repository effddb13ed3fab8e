#include "arguments.h"

#include "mirror.h"
#include "support/file.h"

#include <errno.h>
#include <unistd.h>

#define MAKEFILE_LIMIT (16U << 20)

/* Make's options that take a value, and the letters of their short forms. */
static const char *const valued_names[] = {
    "--dir*", "--file --makefile",       "--include-dir",
    "--eval", "--old-file --assume-old", "--what-if --new-file --assume-new"
};
static const char valued_letters[] = "CfIEoW";

/* Any other goal may bring flags of its own, as `debug: CFLAGS += -g` does. */
static const char *const plain_goals = "all default run clean install *.* */*";

struct reading {
    struct build_request *request;
    bool names_makefile, installs;
};

static bool read_value(struct reading *reading, char letter, const char *value,
                       struct failure *failure)
{
    if (letter == 'C')
        return chdir(value) == 0 || FAIL(failure, "cannot enter %s: %s", value, strerror(errno));
    reading->names_makefile |= letter == 'f';
    words_format(&reading->request->arguments, "-%c%s", letter, value);
    if (strchr("fIE", letter))
        words_format(&reading->request->settings, "-%c%s", letter, value);
    return true;
}

/* The letter of the word's option that takes a value, or 0. A NULL `value` is the next word. */
static char read_option(struct build_request *request, const char *word, const char **value)
{
    if (word[1] == '-') {
        char *name = word_format("%.*s", (int)strcspn(word, "="), word), letter = 0;
        for (size_t i = 0; i < COUNT_OF(valued_names); i++)
            if (word_matches(name, valued_names[i]))
                letter = valued_letters[i];
        *value = word[strlen(name)] ? word + strlen(name) + 1 : NULL;
        free(name);
        if (!letter)
            words_add(&request->arguments, word);
        if (word_matches(word, "--environment-overrides --no-builtin-*"))
            words_add(&request->settings, word);
        return letter;
    }
    /* Letters may run together, and -j, -l and -O take the rest as their value. */
    size_t flags = strcspn(word, "CfIEoWjlO");
    bool is_valued = word[flags] && strchr(valued_letters, word[flags]);
    if (!is_valued || flags > 1)
        words_format(&request->arguments, "%.*s", (int)(is_valued ? flags : strlen(word)), word);
    for (size_t i = 1; i < flags; i++)
        if (strchr("erR", word[i]))
            words_format(&request->settings, "-%c", word[i]);
    *value = is_valued && word[flags + 1] ? word + flags + 1 : NULL;
    return is_valued ? word[flags] : 0;
}

static void read_operand(struct reading *reading, const char *word)
{
    words_add(&reading->request->arguments, word);
    reading->installs |= !strcmp(word, "install");
    bool is_number = word[strspn(word, "0123456789")] == '\0'; /* of -j */
    if (strchr(word, '=') || (!is_number && !word_matches(word, plain_goals)))
        words_add(&reading->request->settings, word);
}

/* Its options pass from make to make and set no flag, but it may hold variables too. */
static void read_makeflags(struct build_request *request)
{
    struct words flags = { 0 };
    words_split(&flags, getenv("MAKEFLAGS") ? getenv("MAKEFLAGS") : "");
    for (size_t i = 0; i < flags.count; i++)
        if (word_matches(flags.items[i], "[!-]*=*"))
            words_add(&request->settings, flags.items[i]);
    words_free(&flags);
}

static bool exists(const char *name)
{
    return access(name, F_OK) == 0;
}

/* Every port's Makefile includes this one file of the collection's. */
static bool is_port(void)
{
    uint8_t *text;
    size_t size;
    if (!file_read("Makefile", MAKEFILE_LIMIT, &text, &size, &(struct failure){ "" }))
        return false;
    bool is = strstr((char *)text, "/scripts/kos-ports.mk") != NULL;
    free(text);
    return is;
}

static bool choose_kind(const struct reading *reading, struct failure *failure)
{
    reading->request->kind = !reading->names_makefile && is_port() ? BUILD_PORT
                             : reading->installs                   ? BUILD_LIBRARY
                                                                   : BUILD_PROJECT;
    if (reading->names_makefile || exists("Makefile") || exists("makefile") ||
        exists("GNUmakefile") ||
        (reading->installs && (exists("CMakeLists.txt") || exists("configure"))))
        return true;
    return FAIL(failure, "there is no Makefile in this folder%s",
                exists("CMakeLists.txt") ? "; for CMake, run: cmake -B " MIRROR_BUILD_FOLDER
                                           " --toolchain \"$(pvrsim make --cmake-toolchain)\""
                                         : "");
}

bool arguments_read(int argc, char **argv, struct build_request *request, struct failure *failure)
{
    struct reading reading = { .request = request };
    read_makeflags(request);
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i], *value = NULL;
        if (word[0] != '-' || !word[1]) {
            read_operand(&reading, word);
            continue;
        }
        char letter = read_option(request, word, &value);
        if (letter && !value && !(value = argv[++i]))
            return FAIL(failure, "%s needs a value", word);
        if (letter && !read_value(&reading, letter, value, failure))
            return false;
    }
    return choose_kind(&reading, failure);
}
