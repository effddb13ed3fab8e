#include "../commands.h"
#include "compiler.h"
#include "genromfs.h"
#include "kit.h"
#include "neighbours.h"
#include "paths.h"
#include "process.h"
#include "support/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] =
    "Usage: pvrsim make [MAKE ARGS...]\n\n"
    "Builds this folder's KallistiOS Makefile for the host. Everything is written under\n"
    "build-pvrsim/, where each program appears by its usual name. The exit status is make's.\n\n"
    "  --cmake-toolchain   print the path of the toolchain file for CMake projects\n"
    "  --genromfs ARGS...  pack a romdisk: -f IMAGE -d FOLDER [-x PATTERN]...\n\n"
    "Environment:\n"
    "  KOS_BASE            your KallistiOS, for converters such as vqenc\n"
    "  PVRSIM_CC, PVRSIM_CXX, PVRSIM_CFLAGS\n"
    "                      as for `pvrsim cc`; changing one rebuilds everything\n";

/* Follows -C here, so that the build folder is made beside the Makefile. */
static bool read_arguments(int argc, char **argv, struct words *arguments, struct failure *failure)
{
    bool named = false;
    for (int i = 1; i < argc; i++) {
        const char *folder = NULL;
        if (word_matches(argv[i], "-C --directory") && i + 1 < argc)
            folder = argv[++i];
        else if (word_matches(argv[i], "-C?* --directory=*"))
            folder = argv[i][1] == 'C' ? argv[i] + 2 : strchr(argv[i], '=') + 1;
        else
            words_add(arguments, argv[i]);
        if (folder && chdir(folder) != 0)
            return FAIL(failure, "cannot enter %s: %s", folder, strerror(errno));
        named |= word_matches(argv[i], "-f* --file* --makefile*");
    }
    if (named || !access("Makefile", F_OK) || !access("makefile", F_OK) ||
        !access("GNUmakefile", F_OK))
        return true;
    return FAIL(failure, "there is no Makefile in this folder%s",
                access("CMakeLists.txt", F_OK)
                    ? ""
                    : "; for CMake, run\n    cmake -B " COPY_BUILD_FOLDER
                      " --toolchain \"$(pvrsim make --cmake-toolchain)\"");
}

/* Make cannot see that objects were built another way, or in another place. */
static bool drop_outdated_build(const struct copy *copy, struct failure *failure)
{
    char headers[PATH_MAX];
    if (!paths_find(PATHS_KOS_INCLUDE, headers, failure))
        return false;
    const char *flags = getenv("PVRSIM_CFLAGS");
    char *now =
        word_format(PVRSIM_VERSION "\n%s\n%s\n%s\n%s\n%s\n", headers, copy->project,
                    compiler_name(COMPILER_C), compiler_name(COMPILER_CXX), flags ? flags : "");
    char *path = word_format("%s/.settings", copy->build);
    uint8_t *before = NULL;
    size_t size;
    bool done =
        file_read(path, strlen(now), &before, &size, failure) && !strcmp((char *)before, now);
    done = done || (copy_clear(copy, failure) && file_write(path, now, strlen(now), failure));
    free(before);
    free(path);
    free(now);
    return done;
}

static bool run_make(const struct copy *copy, const struct words *arguments, int *status,
                     struct failure *failure)
{
    struct words command = { 0 };
    words_add(&command, "make");
    for (size_t i = 0; i < arguments->count; i++)
        words_add(&command, arguments->items[i]);
    char *folder = word_format("%s%s", copy->root, copy->project);
    setenv("PWD", folder, 1);
    bool ran = chdir(folder) == 0 ? process_run(&command, status, failure)
                                  : FAIL(failure, "cannot enter %s: %s", folder, strerror(errno));
    free(folder);
    words_free(&command);
    return ran;
}

static int print_toolchain(void)
{
    char data[PATH_MAX];
    struct failure failure;
    if (!paths_find(PATHS_DATA, data, &failure))
        return command_error("%s", failure.message);
    printf("%s/cmake/pvrsim.toolchain.cmake\n", data);
    return EXIT_PASSED;
}

/* Every other option is make's, so getopt_long has no part here. */
int command_make(int argc, char **argv)
{
    const char *first = argc > 1 ? argv[1] : "";
    if (word_matches(first, "--help -h")) {
        fputs(usage, stdout);
        return EXIT_PASSED;
    }
    if (!strcmp(first, "--cmake-toolchain"))
        return print_toolchain();
    if (!strcmp(first, "--genromfs"))
        return genromfs_main(argc - 1, argv + 1);

    struct words arguments = { 0 };
    struct copy copy = { 0 };
    struct failure failure;
    int status = EXIT_USAGE;
    bool built = read_arguments(argc, argv, &arguments, &failure) && copy_open(&copy, &failure) &&
                 drop_outdated_build(&copy, &failure) &&
                 copy_update(&copy, copy.project, COPY_ALL, &failure) &&
                 neighbours_copy(&copy, &arguments, &failure) && copy_finish(&copy, &failure) &&
                 kit_prepare(&copy, &failure) && run_make(&copy, &arguments, &status, &failure) &&
                 copy_publish(&copy, &failure);
    copy_close(&copy);
    words_free(&arguments);
    return built ? status : command_error("%s", failure.message);
}
