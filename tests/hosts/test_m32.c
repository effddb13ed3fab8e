/* `pvrsim cc -m32`, with the 32-bit runtime if this build has one. */
#include "harness.h"
#include "shell.h"

static const char header[] = "#include <stdio.h>\n"
                             "int main(void) {\n"
                             "    struct { char magic[4]; size_t count; } header;\n"
                             "    fread(&header, sizeof header, 1, fopen(\"/rd/a.pal\", \"rb\"));\n"
                             "    printf(\"%zu colours\\n\", header.count);\n"
                             "}\n";

static void need_runtime(void)
{
    if (!TEST_M32) {
        print_message("needs -Dm32=true\n");
        skip();
    }
}

TEST(without_the_runtime_it_says_how_to_get_one)
{
    shell_write_file("header.c", header);
    assert_shell(0, "mkdir -p bare/bin && cp \"$(command -v pvrsim)\" bare/bin");
    assert_shell(2, "bare/bin/pvrsim cc -m32 -c header.c");
    assert_output_has("-Dm32=true");
}

TEST(a_header_that_is_misread_at_64_bits_is_right_at_32)
{
    need_runtime();
    shell_write_file("header.c", header);
    shell_write_file("Makefile", "header.elf: header.o\n\tkos-cc -o $@ $<\n"
                                 "include $(KOS_BASE)/Makefile.rules\n");
    assert_shell(0, "mkdir rd && printf 'DPAL\\20\\0\\0\\0abcdefgh' >rd/a.pal");
    for (int round = 0; round < 2; round++) {
        assert_shell(1, "pvrsim make && pvrsim run --romdisk rd build-pvrsim/header.elf");
        assert_output_has("[host-layout]");
        assert_shell(0, "PVRSIM_CFLAGS=-m32 pvrsim make && "
                        "pvrsim run --strict --romdisk rd build-pvrsim/header.elf");
        assert_output_has("16 colours");
    }
}

TEST(programs_give_the_same_at_both_widths)
{
    need_runtime();
    assert_shell(0, "\"$SOURCE/tests/hosts/compare\" \"$(command -v pvrsim)\" -m32");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_the_runtime_it_says_how_to_get_one),
        cmocka_unit_test(a_header_that_is_misread_at_64_bits_is_right_at_32),
        cmocka_unit_test(programs_give_the_same_at_both_widths),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
