/* Programs with assembly, built and run as a user would. Each counts its own checks. */
#include "harness.h"
#include "shell.h"

#define PROGRAMS "\"$SOURCE/tests/sh4/programs\""
#define STRICT "-Wall -Wextra -Wshadow -Werror"

/* As an editor on Windows might leave it. */
static const char square[] = "\t.global _square_r1\r\n_square_r1:\r\n\tMUL.L R1, R1\r\n\tRTS\r\n"
                             "\tSTS MACL, R1";

static void run_statements(const char *compiler, const char *language)
{
    assert_shell(0, "%s " STRICT " -x %s " PROGRAMS "/statements.in -o statements", compiler,
                 language);
    assert_string_equal(shell_output(), "");
    assert_shell(0, "./statements");
    assert_string_equal(shell_output(), "42 checks, 0 failures\n");
}

static void run_calls(const char *compiler, const char *language)
{
    shell_write_file("my square.s", square);
    assert_shell(0,
                 "%s " STRICT " -x %s " PROGRAMS "/calls.in -x none " PROGRAMS "/functions.S "
                 "'my square.s' -o calls",
                 compiler, language);
    assert_string_equal(shell_output(), "");
    assert_shell(0, "./calls");
    assert_output_has(" checks, 0 failures\n");
    assert_output_lacks("pvrsim");
}

TEST(statements_do_what_they_do_on_a_console)
{
    run_statements("pvrsim cc -O2", "c");
    run_statements("pvrsim c++ -O0 -std=gnu++11", "c++");
}

TEST(c_and_assembly_call_each_other)
{
    run_calls("pvrsim cc -O2", "c");
    assert_output_has("16 checks");
    run_calls("pvrsim c++ -O0 -std=c++17", "c++");
}

TEST(so_they_do_with_clang)
{
    shell_need_both_compilers();
    run_statements("CC=clang pvrsim cc -O0", "c");
    run_statements("CXX=clang++ pvrsim c++ -O2 -std=c++17", "c++");
    run_calls("CC=clang pvrsim cc -O0", "c");
    run_calls("CXX=clang++ pvrsim c++ -O2", "c++");
}

/* Its heap and stack lie far above 4 GB. */
TEST(so_they_do_under_the_sanitizers)
{
    shell_need_both_compilers();
    run_statements("CC=gcc pvrsim cc -O1 -fsanitize=address,undefined", "c");
    run_calls("CC=gcc pvrsim cc -O1 -fsanitize=address,undefined", "c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statements_do_what_they_do_on_a_console),
        cmocka_unit_test(c_and_assembly_call_each_other),
        cmocka_unit_test(so_they_do_with_clang),
        cmocka_unit_test(so_they_do_under_the_sanitizers),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
