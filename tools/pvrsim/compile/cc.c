#include "../commands.h"
#include "compiler.h"
#include "process.h"

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "Usage: pvrsim cc [COMPILER ARGS...]\n"
    "       pvrsim c++ [COMPILER ARGS...]\n\n"
    "Runs the host's gcc or clang with the KOS, dctex and pvrsim headers and libraries, debug\n"
    "information and store checks. Options and libraries that only the console needs are dropped.\n"
    "The exit status is the compiler's.\n\n"
    "  --no-store-checks   do not instrument stores: faster, but byte stores to VRAM go unseen\n"
    "  --show              print the compiler's command line instead of running it\n\n"
    "Environment:\n"
    "  PVRSIM_CC, CC       the C compiler; the first that is set\n"
    "  PVRSIM_CXX, CXX     the C++ compiler\n"
    "  PVRSIM_CFLAGS       more options, for compiling and linking alike\n";

static void print_quoted(const char *word)
{
    if (*word && !word_matches(word, "*[!-+=_.,:/@%[:alnum:]]*")) {
        fputs(word, stdout);
        return;
    }
    putchar('\'');
    for (; *word; word++)
        *word == '\'' ? fputs("'\\''", stdout) : putchar(*word);
    putchar('\'');
}

/* Every other option is the compiler's, so getopt_long has no part here. */
int command_cc(int argc, char **argv)
{
    if (argc < 2 || !strcmp(argv[1], "--help") || !strcmp(argv[1], "-h")) {
        fputs(usage, argc < 2 ? stderr : stdout);
        return argc < 2 ? EXIT_USAGE : EXIT_PASSED;
    }
    struct words arguments = { 0 }, command = { 0 };
    bool show = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--show") != 0)
            words_add(&arguments, argv[i]);
        else
            show = true;
    }

    enum compiler_language language = strcmp(argv[0], "c++") ? COMPILER_C : COMPILER_CXX;
    struct failure failure;
    int status = EXIT_PASSED;
    if (!compiler_command(language, &arguments, &command, &failure)) {
        status = command_error("%s", failure.message);
    } else if (!show) {
        status = process_become(&command);
    } else {
        for (size_t i = 0; i < command.count; i++) {
            print_quoted(command.items[i]);
            putchar(i + 1 < command.count ? ' ' : '\n');
        }
    }
    words_free(&arguments);
    words_free(&command);
    return status;
}
