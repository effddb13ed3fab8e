#include "../commands.h"
#include "../compile/compiler.h"
#include "../compile/process.h"
#include "../options.h"
#include "../paths.h"
#include "arguments.h"
#include "genromfs.h"

#include <stdio.h>

static const struct option_row rows[] = {
    { .name = "cmake-toolchain",
      .help = "print the path of the toolchain file for CMake projects" },
    { .name = "kit",
      .value = "DIR",
      .help = "lay out DIR/.kos/kos as a KOS_BASE, whose environ.sh gives\n"
              "other build tools kos-cc and its kin, and print its variables" },
    { .name = "genromfs",
      .value = "ARGS...",
      .help = "pack a romdisk: -f IMAGE -d FOLDER [-x PATTERN]..." },
    { 0 },
};

static const struct syntax syntax = {
    .usage = "make [MAKE ARGS...]\n"
             "make install [MAKE ARGS...]",
    .about =
        "Builds this folder's KallistiOS Makefile for the host. Everything is written under\n"
        "build-pvrsim/, where each program appears by its usual name. In the folder of a port\n"
        "or a library, `install` builds it into the host's ports tree, where later builds find\n"
        "it. The exit status is make's.",
    .tables = { { .rows = rows } },
    .notes = "Environment:\n"
             "  KOS_BASE            your KallistiOS, for converters such as vqenc\n"
             "  KOS_PORTS           your kos-ports, if it is not beside that\n"
             "  PVRSIM_PORTS        the host's ports tree (~/.local/share/pvrsim/ports)\n"
             "  PVRSIM_CC, PVRSIM_CXX, PVRSIM_CFLAGS\n"
             "                      as for `pvrsim cc`; changing one rebuilds everything",
};

static bool print_toolchain(struct failure *failure)
{
    char data[PATH_MAX];
    if (!paths_find(PATHS_DATA, data, failure))
        return false;
    printf("%s/cmake/pvrsim.toolchain.cmake\n", data);
    return true;
}

/* A recipe that calls `pvrsim make` is in a build already. */
static bool run_nested(int argc, char **argv, int *status, struct failure *failure)
{
    struct words command = { 0 };
    for (int i = 0; i < argc; i++)
        words_add(&command, argv[i]);
    bool ran = process_run(&command, status, failure);
    words_free(&command);
    return ran;
}

static bool run(int argc, char **argv, int *status, struct failure *failure)
{
    struct build_request request = { 0 };
    bool ran =
        arguments_read(argc, argv, &request, failure) && build_run(&request, status, failure);
    words_free(&request.arguments);
    words_free(&request.settings);
    return ran;
}

int command_make(int argc, char **argv)
{
    const char *first = argc > 1 ? argv[1] : "";
    if (options_help(&syntax, first))
        return EXIT_PASSED;
    if (!strcmp(first, "--genromfs"))
        return genromfs_main(argc - 1, argv + 1);

    struct failure failure;
    int status = EXIT_PASSED;
    bool done;
    if (!strcmp(first, "--cmake-toolchain"))
        done = print_toolchain(&failure);
    else if (!strcmp(first, "--kit"))
        done =
            argc == 3 ? build_lay_kit(argv[2], &failure) : FAIL(&failure, "--kit takes a folder");
    else if (getenv(COMPILER_COPY_VARIABLE))
        done = run_nested(argc, argv, &status, &failure);
    else
        done = run(argc, argv, &status, &failure);
    return done ? status : command_error("%s", failure.message);
}
