#include "harness.h"
#include "shell.h"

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

#define LIST_SOURCES "find . -name build-pvrsim -prune -o -type f -printf '%%p %%s %%T@\\n' | sort"

TEST(a_project_builds_beside_its_console_build_and_follows_its_edits)
{
    assert_shell(0, "mkdir -p 'my game/romdisk/sub' && cd 'my game' && printf one >romdisk/sub/a &&"
                    "printf x >romdisk/gone && echo SH-4 >main.o && echo SH-4 >game.elf");
    assert_int_equal(chdir("my game"), 0);
    shell_write_file("main.c", READER);
    shell_write_file("Makefile", "OBJS = main.o romdisk.o\nKOS_ROMDISK_DIR = romdisk\n" RULES
                                 "game.elf: $(OBJS)\n\tkos-cc -o $@ $(OBJS) -lkosutils\n"
                                 "clean:\n\trm -f $(OBJS) game.elf romdisk.img\n");
    assert_shell(0, "touch main.o game.elf && " LIST_SOURCES " >../before");
    assert_shell(0, "KOS_CFLAGS=-DCONSOLE=\\( KOS_CC=sh-elf-absent pvrsim make -j2");
    assert_shell(0, "pvrsim run --headless build-pvrsim/game.elf /rd/SUB/a /rd/gone");
    assert_output_has("<one><x>");
    assert_shell(0, "pvrsim make");
    assert_output_lacks("kos-cc");
    assert_shell(0, LIST_SOURCES " | cmp - ../before");

    assert_shell(0, "printf two >romdisk/sub/a && rm romdisk/gone && cd .. && pvrsim make -C my*");
    assert_output_lacks("main.c");
    assert_shell(0, "build-pvrsim/game.elf /rd/sub/a /rd/gone");
    assert_output_has("<two><?>");
    assert_shell(0, "pvrsim run --headless --romdisk romdisk/sub build-pvrsim/game.elf /rd/a");
    assert_output_has("<two>");

    assert_shell(
        0, "pvrsim make clean && test ! -L build-pvrsim/game.elf && grep SH-4 main.o game.elf");
}

TEST(neighbouring_folders_are_built_in_the_copy_too)
{
    assert_shell(0, "mkdir game common include huge && touch huge/video &&"
                    "echo '#define WORD 42' >include/word.h && echo SH-4 >common/word.o");
    shell_write_file("rules.mk", "all: game.elf\n" RULES "game.elf: $(OBJS)\n\tkos-cc -o $@ $^\n");
    shell_write_file("common/word.c", "#include \"../include/word.h\"\nint word = WORD;\n");
    shell_write_file("game/main.c", "extern int word;\nint main(void) { return word; }\n");
    shell_write_file("game/Makefile", "TOP := ..\r\nOBJS = main.o $(TOP)/common/word.o\r\n"
                                      "include ../rules.mk\r\n");
    assert_shell(0, "touch common/word.o && " LIST_SOURCES " | grep -v before >before");
    assert_shell(42, "cd game && pvrsim make && build-pvrsim/game.elf");
    assert_shell(0, LIST_SOURCES " | grep -v before | cmp - before");
    assert_shell(1, "find game -name video | grep .");

    assert_shell(43, "echo '#define WORD 43' >include/word.h && cd game && pvrsim make &&"
                     "build-pvrsim/game.elf");
}

TEST(findings_name_the_original_file_and_new_flags_rebuild)
{
    assert_shell(0, "mkdir src");
    shell_write_file("src/main.c",
                     "#include <kos.h>\nint main(void) {\n    pvr_init_defaults();\n"
                     "#ifdef SLIP\n    *(vuint8 *)pvr_mem_malloc(32) = 1;\n#endif\n}\n");
    shell_write_file("Makefile", "TARGET = out/game.elf\nall: $(TARGET)\n" RULES
                                 "$(TARGET): src/main.o\n\tmkdir -p out\n"
                                 "\t$(KOS_CC) $(KOS_CFLAGS) $(KOS_LDFLAGS) -o $@ $(KOS_START) $^ "
                                 "$(KOS_LIBS)\n\t$(KOS_STRIP) $@\n"
                                 "run: $(TARGET)\n\t$(KOS_LOADER) $(TARGET)\n");
    assert_shell(0, "pvrsim make run");
    assert_shell(0, "PVRSIM_CFLAGS=-DSLIP pvrsim make");
    assert_shell(1, "pvrsim run --headless build-pvrsim/out/game.elf");
    assert_output_has("src/main.c:5");
    assert_output_lacks(".copy");
}

