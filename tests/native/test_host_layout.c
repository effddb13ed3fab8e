/* Files that are read into types whose layout is not the console's, and into types that agree. */
#include "harness.h"
#include "shell.h"

#define PROGRAMS "\"$SOURCE/tests/native/programs\""

static void check_marked_lines(const char *compiler, const char *name)
{
    assert_shell(0, "mkdir -p rd pc && seq 1000 1100 >rd/data && cp " PROGRAMS "/%s.in %s", name,
                 name);
    assert_shell(0, "%s -w %s -lz -o layouts", compiler, name);
    assert_shell(1, "pvrsim run --headless --romdisk rd --pc pc ./layouts 2>findings");
    assert_shell(0, "grep -n '/\\* misread' %s | cut -d: -f1 >marked", name);
    assert_shell(0, "grep ': error: .*\\[host-layout\\]' findings | cut -d: -f2 | sort -nu | "
                    "diff marked - || { cat findings; false; }");
}

TEST(only_reads_that_differ_are_errors)
{
    check_marked_lines("pvrsim cc -O0", "layouts.c");
    assert_shell(0, "cat findings");
    assert_output_has("fread takes 16 bytes of a file, but `count` (size_t) has 8 bytes here");
    assert_output_has("`pixels` (pointer)");
    assert_output_has("`size` is aligned to 8 bytes here and to 4 on a console");
    assert_output_has("`trailing` is padded");
    assert_output_has("-m32");
    assert_shell(0, "pvrsim run --no-check --romdisk rd --pc pc ./layouts");
}

TEST(so_it_is_in_cxx)
{
    check_marked_lines("pvrsim c++ -O0", "layouts.cpp");
}

/* With a sanitizer too, clang's optimiser loses the places of some local variables. */
TEST(so_it_is_when_optimised_and_with_clang)
{
    shell_need_both_compilers();
    check_marked_lines("pvrsim cc -O2", "layouts.c");
    assert_shell(0, "pvrsim run --no-check --romdisk rd --pc pc ./layouts");
    check_marked_lines("pvrsim c++ -O2", "layouts.cpp");
    check_marked_lines("CC=clang pvrsim cc -O2", "layouts.c");
    check_marked_lines("CXX=clang++ pvrsim c++ -O0", "layouts.cpp");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_reads_that_differ_are_errors),
        cmocka_unit_test(so_it_is_in_cxx),
        cmocka_unit_test(so_it_is_when_optimised_and_with_clang),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
