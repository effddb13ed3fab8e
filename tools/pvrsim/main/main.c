#include "../commands.h"
#include "../run/interrupt.h"

#include "support/array.h"
#include "support/text.h"

#include <errno.h>
#include <stdio.h>

static const struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    { "demo", command_demo, "run a bundled example" },
    { "cc", command_cc, "the C compiler, set up for KOS and dctex code" },
    { "c++", command_cc, "the same for C++" },
    { "make", command_make, "build this folder's KOS Makefile into build-pvrsim/" },
    { "run", command_run, "run a program: show it, check it, record it, compare it" },
    { "test", command_test, "run the scenarios of pvrsim.ini, for one verdict" },
    { "replay", command_replay, "render a capture or a frame dump again" },
    { "view", command_view, "inspect a capture, texture files or a VRAM dump" },
    { "query", command_query, "ask a capture a question, and get JSON" },
    { "audit", command_audit, "say where a capture wastes video memory" },
    { "info", command_info, "say what a texture file or capture is" },
    { "decode", command_decode, "write a texture file as PNG" },
    { "encode", command_encode, "turn a picture into a texture file" },
    { "diff", command_diff, "compare two pictures or two captures" },
    { "explain", command_explain, "describe a rule, or list them all" },
};

static void print_usage(FILE *stream)
{
    fputs("Usage: pvrsim COMMAND [ARGS...]\n\n"
          "Runs Dreamcast texture code on a model of the PowerVR2.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i].name, commands[i].summary);
    fputs("\n`pvrsim COMMAND --help` lists a command's options; `pvrsim --version` gives the "
          "release.\n\nExit status: 0 passed; 1 an error-level finding or a picture that differs;\n"
          "2 bad usage, input or output; 3 the program crashed, hung or exited non-zero.\n",
          stream);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        print_usage(stdout);
        return EXIT_PASSED;
    }
    if (!strcmp(argv[1], "--version")) {
        puts("pvrsim " PVRSIM_VERSION);
        return EXIT_PASSED;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!strcmp(argv[1], commands[i].name))
            return commands[i].run(argc - 1, argv + 1);
    return command_error("no command is called \"%s\"; `pvrsim --help` lists them", argv[1]);
}

int main(int argc, char **argv)
{
    /* A program that is being run shares the stream, and must not cut into a line. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    int status = dispatch(argc, argv);
    interrupt_pass_on();
    if (fflush(stdout) != 0 || ferror(stdout))
        return command_error("cannot write the standard output: %s", strerror(errno));
    return status;
}
