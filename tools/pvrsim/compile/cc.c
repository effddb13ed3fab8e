#include "../commands.h"
#include "../options.h"
#include "assembly.h"
#include "diagnosis.h"
#include "process.h"

#include <stdio.h>
#include <string.h>

static const struct option_row rows[] = {
    { .name = "no-store-checks",
      .help = "do not instrument stores: faster, but byte stores to VRAM go unseen" },
    { .name = "show", .help = "print the compiler's command line instead of running it" },
    { 0 },
};

static const struct syntax syntax = {
    .usage = "cc [COMPILER ARGS...]\nc++ [COMPILER ARGS...]",
    .about =
        "Runs the host's gcc or clang with the KOS, dctex and pvrsim headers and libraries, debug\n"
        "information and store checks. SH-4 assembly is translated. Options and libraries that\n"
        "only the console needs are dropped. With -m32, a pointer and a long have the console's\n"
        "32 bits. The exit status is the compiler's.",
    .tables = { { .rows = rows } },
    .notes = "Environment:\n"
             "  PVRSIM_CC, CC       the C compiler; the first that is set\n"
             "  PVRSIM_CXX, CXX     the C++ compiler\n"
             "  PVRSIM_AS           the SH-4's GNU assembler (sh4-linux-gnu-as)\n"
             "  PVRSIM_CFLAGS       more options, for compiling and linking alike\n"
             "  PVRSIM_KOS          the KOS whose constants the program expects: 2.2 or master\n"
             "  PVRSIM_PORTS        the host's ports tree",
};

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

static void print_command(const struct words *command)
{
    for (size_t i = 0; i < command->count; i++) {
        print_quoted(command->items[i]);
        putchar(i + 1 < command->count ? ' ' : '\n');
    }
}

static bool compile(struct compilation *compilation, int *status, struct failure *failure)
{
    struct assembly assembly = { 0 };
    bool ran = assembly_translate(&assembly, compilation, status, failure) &&
               (*status || process_run(&compilation->command, status, failure));
    assembly_release(&assembly);
    return ran;
}

/* Every other option is the compiler's, so getopt_long has no part here. */
int command_cc(int argc, char **argv)
{
    if (argc < 2)
        return command_error("%s needs a file to compile; see pvrsim %s --help", argv[0], argv[0]);
    if (options_help(&syntax, argv[1]))
        return EXIT_PASSED;
    struct words arguments = { 0 };
    bool show = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--show") != 0)
            words_add(&arguments, argv[i]);
        else
            show = true;
    }

    enum compiler_language language = strcmp(argv[0], "c++") ? COMPILER_C : COMPILER_CXX;
    struct failure failure;
    struct compilation compilation;
    int status = EXIT_PASSED;
    if (!compiler_command(language, &arguments, &compilation, &failure) ||
        (!show && !compile(&compilation, &status, &failure)))
        status = command_error("%s", failure.message);
    else if (show)
        print_command(&compilation.command);
    else if (status == 1)
        diagnosis_run(argv[0], &arguments);
    words_free(&arguments);
    words_free(&compilation.command);
    return status;
}
