/* Installing libraries in the host's ports tree, and building with CMake. */
#include "building.h"

#define WORD_SOURCE "int word(void) { return 42; }\n"
#define WORD_HEADER "int word(void);\n"

/* A game that names no folder must find the header and the library, and return what word does. */
static void assert_game_gets(int word, const char *header, const char *libraries)
{
    assert_shell(
        word,
        "mkdir -p game && cd game && echo '#include <%s>\nint main(void) { return word(); }'"
        " >main.c && echo 'game.elf: ; kos-cc -o $@ main.c %s' >Makefile && pvrsim make &&"
        "build-pvrsim/game.elf",
        header, libraries);
}

static void write_library(void)
{
    assert_shell(0, "mkdir -p lib/include/word");
    shell_write_file("lib/word.c", WORD_SOURCE);
    shell_write_file("lib/include/word/word.h", WORD_HEADER);
}

/* A collection that works as kos-ports does: each port is linked into include/ and lib/. */
static void write_collection(void)
{
    assert_shell(
        0, "mkdir -p ports/scripts ports/top/dist ports/base/dist ports/lib/.kos-ports &&"
           "cd ports && mkdir -p base/build base/inst/lib && touch base/build-stamp config.mk &&"
           "echo console | tee lib/.kos-ports/base lib/libbase.a >base/inst/lib/libbase.a");
    shell_write_file(
        "ports/scripts/kos-ports.mk",
        "install: build-stamp\n"
        "\tfor name in $(DEPENDENCIES); do test -f $(KOS_PORTS)/lib/.kos-ports/$$name; done\n"
        "\tmkdir -p inst && cp dist/*.h build/*.a inst\n"
        "\tln -sfn $(KOS_PORTS)/$(NAME)/inst $(KOS_PORTS)/include/$(NAME)\n"
        "\tln -sf $(KOS_PORTS)/$(NAME)/inst/lib$(NAME).a $(KOS_PORTS)/lib\n"
        "\techo 1 >$(KOS_PORTS)/lib/.kos-ports/$(NAME)\n"
        "build-stamp:\n\tmkdir build\n\tkos-cc -c dist/$(NAME).c -o build/a.o\n"
        "\t$(KOS_AR) rcs build/lib$(NAME).a build/a.o\n\ttouch $@\n");
    shell_write_file("ports/base/Makefile", "NAME = base\nDEPENDENCIES = zlib\n"
                                            "include ${KOS_PORTS}/scripts/kos-ports.mk\n");
    shell_write_file("ports/base/dist/base.h", "int base(void);\n");
    shell_write_file("ports/base/dist/base.c", "int base(void) { return 40; }\n");
    shell_write_file("ports/top/Makefile", "NAME = top\r\nDEPENDENCIES = base\r\n"
                                           "include ${KOS_PORTS}/scripts/kos-ports.mk\r\n");
    shell_write_file("ports/top/dist/top.h", WORD_HEADER);
    shell_write_file("ports/top/dist/top.c",
                     "#include <base/base.h>\nint word(void) { return base() + 2; }\n");
}

TEST(a_port_is_installed_with_what_it_needs_and_the_consoles_stay_as_they_are)
{
    write_collection();
    assert_shell(0, "cd ports && " SNAPSHOT " >../before && pvrsim make -C top install && " SNAPSHOT
                    " | cmp - ../before && test ! -e top/build-pvrsim");
    assert_game_gets(42, "top/top.h", "-ltop -lbase");

    assert_shell(0, "sed -i s/40/50/ ports/base/dist/base.c && echo new >ports/config.mk &&"
                    "pvrsim make -C ports/base install && grep new 'host ports/config.mk'");
    assert_game_gets(52, "top/top.h", "-ltop -lbase");

    assert_shell(2, "PVRSIM_PORTS=$PWD/ports pvrsim make -C ports/top install");
    assert_output_has("set PVRSIM_PORTS");
    assert_shell(2, "mkdir -p mine/scripts && touch mine/scripts/only &&"
                    "PVRSIM_PORTS=$PWD/mine pvrsim make -C ports/top install");
    assert_shell(0, "test -e mine/scripts/only");
    assert_shell(2, "rm -r ports/base 'host ports' && pvrsim make -C ports/top install");
    assert_output_has("top needs the port base");
}

TEST(a_library_installs_itself_as_it_would_among_the_addons)
{
    write_library();
    shell_write_file("lib/Makefile", "libword.a: word.o\n\tkos-ar rcs $@ $^\n" RULES
                                     "install:\n\tcp libword.a $(KOS_BASE)/addons/lib/dreamcast\n"
                                     "\tln -s $(CURDIR)/include/word $(KOS_PORTS)/include/w\n");
    assert_shell(0, "pvrsim make -C lib install && rm -r lib");
    assert_game_gets(42, "w/word.h", "-lword");
}

