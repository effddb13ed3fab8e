/* What a user sees of the translation: errors, lines, and a compiler's usual ways. */
#include "harness.h"
#include "shell.h"

#define MAIN(statement) "int main(void) {\n    int x = 0;\n" statement "\n    return x;\n}\n"

TEST(a_statement_that_cannot_run_is_an_error_at_its_line)
{
    static const struct {
        const char *source, *place, *why;
    } cases[] = {
        { MAIN("asm(\"nop\\n\"\n\"ldtlb\\n\"\n\"nop\");"), "bad.c:4", "cannot run this ldtlb" },
        { MAIN("asm(\"stc sr, %0\" : \"=z\"(x));"), "bad.c:3", "cannot run this stc" },
        { MAIN("asm(R\"(\nsett\n\nmovua.l @r1, r0\n)\");"), "bad.c:6", "SH-4 assembly: " },
        { MAIN("asm(\"fsrar %0\" : \"+f\"(x));"), "bad.c:3", "unknown opcode" },
        { MAIN("asm(\"sett\\n.word 0xFFFD\");"), "bad.c:3", "0xfffd, which is not" },
        { MAIN("asm(\"bra 1f\\nbt 1f\\n1:\");"), "bad.c:3", "in the delay slot of bra" },
        { MAIN("asm(\"rotl %[y]\" : [x] \"+r\"(x));"), "bad.c:3", "there is no operand [y]" },
        { MAIN("asm(\"rotl %0\" : \"+q\"(x));"), "bad.c:3", "'q' is not a constraint" },
        { MAIN("asm(\"sett; add #2 * %O1, %0\" : \"+r\"(x) : \"i\"(sizeof x));"), "bad.c:3",
          "must be a plain number" },
        { MAIN("asm(\"sett; add #-(%O1), %0\" : \"+r\"(x) : \"i\"(sizeof x));"), "bad.c:3",
          "must be a plain number" },
        { MAIN("asm(\"sett; add #%O1 + %O1, %0\" : \"+r\"(x) : \"i\"(sizeof x));"), "bad.c:3",
          "must be a plain number" },
        { "\nasm(\".global _f\\n\"\n\"_f: sleep\");\n", "bad.c:3", "cannot run this sleep" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell_write_file("bad.c", cases[i].source);
        assert_shell(1, "pvrsim cc -c bad.c");
        assert_output_has(cases[i].place);
        assert_output_has(cases[i].why);
        assert_shell(1, "test -e bad.o");
    }
}

TEST(so_it_is_in_a_file_of_assembly)
{
    shell_write_file("bad.S", "#define OFF ldc r4, sr\n_f:\n    OFF\n    rts\n    nop\n");
    assert_shell(1, "pvrsim cc -c bad.S");
    assert_output_has("bad.S:3: error: cannot run this ldc");
    shell_write_file("bad.s", "_f:\n    shll r0\n    mov.l @(3, r1), r2\n");
    assert_shell(1, "pvrsim cc -c bad.s");
    assert_output_has("bad.s:3: Error: ");
}

TEST(a_missing_assembler_is_named_only_when_it_is_needed)
{
    shell_write_file("sh4.c", MAIN("asm(\"rotl %0\" : \"+r\"(x));"));
    assert_shell(2, "PVRSIM_AS=no-such-as pvrsim cc -c sh4.c");
    assert_output_has("needs no-such-as: install binutils-sh4-linux-gnu");
    shell_write_file("host.c", MAIN("asm volatile(\"nop\" : \"+r\"(x) : : \"memory\");"));
    assert_shell(0, "PVRSIM_AS=no-such-as pvrsim cc host.c && ./a.out");
}

TEST(a_file_of_the_hosts_assembly_passes_through)
{
#ifdef __x86_64__
    shell_write_file("host.S", ".globl seven\nseven: mov $7, %eax\nret\n"
#else
    shell_write_file("host.S", ".globl seven\nseven: mov w0, 7\nret\n"
#endif
                               ".section .note.GNU-stack, \"\", %progbits\n");
    shell_write_file("user.c", "int seven(void);\nint main(void) { return seven(); }\n");
    assert_shell(7, "pvrsim cc user.c host.S && ./a.out");
}

TEST(data_has_the_consoles_names_and_alignment)
{
    assert_shell(0, "mkdir assets && printf abc >assets/word");
    shell_write_file("data.s", ".data\n.byte 1\n.align 5\n.global _word\n_word: .incbin \"word\"\n"
                               ".byte ZERO\n");
    shell_write_file("user.c",
                     "#include <string.h>\nextern char word[];\n"
                     "int main(void) { return strcmp(word, \"abc\") || (long)word % 32; }\n");
    assert_shell(0, "pvrsim cc -Iassets -Wa,--defsym,ZERO=0 user.c data.s && ./a.out");
}

TEST(findings_name_the_line_of_the_assembly)
{
    shell_write_file("store.s", ".global _store\n_store:\n    mov #7, r0\n    rts\n"
                                "    mov.b r0, @(3, r4)\n");
    shell_write_file("store.c",
                     "#include <kos.h>\nvoid store(void *);\nint main(void) {\n"
                     "    pvr_init_defaults();\n"
                     "    void *texels = pvr_mem_malloc(64);\n"
                     "    asm(\"mov.b %1, @%0\" : : \"r\"(texels), \"r\"(9) : \"memory\");\n"
                     "    store(texels);\n"
                     "}\n");
    assert_shell(1, "pvrsim cc -O2 store.c store.s && pvrsim run --headless ./a.out");
    assert_output_has("store.c:6: error");
    assert_output_has("store.s:5: error");
}

TEST(so_does_the_address_sanitizer)
{
    shell_write_file("over.c", "#include <stdlib.h>\nint main(void) {\n"
                               "    int *block = malloc(8), x;\n"
                               "    asm(\"mov.l @(8, %1), %0\" : \"=r\"(x) : \"r\"(block));\n"
                               "    return x;\n}\n");
    assert_shell(0, "pvrsim cc -fsanitize=address over.c && ! ./a.out");
    assert_output_has("over.c:4");
}

TEST(calls_that_look_alike_keep_their_own_lines)
{
    shell_need_both_compilers();
    shell_write_file("twins.c",
                     "#include <kos.h>\n#define APART __attribute__((noinline)) static void\n"
                     "APART one(void) { pvr_mem_malloc(100); }\n"
                     "APART two(void) { pvr_mem_malloc(100); }\n"
                     "APART either(int first) { if (first) pvr_mem_malloc(200);\n"
                     "    else pvr_mem_malloc(300); puts(\"\"); }\n"
                     "int main(int argc, char **argv) { pvr_init_defaults();\n"
                     "    one(); two(); either(argc); either(!argc); pvr_shutdown(); }\n");
    assert_shell(0, "for CC in gcc clang; do CC=$CC pvrsim cc -O2 twins.c && ./a.out 2>&1 |"
                    "grep vram-leak | cut -d: -f2 | xargs; done");
    assert_string_equal(shell_output(), "3 4 5 6\n3 4 5 6\n");
}

TEST(pref_and_its_builtin_flush_a_store_queue)
{
    shell_write_file("queue.c",
                     "#include <kos.h>\nint main(void) {\n"
                     "    pvr_init_defaults();\n"
                     "    uint32_t *texels = pvr_mem_malloc(64), *queue = sq_lock(texels);\n"
                     "    asm(\"mov.l %1, @%0\\npref @%0\" : : \"r\"(queue), \"r\"(20));\n"
                     "    queue[8] = 3;\n"
                     "    __builtin_prefetch(queue + 8);\n"
                     "    sq_unlock();\n"
                     "    return texels[0] + texels[8];\n"
                     "}\n");
    assert_shell(23, "pvrsim cc -O2 queue.c && ./a.out");
}

/* GL libraries copy so. */
TEST(the_distance_from_a_global_or_the_heap_to_mains_stack_fits_a_register)
{
    shell_need_both_compilers();
    shell_write_file(
        "near.c", "#include <stdlib.h>\nint global = 20;\nint copy(int *from) {\n"
                  "    int local = 0, word;\n"
                  "    asm volatile(\"mov.l @%1, %0\\nmov.l %0, @(r0, %1)\" : \"=&r\"(word)\n"
                  "        : \"r\"(from), \"z\"((unsigned)&local - (unsigned)from) : \"memory\");\n"
                  "    return local;\n}\n"
                  "int main(void) {\n    int *block = malloc(1 << 20);\n    *block = 3;\n"
                  "    return copy(&global) + copy(block);\n}\n");
    assert_shell(23, "CC=gcc pvrsim cc -O2 near.c && ./a.out");
    assert_shell(23, "CC=clang pvrsim cc -O2 near.c && ./a.out");
}

TEST(assembly_is_found_wherever_the_compiler_would_find_it)
{
    assert_shell(0, "mkdir -p a/deep b");
    shell_write_file("a/deep/outer.h", "#include \"inner.h\"\n");
    shell_write_file("a/deep/inner.h", "#  include <last.h>\n");
    shell_write_file("b/last.h", "#define ONE(x) \\\n __asm__(\"sett\\nmovt %0\" : \"=r\"(x))\n");
    shell_write_file("found.c", "#include <deep/outer.h>\n" MAIN("ONE(x);"));
    shell_write_file("named.c", "#include HEADER\n" MAIN("ONE(x);"));
    shell_write_file("bare.c", MAIN("ONE(x);"));
    assert_shell(1, "pvrsim cc -I a -isystem b found.c && ./a.out");
    assert_string_equal(shell_output(), "");
    static const char *const ways[] = {
        "CPATH=a:b pvrsim cc found.c",
        "pvrsim cc '-DHEADER=\"b/last.h\"' named.c",
        "pvrsim cc -include b/last.h bare.c",
        "pvrsim cc -Ia -Ib -xc - <found.c",
        "pvrsim cc -Ia -Ib -E found.c -o found.i && pvrsim cc found.i",
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_shell(0, "rm a.out && %s && ! ./a.out", ways[i]);
}

TEST(outputs_and_dependencies_keep_their_names_and_nothing_is_left_behind)
{
    shell_write_file("one.h", "#define SET sett\n");
    shell_write_file("first.c", "#include \"one.h\"\n" MAIN("asm(\"sett\");"));
    shell_write_file("second.S", "#include \"one.h\"\nSET\n");
    assert_shell(0, "mkdir out temporary && export TMPDIR=$PWD/temporary && "
                    "pvrsim cc -MMD -c first.c second.S && "
                    "pvrsim cc -MD -MP -c first.c -o out/other.o && rmdir temporary");
    assert_shell(0, "test -e first.o -a -e second.o && cat first.d second.d out/other.d | "
                    "tr -d '\\\\\\n' | tr -s ' '");
    assert_output_has("first.o: first.c ");
    assert_output_has("second.o: second.S ");
    assert_output_has("out/other.o: ");
    assert_shell(0, "grep -qw first.c out/other.d");
    assert_shell(0, "grep -q one.h first.d && grep -q one.h second.d");
}

TEST(the_output_does_not_replace_a_source)
{
    shell_write_file("only.c", MAIN("asm(\"sett\");"));
    assert_shell(2, "pvrsim cc only.c -o ./only.c");
    assert_shell(0, "grep -q sett only.c");
}

TEST(the_lines_round_a_statement_keep_their_numbers_and_their_warnings)
{
    shell_write_file("warn.c", "int f(int x) {\n    asm(\"shll %0\"\n        : \"+r\"(x));\n"
                               "    int idle;\n    return x;\n}\n");
    assert_shell(0, "pvrsim cc -Wall -c warn.c");
    assert_output_has("warn.c:4:9: warning: unused variable");
}

TEST(a_file_that_nothing_calls_may_be_dropped_with_what_it_lacks)
{
    shell_write_file("dead.s", ".global _dead\n_dead: mov.l 1f, r0\njmp @r0\nnop\n"
                               ".align 2\n1: .long _missing\n");
    shell_write_file("live.c", MAIN(""));
    assert_shell(0, "pvrsim cc live.c dead.s -Wl,--gc-sections && ./a.out");
    assert_shell(1, "pvrsim cc live.c dead.s");
    assert_output_has("missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_statement_that_cannot_run_is_an_error_at_its_line),
        cmocka_unit_test(so_it_is_in_a_file_of_assembly),
        cmocka_unit_test(a_missing_assembler_is_named_only_when_it_is_needed),
        cmocka_unit_test(a_file_of_the_hosts_assembly_passes_through),
        cmocka_unit_test(data_has_the_consoles_names_and_alignment),
        cmocka_unit_test(findings_name_the_line_of_the_assembly),
        cmocka_unit_test(so_does_the_address_sanitizer),
        cmocka_unit_test(calls_that_look_alike_keep_their_own_lines),
        cmocka_unit_test(pref_and_its_builtin_flush_a_store_queue),
        cmocka_unit_test(the_distance_from_a_global_or_the_heap_to_mains_stack_fits_a_register),
        cmocka_unit_test(assembly_is_found_wherever_the_compiler_would_find_it),
        cmocka_unit_test(outputs_and_dependencies_keep_their_names_and_nothing_is_left_behind),
        cmocka_unit_test(the_output_does_not_replace_a_source),
        cmocka_unit_test(the_lines_round_a_statement_keep_their_numbers_and_their_warnings),
        cmocka_unit_test(a_file_that_nothing_calls_may_be_dropped_with_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
