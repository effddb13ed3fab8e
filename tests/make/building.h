/* What the tests of `pvrsim make` share. */
#ifndef TESTS_BUILDING_H
#define TESTS_BUILDING_H

#include "harness.h"
#include "shell.h"

#include <stdio.h>
#include <unistd.h>

#define RULES "include $(KOS_BASE)/Makefile.rules\n"

/* Prints each file that it is given, or a question mark. */
#define READER                                                            \
    "#include <stdio.h>\n"                                                \
    "int main(int argc, char **argv) {\n"                                 \
    "    for (int i = 1; i < argc; i++) {\n"                              \
    "        char text[32] = \"?\";\n"                                    \
    "        FILE *file = fopen(argv[i], \"r\");\n"                       \
    "        if (file && fgets(text, sizeof text, file)) fclose(file);\n" \
    "        printf(\"<%s>\", text);\n"                                   \
    "    }\n"                                                             \
    "}\n"

/* Prints all that can be told of the files here, apart from build folders. */
#define SNAPSHOT                                                             \
    "{ find . -name build-pvrsim -prune -o -type d -printf '%%p %%m\\n' -o " \
    "-printf '%%p %%y %%m %%n %%s %%l %%T@ %%C@\\n' | sort; }"

/* The ports tree is beside the test's files, and the user's own settings stay out. */
static inline int building_enter_scratch(void **state)
{
    char ports[256];
    if (shell_enter_scratch(state) != 0 || !getcwd(ports, sizeof ports - 16))
        return -1;
    return setenv("PVRSIM_PORTS", strcat(ports, "/host ports"), 1) || unsetenv("KOS_BASE") ||
           unsetenv("KOS_PORTS") || unsetenv("MAKEFLAGS") || unsetenv("MAKELEVEL");
}

static inline void building_need(const char *program)
{
    if (shell("command -v %s", program)) {
        print_message("needs %s\n", program);
        skip();
    }
}

#define BUILDING_TEST(test) \
    cmocka_unit_test_setup_teardown(test, building_enter_scratch, shell_leave_scratch)

#endif