TEST(a_library_that_cannot_install_itself_is_collected)
{
    write_library();
    shell_write_file("lib/Makefile", "libword.a: word.o\n\tkos-ar rcs $@ $^\n" RULES);
    assert_shell(0, "echo console >lib/libother.a && pvrsim make -C lib install &&"
                    "test ! -e 'host ports/lib/libother.a'");
    assert_game_gets(42, "word/word.h", "-lword");

    assert_shell(2, "printf 'all:\ninstall: ; cp word.c $(TO)' >lib/Makefile &&"
                    "pvrsim make -C lib install TO=$PWD/elsewhere");
    assert_output_has("cp may not create");
}

TEST(a_library_is_configured_for_the_console)
{
    write_library();
    shell_write_file("lib/configure",
                     "#!/bin/sh\ntest \"$1\" = --host=sh-elf || exit\n"
                     "sed \"s|@CC@|$CC|; s|@prefix@|${2#*=}|\" Makefile.in >Makefile\n");
    shell_write_file("lib/Makefile.in", "libword.a:\n\t@CC@ -c word.c\n\tsh-elf-ar rc $@ word.o\n"
                                        "install:\n\tcp libword.a @prefix@/lib\n"
                                        "\tcp include/word/word.h @prefix@/include\n");
    assert_shell(0, "cd lib && chmod +x configure && echo console | tee Makefile >libword.a &&"
                    "pvrsim make install");
    assert_game_gets(42, "word.h", "-lword");
}

TEST(a_cmake_library_is_installed)
{
    building_need("cmake");
    write_library();
    shell_write_file("lib/word.c", "int word(void) { return WORD; }\n");
    shell_write_file("lib/CMakeLists.txt", "cmake_minimum_required(VERSION 3.13)\nproject(word C)\n"
                                           "add_library(word word.c)\ninstall(TARGETS word)\n"
                                           "add_compile_definitions(WORD=${WORD})\n"
                                           "install(FILES include/word/word.h TYPE INCLUDE)\n");
    assert_shell(0, "pvrsim make -C lib install WORD=9");
    assert_game_gets(9, "word.h", "-lword");
}

TEST(a_cmake_project_is_set_up_as_by_kos_and_gets_its_romdisk)
{
    building_need("cmake");
    assert_shell(0, "mkdir -p 'a game/files' && printf one >'a game/files/a'");
    shell_write_file("a game/main.c", READER);
    shell_write_file("a game/data.S", ".data\n.long 1\n");
    shell_write_file(
        "a game/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.13)\nproject(game C ASM)\ninclude(kallistios)\n"
        "if(UNIX OR NOT CMAKE_CROSSCOMPILING OR NOT EXISTS $ENV{KOS_BASE}/utils/bin2o\n"
        "   OR NOT EXISTS ${KOS_BASE}/utils/genromfs/genromfs)\n"
        "  message(FATAL_ERROR \"not as with KOS\")\nendif()\nfind_package(ZLIB REQUIRED)\n"
        "add_executable(game main.c data.S)\ntarget_link_libraries(game kosutils)\n"
        "kos_add_binary(game files/a blob)\ntarget_link_options(game PRIVATE -ublob)\n"
        "if(PLATFORM_DREAMCAST)\n  kos_add_romdisk(game files)\nendif()\n");
    assert_shell(0,
                 "cd a* && cmake -B out -DCMAKE_TOOLCHAIN_FILE=\"$(pvrsim make --cmake-toolchain)\""
                 " && cmake --build out && out/game.elf /rd/a && nm out/game.elf");
    assert_output_has(" blob_end\n");
    assert_output_has("<one>");

    /* The folder that stands for the console's holds a cache that names other places. */
    shell_write_file("a game/Makefile", "all:\n\tkos-cmake -B out\n\t$(MAKE) -C out\n");
    assert_shell(0,
                 "cd a* && printf two >files/a && pvrsim make && build-pvrsim/out/game.elf /rd/a");
    assert_output_has("<two>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BUILDING_TEST(a_port_is_installed_with_what_it_needs_and_the_consoles_stay_as_they_are),
        BUILDING_TEST(a_library_installs_itself_as_it_would_among_the_addons),
        BUILDING_TEST(a_library_that_cannot_install_itself_is_collected),
        BUILDING_TEST(a_library_is_configured_for_the_console),
        BUILDING_TEST(a_cmake_library_is_installed),
        BUILDING_TEST(a_cmake_project_is_set_up_as_by_kos_and_gets_its_romdisk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
