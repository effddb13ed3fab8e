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

/* A sanitized library works only with the compiler that built it. */
static void need_other_compilers(void)
{
    if (shell("command -v gcc && command -v clang") || !shell("pvrsim cc --show -E x.c | grep -q "
                                                              "-e -fsanitize=address")) {
        print_message("needs gcc, clang and a build without sanitizers\n");
        skip();
    }
}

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

TEST(memory_forgives_what_a_console_forgives)
{
    shell_write_file("narrow.c",
                     "#include <kos.h>\nstatic char global;\nint main(void) {\n"
                     "    uint32 block = (uint32)malloc(1 << 22);\n"
                     "    *(volatile char *)block = *(volatile char *)(uint32)&global;\n"
                     "    printf(\"%lx\", block);\n"
                     "    (void)*(volatile char *)(block + (5 << 20)); /* past the end */\n"
                     "}\n");
    need_other_compilers();
    assert_shell(0, "pvrsim cc -Wall -Werror narrow.c && ./a.out");
}

TEST(a_function_that_is_missing_fails_the_build)
{
    shell_write_file("sound.c", "int snd_stream_init(void);\n"
                                "int main(void) { return snd_stream_init(); }\n");
    assert_shell(1, "pvrsim cc sound.c");
    assert_output_has("snd_stream_init");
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
    need_other_compilers();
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
    need_other_compilers();
    shell_write_file("all.c", "#include <kos.h>\n#include <dc/minifont.h>\n#include <jpeg/jpeg.h>\n"
                              "#include <kmg/kmg.h>\n#include <pcx/pcx.h>\n#include <png/png.h>\n"
                              "#include <zlib/zlib.h>\n#include <math.h>\n#include <signal.h>\n"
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
        cmocka_unit_test(memory_forgives_what_a_console_forgives),
        cmocka_unit_test(a_function_that_is_missing_fails_the_build),
        cmocka_unit_test(stores_are_checked_unless_that_is_declined),
        cmocka_unit_test(both_compilers_check_stores_beside_the_address_sanitizer),
        cmocka_unit_test(the_cxx_library_sees_the_consoles_files_and_time),
        cmocka_unit_test(the_headers_suit_old_and_new_languages),
        cmocka_unit_test(a_build_may_name_pvrsim_as_its_compiler),
    };
    return cmocka_run_group_tests(tests, shell_enter_scratch, shell_leave_scratch);
}
