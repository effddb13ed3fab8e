/* A build that fails for something that is not here ends with one message about all of it. */
#include "building.h"

#define HEADING "pvrsim: this build needs what is not here."

/* Leaves only the closing message in the output, and checks that there is one. */
#define assert_lacks(status, command)                                                              \
    assert_shell(status, command " >log 2>&1; status=$?; test $(grep -c '" HEADING "' log) = 1 &&" \
                                 "sed -n '/" HEADING "/,$p' log && exit $status")

static void write_console(void)
{
    assert_shell(
        0, "mkdir -p dc/kos/include dc/kos-ports/libword dc/kos-ports/other && cd dc &&"
           "echo 'int ubc_unheard(), net_unheard(), SIP_UNHEARD;' >kos/include/rare.h &&"
           "printf 'TARGET = libword.a\\r\\nHDR_INSTDIR = w\\r\\n' >kos-ports/libword/Makefile"
           "&& echo 'TARGET = libwordy.a' >kos-ports/other/Makefile");
}

TEST(every_file_and_every_header_is_looked_at)
{
    write_console();
    shell_write_file("a.c", "#include <dc/unheard.h>\n#include <w/word.h>\n#include <rare.h>\n"
                            "int a(void) { return SIP_UNHEARD + ubc_misspelt + own_mistake; }\n");
    shell_write_file("b.c", "#include <elsewhere/thing.h>\n");
    shell_write_file("c.c", "int net_unheard(void), pvr_shutdown(void);\n"
                            "int main(void) { return net_unheard() + pvr_shutdown(); }\n");
    shell_write_file("Makefile", "game.elf: a.o b.o c.o font\n\tkos-cc -o $@ $^\n" RULES
                                 "font:\n\t$(KOS_BASE)/utils/font2txf/font2txf\n");
    assert_lacks(2, "KOS_BASE=dc/kos pvrsim make");
    assert_output_has(" <dc/unheard.h> <rare.h> SIP_UNHEARD net_unheard\n");
    assert_output_has("/dc/kos-ports/libword install\n");
    assert_output_has(" <elsewhere/thing.h>\n");
    assert_output_has("converters:\n      font2txf\n");
    assert_output_lacks("misspelt");
    assert_output_lacks("own_mistake");
}

TEST(a_missing_library_does_not_hide_missing_functions)
{
    write_console();
    shell_write_file("a.c", "int ubc_unheard(void);\nint main(void) { return ubc_unheard(); }\n");
    assert_lacks(1, "KOS_BASE=dc/kos pvrsim cc a.c -o game -lword -lnowhere");
    assert_output_has("/libword install\n");
    assert_output_lacks("other");
    assert_output_has(" -lnowhere\n");
    assert_output_has(" ubc_unheard\n");
    assert_shell(1, "test -e game");
}

TEST(the_programs_own_mistakes_get_no_message)
{
    shell_write_file("a.c", "#include \"misspelt.h\"\npvr_ptr_t forgot_the_header = missing;\n");
    shell_write_file("Makefile", "a.o:\n" RULES);
    assert_shell(2, "pvrsim make");
    assert_output_has("misspelt.h");
    assert_output_lacks("pvrsim:");
}

/* What gcc 12 and clang 14 say, since the compiler here may know C23. */
TEST(a_compiler_without_c23_is_named)
{
    shell_write_file(
        "old-cc",
        "#!/bin/sh\ncase \"$*\" in\n*-dumpversion* | *--version*) echo 12; exit ;;\n"
        "*-std=gnu23*) echo \"cc: error: unrecognized command-line option '-std=gnu23'\" ;;\n"
        "*) cat <<'END'\n"
        "a.c:2:2: error: invalid preprocessing directive #embed\n"
        "a.c:5:9: error: use of undeclared identifier 'nullptr'\n"
        "a.h:7:12: error: expected identifier or '(' before ':' token\n"
        "    7 | enum color : uint8_t { RED };\n"
        "a.c:9:5: error: expected expression\n    unsigned int mode = 1;\n    ^\n"
        "END\nesac >&2\nexit 1\n");
    assert_lacks(1,
                 "chmod +x old-cc && touch a.c && PVRSIM_CC=./old-cc pvrsim cc -std=gnu23 -c a.c");
    assert_output_has(
        " #embed (a declaration after a label) -std=gnu23 enum color : uint8_t nullptr\n");
    assert_output_has("./old-cc is too old: set PVRSIM_CC");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BUILDING_TEST(every_file_and_every_header_is_looked_at),
        BUILDING_TEST(a_missing_library_does_not_hide_missing_functions),
        BUILDING_TEST(the_programs_own_mistakes_get_no_message),
        BUILDING_TEST(a_compiler_without_c23_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