TEST(files_are_linked_in_and_converters_are_the_users)
{
    shell_write_file("main.c",
                     "#include <stdio.h>\n"
                     "extern char font[], font_end[], map_data[];\nextern int map_size;\n"
                     "int main(void) { printf(\"%.*s %.*s\", (int)(font_end - font), font,"
                     "map_size, map_data); }\n");
    shell_write_file("Makefile", "game.elf: main.o font.o map.o\n\tkos-cc -o $@ $^\n" RULES
                                 "font.o:\n\t$(KOS_BASE)/utils/bin2o/bin2o 'a \"font\"' font $@\n"
                                 "map.c:\n\t$(KOS_BASE)/utils/vqenc/vqenc map.kmg\n"
                                 "\t$(KOS_BASE)/utils/bin2c/bin2c map.kmg $@ map\n");
    assert_shell(2, "printf glyphs >'a \"font\"' && KOS_BASE='my kos' pvrsim make");
    assert_output_has("needs vqenc");

    assert_shell(0, "mkdir -p 'my kos/utils/vqenc'");
    shell_write_file("my kos/utils/vqenc/vqenc", "#!/bin/sh\nprintf packed >\"$1\"\n");
    assert_shell(0, "chmod +x my*/utils/vqenc/vqenc && KOS_BASE='my kos' pvrsim make -s &&"
                    "test ! -e map.kmg -a -e build-pvrsim/.tree/map.kmg && build-pvrsim/game.elf");
    assert_output_has("glyphs packed");
}

TEST(a_library_built_the_addons_way_is_found)
{
    assert_shell(0, "mkdir game libword && echo 'int word = 42;' >libword/word.c");
    shell_write_file("libword/Makefile", "TARGET = libword.a\nOBJS = word.o\n"
                                         "include $(KOS_BASE)/addons/Makefile.prefab\n");
    shell_write_file("game/main.c", "extern int word;\nint main(void) { return word; }\n");
    shell_write_file("game/Makefile", "game.elf: main.o\n\t$(MAKE) -C ../libword\n"
                                      "\tkos-cc -o $@ $^ -lword\n" RULES);
    assert_shell(42, "pvrsim make -C game && test -f game/build-pvrsim/libword.a &&"
                     "test ! -e libword/word.o && game/build-pvrsim/game.elf");
}

TEST(what_cannot_be_built_is_named)
{
    assert_shell(2, "pvrsim make");
    assert_output_has("no Makefile");
    assert_shell(1, "test -e build-pvrsim");
    shell_write_file("Makefile", "all: fast.o\n" RULES);
    assert_shell(2, "touch fast.s && pvrsim make");
    assert_output_has("SH-4 assembly");
    assert_shell(2, "pvrsim make --genromfs -f a.img -d absent");
    assert_output_has("cannot read absent");
}

TEST(a_cmake_project_gets_its_romdisk)
{
    if (shell("command -v cmake")) {
        print_message("needs cmake\n");
        skip();
    }
    assert_shell(0, "mkdir -p 'a game/files' && printf one >'a game/files/a'");
    shell_write_file("a game/main.c", READER);
    shell_write_file("a game/CMakeLists.txt",
                     "cmake_minimum_required(VERSION 3.13)\nproject(game C)\ninclude(kallistios)\n"
                     "add_executable(game main.c)\ntarget_link_libraries(game kosutils)\n"
                     "kos_add_binary(game files/a blob)\n"
                     "if(PLATFORM_DREAMCAST)\n  kos_add_romdisk(game files)\nendif()\n");
    assert_shell(0,
                 "cd a* && cmake -B out -DCMAKE_TOOLCHAIN_FILE=\"$(pvrsim make --cmake-toolchain)\""
                 " && cmake --build out && out/game.elf /rd/a && nm out/game.elf");
    assert_output_has(" blob_end\n");
    assert_output_has("<one>");
}

#define IN_SCRATCH(test) \
    cmocka_unit_test_setup_teardown(test, shell_enter_scratch, shell_leave_scratch)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_project_builds_beside_its_console_build_and_follows_its_edits),
        IN_SCRATCH(neighbouring_folders_are_built_in_the_copy_too),
        IN_SCRATCH(findings_name_the_original_file_and_new_flags_rebuild),
        IN_SCRATCH(files_are_linked_in_and_converters_are_the_users),
        IN_SCRATCH(a_library_built_the_addons_way_is_found),
        IN_SCRATCH(what_cannot_be_built_is_named),
        IN_SCRATCH(a_cmake_project_gets_its_romdisk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
