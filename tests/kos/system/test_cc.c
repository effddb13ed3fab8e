#include "harness.h"
#include "shell.h"

#include <stdio.h>

#define BYTE_STORE                                       \
    "#include <kos.h>\n"                                 \
    "int main(void) {\n"                                 \
    "    pvr_init_defaults();\n"                         \
    "    volatile uint8 *texels = pvr_mem_malloc(64);\n" \
    "    texels[1] = 7;\n"                               \
    "    return 0;\n"                                    \
    "}\n"

TEST(console_options_and_libraries_are_accepted_in_separate_steps)
{
    shell_write_file("my game.c",
                     "#include <kos.h>\n#include <png/png.h>\n#include <kmg/kmg.h>\n"
                     "KOS_INIT_FLAGS(INIT_DEFAULT | INIT_MALLOCSTATS);\n"
                     "extern uint8 romdisk[];\nKOS_INIT_ROMDISK(romdisk);\n"
                     "int main(void) {\n"
                     "    kos_img_t image;\n"
                     "    printf(\"%d %g %ld\\n\", __PVRSIM__, fsqrt(9), (long)time(0));\n"
                     "    return kmg_to_img(\"/rd/a.kmg\", &image) == 0;\n"
                     "}\n");
    assert_shell(0, "pvrsim cc -Wall -Werror -ml -m4-single-only -mfsrra -matomic-model=soft-gusa "
                    "-flto -c 'my game.c'");
    assert_shell(0, "pvrsim cc -ml -m4-single -nostdlib -T/kos/shlelf.xc -o game 'my game.o' -lpng "
                    "-lz -lkmg -l pcx -lkosutils -Wl,--start-group -lkallisti -lc -Wl,--end-group");
    assert_shell(0, "./game");
    assert_output_has("1 3 946684800\n");
    assert_output_has("--romdisk DIR");
}

TEST(a_program_takes_its_dreamcast_path)
{
    shell_write_file("path.c",
                     "#if !_arch_dreamcast || !_arch_sub_pristine || !__DREAMCAST__ ||"
                     "!__LITTLE_ENDIAN__ || __linux__ || __unix__\n#error\n#endif\nint unix;\n");
    assert_shell(0, "pvrsim cc -c path.c");
}

TEST(a_program_may_call_libjpeg_itself)
{
    shell_write_file("photo.c", "#include <stdio.h>\n#include <jpeglib.h>\n"
                                "int main(void) {\n"
                                "    struct jpeg_error_mgr errors;\n"
                                "    return jpeg_std_error(&errors) != &errors;\n"
                                "}\n");
    assert_shell(0, "pvrsim cc photo.c -ljpeg && ./a.out");
}

TEST(multiplies_and_adds_are_fused_only_on_request)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("fma"))
        skip();
#endif
    /* The square is 1 + 2^-11 + 2^-24, whose last term a float cannot hold. */
    shell_write_file("fuse.c", "volatile float x = 1 + 0x1p-12F, y = 1 + 0x1p-11F;\n"
                               "int main(void) { return x * x - y == 0x1p-24F; }\n");
    assert_shell(0, "pvrsim cc -O2 fuse.c && ./a.out");
    assert_shell(1, "pvrsim cc -O2 -ffast-math -ffp-contract=fast fuse.c && ./a.out");

    shell_need_both_compilers();
    assert_shell(0, "CC=clang pvrsim cc -O2 -ffast-math fuse.c && ./a.out");
    assert_shell(1, "CC=clang pvrsim cc -O2 -ffast-math -ffp-contract=fast fuse.c && ./a.out");
    assert_string_equal(shell_output(), "");
}

TEST(headers_and_archives_are_found_in_the_ports_tree)
{
    assert_shell(0, "mkdir -p 'my ports/include' 'my ports/lib'");
    shell_write_file("my ports/include/port.h", "int port(void);\n");
    shell_write_file("port.c", "int port(void) { return 7; }\n");
    shell_write_file("user.c", "#include <port.h>\nint main(void) { return port(); }\n");
    assert_shell(0, "pvrsim cc -c port.c && ar rc 'my ports/lib/libport.a' port.o");
    assert_shell(7, "PVRSIM_PORTS='my ports' pvrsim cc user.c -lport && ./a.out");
}

TEST(a_program_may_ask_for_an_older_kos)
{
    shell_write_file("old.c", "int main(void) { return PVRSIM_KOS_RELEASE >> 8 != 0x0202; }\n");
    assert_shell(0, "PVRSIM_KOS=2.2 pvrsim cc old.c && ./a.out");
    assert_shell(2, "PVRSIM_KOS=1.3 pvrsim cc old.c");
    assert_output_has("must be 2.2 or master");
}

TEST(memory_forgives_what_a_console_forgives)
{
    shell_write_file("narrow.c",
                     "#include <kos.h>\nstatic char global;\nint main(void) {\n"
                     "    uint32 block = (uint32)malloc(1 << 22);\n"
                     "    *(volatile char *)block = *(volatile char *)(uint32)&global;\n"
                     "    printf(\"%lx\", block);\n"
                     "    (void)*(volatile char *)(block + (5 << 20)); /* past the end */\n"
                     "}\n");
    shell_need_both_compilers();
    assert_shell(0, "pvrsim cc -Wall -Werror narrow.c && ./a.out");
}

