#include "building.h"

#include <unistd.h>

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

TEST(rules_that_come_first_make_all_and_a_romdisk_has_its_size)
{
    assert_shell(0, "mkdir files && echo text >files/a");
    shell_write_file("main.c", "#include <stdio.h>\nextern const int romdisk_size;\n"
                               "int main(void) { printf(\"%d\\n\", romdisk_size); }\n");
    shell_write_file("Makefile",
                     "KOS_ROMDISK_DIR = files\n" RULES "other: ; false\nall : game.elf\n"
                     "game.elf: main.o romdisk.o\n\tkos-cc -o $@ $^\n");
    assert_shell(0, "pvrsim make -s && "
                    "test $(build-pvrsim/game.elf) = $(wc -c <build-pvrsim/.tree/romdisk.img)");
    assert_string_equal(shell_output(), "");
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
    assert_shell(2, "pvrsim make -sC");
    assert_output_has("-sC needs a value");
    assert_shell(2, "echo all: >Makefile && ln -s . build-pvrsim && pvrsim make");
    assert_output_has("holds the project");
    assert_shell(2, "pvrsim make --genromfs -f a.img -d absent");
    assert_output_has("cannot read absent");
}

TEST(a_failure_is_seen_under_a_parent_that_ignores_its_children)
{
    shell_write_file("Makefile", "all: ; false\n");
    assert_shell(2, "env --ignore-signal=CHLD pvrsim make");
    assert_shell(1, "echo bad >a.c && env --ignore-signal=CHLD pvrsim cc -c a.c");
}

TEST(the_projects_own_program_gets_its_name)
{
    assert_shell(0, "mkdir a game z");
    shell_write_file("game/Makefile", "all:\n\tcp /bin/false ../a/game.elf\n"
                                      "\t$(KOS_STRIP) -R .comment /bin/true -o game.elf\n"
                                      "\tcp /bin/false ../z/game.elf\n");
    assert_shell(0, "pvrsim make -C game && game/build-pvrsim/game.elf");
}

TEST(links_keep_their_meaning)
{
    assert_shell(
        0, "mkdir game engine art && printf sword >art/a && ln -s \"$PWD/art\" game/art &&"
           "echo 'WORD = found' >engine/settings.mk && ln -s ../engine/rules.mk game/Makefile");
    shell_write_file("engine/rules.mk", "include $(dir $(realpath $(firstword $(MAKEFILE_LIST))))"
                                        "settings.mk\nall:\n\t@test -L art\n\t@printf ed >>art/a\n"
                                        "\t@echo $(WORD) `cat ../art/a`\n");
    assert_shell(0, "pvrsim make -sC game && cat art/a && echo .");
    assert_output_has("found sworded\nsword.");
}

TEST(only_what_the_build_reads_is_copied)
{
    assert_shell(
        0, "mkdir -p game/art private && echo used >game/art/a && echo kept >game/art/b &&"
           "echo kept >private/tax && cd game && mkdir ../fast && ln -s ../fast build-pvrsim");
    shell_write_file("game/Makefile", "out:\n\tls -l art ..\n\tcat art/a >$@\n"
                                      "backup:\n\tcp out ../private/\n");
    assert_shell(0, "pvrsim make -C game && cd -P fast/.tree/.. && echo $(find . | sort).");
    assert_output_has("\n. ./game ./game/Makefile ./game/art ./game/art/a ./game/out.");
}

TEST(a_folder_that_the_build_adds_to_can_be_mounted_whole)
{
    shell_write_file("main.c", READER);
    shell_write_file("Makefile", "game.elf: main.o disc/art/made\n\tkos-cc -o $@ $<\n" RULES
                                 "disc/art/made:\n\tmkdir -p disc/art && printf made >$@\n");
    assert_shell(0,
                 "mkdir -p disc/music && printf song >disc/music/a && pvrsim make && pvrsim make &&"
                 "test -L build-pvrsim/.tree/disc/music/a");
    assert_shell(
        0, "PVRSIM_CD=build-pvrsim/.tree/disc build-pvrsim/game.elf /cd/art/made /cd/music/a");
    assert_output_has("<made><song>");
}

TEST(two_builds_take_turns)
{
    shell_write_file("Makefile", "all:\n\t@echo in; sleep 0.2; echo out\n");
    assert_shell(0, "{ pvrsim make & pvrsim make; wait; } 2>/dev/null");
    assert_output_has("in\nout\nin\nout\n");
}

TEST(a_build_that_was_killed_leaves_no_hollow_file)
{
    shell_write_file("Makefile", "out:\n\t@ls\n\t@$(STOP)\n\t@cat asset >$@\n");
    assert_shell(137, "echo whole >asset && sh -c 'exec pvrsim make \"STOP=kill -9 $$\"'");
    assert_shell(0, "pvrsim make && cat build-pvrsim/.tree/out");
    assert_output_has("whole");
}

/* A romdisk keeps links as links, which KOS cannot open. */
TEST(the_mirror_packs_the_same_romdisk_as_the_originals_do)
{
    assert_shell(0,
                 "mkdir rd && cd rd && echo one >a && ln a b && ln -s a c && ln -s \"$PWD/a\" d");
    shell_write_file("Makefile", "rd.img:\n\tgenromfs -f $@ -d rd\n");
    assert_shell(0, "pvrsim make && pvrsim make --genromfs -f direct -d rd &&"
                    "cmp direct build-pvrsim/.tree/rd.img && test $(grep -ac one direct) = 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BUILDING_TEST(a_project_builds_beside_its_console_build_and_follows_its_edits),
        BUILDING_TEST(neighbouring_folders_are_built_in_the_copy_too),
        BUILDING_TEST(findings_name_the_original_file_and_new_flags_rebuild),
        BUILDING_TEST(rules_that_come_first_make_all_and_a_romdisk_has_its_size),
        BUILDING_TEST(files_are_linked_in_and_converters_are_the_users),
        BUILDING_TEST(a_library_built_the_addons_way_is_found),
        BUILDING_TEST(what_cannot_be_built_is_named),
        BUILDING_TEST(a_failure_is_seen_under_a_parent_that_ignores_its_children),
        BUILDING_TEST(the_projects_own_program_gets_its_name),
        BUILDING_TEST(links_keep_their_meaning),
        BUILDING_TEST(only_what_the_build_reads_is_copied),
        BUILDING_TEST(a_folder_that_the_build_adds_to_can_be_mounted_whole),
        BUILDING_TEST(two_builds_take_turns),
        BUILDING_TEST(a_build_that_was_killed_leaves_no_hollow_file),
        BUILDING_TEST(the_mirror_packs_the_same_romdisk_as_the_originals_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