TEST(a_guess_of_the_hosts_compiler_does_not_fail_a_strict_build)
{
    shell_need_both_compilers();
    shell_write_file("guess.c", "int other(int);\n"
                                "int f(int a) { int b; if (a) b = other(a); return other(b); }\n");
    assert_shell(0, "CC=gcc pvrsim cc -O2 -Wall -Werror -c guess.c");
    assert_output_has("maybe-uninitialized");
    shell_write_file("sure.c", "void f(void) { int unused; }\n");
    assert_shell(1, "CC=gcc pvrsim cc -O2 -Wall -Werror -c sure.c");
}

TEST(a_function_that_is_missing_fails_the_build)
{
    shell_write_file("sound.c", "int mmu_page_map(void);\n"
                                "int main(void) { return mmu_page_map(); }\n");
    assert_shell(1, "pvrsim cc sound.c");
    assert_output_has("mmu_page_map");
}

TEST(stores_are_checked_unless_that_is_declined)
{
    shell_write_file("store.c", BYTE_STORE);
    assert_shell(0, "pvrsim cc -O2 -s store.c -o checked && "
                    "pvrsim cc -O2 --no-store-checks store.c -o plain");
    assert_shell(1, "pvrsim run --headless ./checked");
    assert_output_has("store.c:5");
    assert_shell(0, "pvrsim run --headless ./plain");
}

TEST(both_compilers_check_stores_beside_the_address_sanitizer)
{
    shell_need_both_compilers();
    shell_write_file("store.c", BYTE_STORE);
    static const char *const builds[] = { "CC=clang pvrsim cc",
                                          "CC=gcc pvrsim cc -fsanitize=address",
                                          "CC=clang pvrsim cc -fsanitize=address" };
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        assert_shell(0, "%s -O2 -c store.c && %s store.o -o checked", builds[i], builds[i]);
        assert_shell(1, "pvrsim run --headless ./checked");
        assert_output_has("store.c:5");
    }
}

TEST(the_cxx_library_sees_the_consoles_files_and_time)
{
    shell_write_file("old.cpp",
                     "#include <kos.h>\n#include <chrono>\n#include <fstream>\n"
                     "int main() {\n"
                     "    char word[8];\n"
                     "    std::ifstream(\"/rd/WORD\").getline(word, sizeof word);\n"
                     "    thd_sleep(5000);\n"
                     "    auto now = std::chrono::steady_clock::now().time_since_epoch();\n"
                     "    printf(\"%s %x %d\\n\", word, (uint32)vram_s,\n"
                     "           (int)(now / std::chrono::seconds(1)));\n"
                     "}\n");
    assert_shell(0, "mkdir rd && echo hello >rd/word && pvrsim c++ old.cpp -o old");
    assert_shell(0, "pvrsim run --headless --romdisk rd ./old");
    assert_output_has("hello 65000000 5\n");
}

TEST(the_headers_suit_old_and_new_languages)
{
    shell_need_both_compilers();
    shell_write_file(
        "all.c", "#include <kos.h>\n#include <dc/minifont.h>\n#include <jpeg/jpeg.h>\n"
                 "#include <kmg/kmg.h>\n#include <pcx/pcx.h>\n#include <png/png.h>\n"
                 "#include <zlib/zlib.h>\n#include <math.h>\n#include <signal.h>\n"
                 "#include <arch/dmac.h>\n#include <dc/perf_monitor.h>\n#include <arch/args.h>\n"
                 "#include <netdb.h>\n#include <sys/time.h>\n#include <pthread.h>\n");
    static const char *const languages[] = { "gcc -std=gnu89", "clang -std=c11", "gcc -std=gnu2x",
                                             "gcc -xc++ -std=gnu++98", "clang -xc++ -std=c++20" };
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        assert_shell(0, "CC='%s' pvrsim cc -Wall -Wextra -Werror -fsyntax-only all.c",
                     languages[i]);
}

TEST(a_build_may_name_pvrsim_as_its_compiler)
{
    assert_shell(0, "CC='pvrsim cc' pvrsim cc -dumpversion");
    assert_shell(2, "PVRSIM_CC=no-such-cc pvrsim cc a.c");
    assert_output_has("cannot run no-such-cc");
    assert_shell(0, "PVRSIM_CFLAGS='-DNAME=\"a b\"' pvrsim cc --show -c \"it's.c\"");
    assert_output_has(" 'it'\\''s.c' '-DNAME=a b' ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(console_options_and_libraries_are_accepted_in_separate_steps),
        cmocka_unit_test(a_program_takes_its_dreamcast_path),
        cmocka_unit_test(a_program_may_call_libjpeg_itself),
        cmocka_unit_test(multiplies_and_adds_are_fused_only_on_request),
        cmocka_unit_test(headers_and_archives_are_found_in_the_ports_tree),
        cmocka_unit_test(a_program_may_ask_for_an_older_kos),
        cmocka_unit_test(memory_forgives_what_a_console_forgives),
        cmocka_unit_test(a_guess_of_the_hosts_compiler_does_not_fail_a_strict_build),
        cmocka_unit_test(a_function_that_is_missing_fails_the_build),
        cmocka_unit_test(stores_are_checked_unless_that_is_declined),
        cmocka_unit_test(both_compilers_check_stores_beside_the_address_sanitizer),
        cmocka_unit_test(the_cxx_library_sees_the_consoles_files_and_time),
        cmocka_unit_test(the_headers_suit_old_and_new_languages),
        cmocka_unit_test(a_build_may_name_pvrsim_as_its_compiler),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
