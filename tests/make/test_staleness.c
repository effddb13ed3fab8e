/* What has changed is built again, the rest is left alone, and the console's work is not used. */
#include "building.h"

#define OUT "build-pvrsim/.tree/out"

/* Runs a command that ends in a build, which must leave `text` in the file called out. */
#define assert_builds(command, text)                              \
    do {                                                          \
        assert_shell(0, command " && echo \"<$(cat " OUT ")>\""); \
        assert_output_has("<" text ">");                          \
    } while (0)

#define assert_idle(command)             \
    do {                                 \
        assert_shell(0, command);        \
        assert_output_lacks("# making"); \
    } while (0)

TEST(an_undeclared_header_rebuilds_its_users_only)
{
    shell_write_file("main.c", "#include \"word.h\"\nint main(void) { return WORD; }\n");
    shell_write_file("Makefile", "PARTS = main.o other.o\ngame.elf: $(PARTS)\n\tkos-cc -o $@ $^\n"
                                 ".c.o:\n\t$(KOS_CC) -Ifirst -Isecond -MD -c $< -o $@\n"
                                 "-include $(PARTS:.o=.d)\n");
    assert_shell(1, "mkdir second && echo '#define WORD 1' >second/word.h && echo 'int o;' >other.c"
                    "&& pvrsim make && build-pvrsim/game.elf");
    assert_output_lacks("warning");
    assert_shell(0, "pvrsim make");
    assert_output_has("up to date");

    /* An older time, as after unpacking a backup. */
    assert_shell(2, "echo '#define WORD 2' >second/word.h && touch -d 2001-01-01 second/word.h &&"
                    "pvrsim make && build-pvrsim/game.elf");
    assert_output_lacks("other.c");
    assert_shell(3, "mkdir first && echo '#define WORD 3' >first/word.h && pvrsim make &&"
                    "build-pvrsim/game.elf");
}

TEST(a_flag_rebuilds_wherever_it_comes_from)
{
    shell_write_file("Makefile", "-include local.mk\nB := $(shell cat b)\nC = $(wildcard c)\n"
                                 "out: OWN = 1\nout:\n\techo $(A)$(B)$(C)$(D) >$@ # making\n"
                                 "debug: D = debug\ndebug: out\nrun: out\n");
    assert_builds("touch b && pvrsim make A=1", "1");
    assert_idle("pvrsim make -j 2 A=1 run");
    assert_idle("TERM=other SSH_TTY=1 pvrsim make A=1 ./out");
    assert_builds("pvrsim make A=2", "2");
    assert_builds("pvrsim make A=1 A=2", "2");
    assert_builds("pvrsim make A=2 A=1", "1");
    assert_builds("MAKEFLAGS=A=7 pvrsim make", "7");
    assert_builds("MAKEFLAGS='-j2 A=8' pvrsim make", "8");
    assert_builds("A=3 pvrsim make", "3");
    assert_builds("pvrsim make debug", "debug");
    assert_builds("pvrsim make", "");
    assert_builds("echo 'A = 4' >local.mk && pvrsim make", "4");
    assert_builds("echo 5 >b && pvrsim make", "45");
    assert_builds("touch c && pvrsim make", "45c");
    assert_builds("sed -i s/echo/echo\\ 6/ Makefile && pvrsim make", "6 45c");
    assert_idle("pvrsim make");
}

TEST(a_makefile_counts_however_it_is_reached)
{
    shell_write_file("Makefile", "all:\n\t$(MAKE) -f inner debug\n");
    shell_write_file("inner", "-include $(wildcard *.mk)\ndebug: A = d\ndebug release: out\n"
                              "out:\n\techo $(A)$(B)$(file <word) >$@ # making\n");
    assert_builds("printf . >word && pvrsim make", "d.");
    assert_idle("pvrsim make");
    assert_builds("echo B = b >new.mk && pvrsim make", "db.");
    assert_builds("sed -i s/debug/release/ Makefile && pvrsim make", "b.");
    assert_idle("pvrsim make");
}

TEST(one_makefile_finds_what_another_made_in_the_same_folder)
{
    shell_write_file("Makefile", "all:\n\t$(MAKE) -f first WORD=a\n\t$(MAKE) -f second\n");
    shell_write_file("first", "table:\n\techo $(WORD) `cat more` >$@ # making\n");
    shell_write_file("second", "out: table\n\tcp $< $@ # making\n");
    assert_builds("touch more && pvrsim make", "a");
    assert_idle("pvrsim make");
    assert_builds("echo b >more && pvrsim make", "a b");
}

TEST(assets_count_however_a_recipe_finds_them)
{
    shell_write_file("Makefile", "out: pack\n\tcat pack $(FAR) | xargs >$@ # making\n"
                                 "pack:\n\t./pack.sh >$@ # making\n");
    assert_shell(0,
                 "mkdir v1 v2 && ln -s v1 art && echo a >v1/a && echo v2 >v2/a && echo far >far &&"
                 "echo 'cat art/*' >pack.sh && chmod +x pack.sh");
    assert_builds("pvrsim make FAR=$PWD/far", "a far");
    assert_idle("pvrsim make FAR=$PWD/far");
    assert_builds("echo near >far && pvrsim make FAR=$PWD/far", "a near");
    assert_builds("echo b >v1/b.o && pvrsim make", "a b");
    assert_builds("echo c >v1/c.a && pvrsim make", "a b c");
    assert_builds("rm v1/a && pvrsim make", "b c");
    assert_builds("ln -sfn v2 art && pvrsim make", "v2");
    assert_builds("echo 'echo more' >>pack.sh && pvrsim make", "v2 more");
    assert_idle("pvrsim make");
}

TEST(products_come_and_go_with_their_sources)
{
    shell_write_file("Makefile",
                     "out: $(patsubst %.png,rd/%.kmg,$(wildcard *.png)) $(wildcard *.txt)\n"
                     "\tcat rd/* $(filter %.txt,$^) | xargs >$@ # making\n"
                     "rd/%.kmg: %.png | rd\n\tcp $< $@ # making\nrd:\n\tmkdir $@\n");
    assert_builds("echo a >a.png && echo b >b.png && pvrsim make", "a b");
    assert_idle("touch screenshot.bmp && pvrsim make");
    assert_builds("echo t >t.txt && touch -d 2001-01-01 t.txt && pvrsim make", "a b t");
    assert_idle("pvrsim make");
    assert_builds("rm a.png && pvrsim make", "b t");
    assert_builds("echo c >c.png && mkdir rd && echo console >rd/c.kmg && pvrsim make", "b c t");
    assert_builds("pvrsim make FLAG=1", "b c t");
}

TEST(a_make_within_a_recipe_counts_for_it)
{
    shell_write_file("Makefile",
                     "out: lib/part\n\tcp $< $@ # making\nlib/part:\n\t$(MAKE) -C lib\n");
    assert_shell(0, "mkdir lib && cd lib && echo 1 >a.in && echo 2 >b.in");
    shell_write_file("lib/Makefile", "part: $(patsubst %.in,%.x,$(wildcard *.in))\n"
                                     "\tcat $^ | xargs >$@ # making\n%.x: %.in\n\tcp $< $@\n");
    assert_builds("pvrsim make", "1 2");
    assert_idle("pvrsim make");
    assert_builds("echo 3 >lib/a.in && pvrsim make", "3 2");
    assert_output_lacks("b.in");
    assert_builds("echo 4 >lib/b.in && pvrsim make", "3 4");
    assert_builds("echo 5 >lib/c.in && pvrsim make", "3 4 5");
    assert_idle("pvrsim make");
}

TEST(generated_makefiles_and_intermediate_files_settle)
{
    shell_write_file("Makefile",
                     "out: a.last\n\techo $(WORD) `cat $<` >$@ # making\ninclude word.mk\n"
                     "word.mk:\n\techo WORD = `cat word` >$@ # making\n"
                     "%.last: %.mid\n\tcp $< $@\n%.mid: %.first\n\tcat $< hidden >$@\n");
    assert_builds("echo one >word && touch a.first && echo 1 >hidden && pvrsim make", "one 1");
    assert_idle("pvrsim make");
    assert_builds("echo two >word && pvrsim make", "two 1");
    assert_idle("pvrsim make");
    assert_builds("echo 2 >hidden && pvrsim make", "two 2");
    assert_idle("pvrsim make");
}

TEST(the_users_edit_overrules_a_recipes)
{
    shell_write_file("Makefile", "out:\n\tsed -i s/^/+/ source\n\tcp source $@ # making\n");
    assert_builds("echo 1 >source && pvrsim make", "+1");
    assert_idle("pvrsim make");
    assert_builds("echo 2 >source && pvrsim make", "+2");
}

TEST(a_folder_that_a_recipe_moved_something_into_still_follows_its_original)
{
    shell_write_file("Makefile", "all: files/made\n\t@cat files/*.txt\n"
                                 "files/made:\n\t@touch made && mv made files/\n");
    assert_shell(0, "mkdir files && echo 1 >files/a.txt && pvrsim make && echo 2 >files/a.txt &&"
                    "echo 3 >files/b.txt && pvrsim make");
    assert_string_equal(shell_output(), "1\n2\n3\n");
}

TEST(files_that_an_old_recipe_replaced_come_back)
{
    shell_write_file("Makefile",
                     "all:\n\t@cat b/c >/dev/null\n\t@rm -r a b && mkdir -p a/c && touch b\n");
    assert_shell(0, "mkdir a b && echo 1 >a/c && echo 2 >b/c && pvrsim make &&"
                    "echo 'all: ; @cat a/c b/c' >Makefile && pvrsim make");
    assert_string_equal(shell_output(), "1\n2\n");
}

TEST(a_recipe_that_failed_runs_again)
{
    shell_write_file("Makefile", "out:\n\t@echo half >$@; exit 1\n");
    assert_shell(2, "pvrsim make");
    assert_shell(2, "pvrsim make");
    shell_write_file("Makefile", "out:\n\t@echo half >$@\n\tabsent-converter $@\n");
    assert_shell(2, "pvrsim make");
    assert_shell(2, "pvrsim make");
}

TEST(nothing_that_a_console_build_left_is_used)
{
    shell_write_file("Makefile", "out: main.o table.h lib.a data | obj\n"
                                 "\techo `cat main.o table.h data/a; ar t lib.a` >$@\n"
                                 "%.o: %.c\n\tcp $< $@\ntable.h:\n\techo $(WHO) >$@\n"
                                 "lib.a: main.o\n\tar rc $@ $?\ndata:\n\tln -s $(WHO) $@\n"
                                 "obj:\n\tmkdir $@\n-include main.d\n");
    assert_shell(0,
                 "mkdir host console && echo host >host/a && echo console >console/a &&"
                 "echo console >main.c && make WHO=console && touch gone.o && ar r lib.a gone.o &&"
                 "echo 'main.o: /no/such/kos.h' >main.d && echo host >main.c && touch main.o out");
    assert_builds("pvrsim make WHO=host", "host host host main.o");
    assert_builds("echo again | tee main.o table.h >out && pvrsim make WHO=host",
                  "host host host main.o");
    assert_builds("sed -i s/table.h/new.h/ Makefile && echo console >new.h && pvrsim make WHO=host",
                  "host host host main.o");
}

TEST(a_file_that_cannot_be_made_here_is_taken_as_it_is)
{
    shell_write_file("Makefile",
                     "out: a.kmg b.kmg game.wad main.o\n\tcat $^ | xargs >$@\n"
                     "%.kmg: %.png\n\t@true\n\tabsent-converter $<\n%.o: %.c\n\tcp $< $@\n"
                     "game.wad:\n\t@echo bring your own; false\n");
    assert_shell(0, "touch -d 2001-01-01 a.png b.png && echo a >a.kmg && echo b >b.kmg &&"
                    "echo wad >game.wad && echo host >main.c && echo console >main.o");
    assert_builds("pvrsim make", "a b wad host");
    assert_output_has("a.kmg could not be made again");
    assert_builds("pvrsim make", "a b wad host");
    assert_output_lacks("absent-converter");
    assert_shell(2, "touch b.png && pvrsim make");
    assert_builds("echo new >b.kmg && pvrsim make", "a new wad host");
}

TEST(a_recipe_that_can_work_here_is_never_replaced_by_the_consoles_result)
{
    shell_write_file("Makefile", "out: table game.wad\n\tcp $< $@\ntable:\n\tgrep good data >$@\n"
                                 "game.wad:\n\tfalse\n");
    assert_builds("echo console >table && echo bad >data && touch game.wad && pvrsim make",
                  "console");
    assert_builds("echo good 1 >data && pvrsim make", "good 1");
    assert_builds("echo good 2 >data && pvrsim make", "good 2");
    assert_shell(2, "echo bad >data && pvrsim make");
    assert_builds("echo good 3 >data && pvrsim make", "good 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BUILDING_TEST(an_undeclared_header_rebuilds_its_users_only),
        BUILDING_TEST(a_flag_rebuilds_wherever_it_comes_from),
        BUILDING_TEST(a_makefile_counts_however_it_is_reached),
        BUILDING_TEST(one_makefile_finds_what_another_made_in_the_same_folder),
        BUILDING_TEST(assets_count_however_a_recipe_finds_them),
        BUILDING_TEST(products_come_and_go_with_their_sources),
        BUILDING_TEST(a_make_within_a_recipe_counts_for_it),
        BUILDING_TEST(generated_makefiles_and_intermediate_files_settle),
        BUILDING_TEST(the_users_edit_overrules_a_recipes),
        BUILDING_TEST(a_folder_that_a_recipe_moved_something_into_still_follows_its_original),
        BUILDING_TEST(files_that_an_old_recipe_replaced_come_back),
        BUILDING_TEST(a_recipe_that_failed_runs_again),
        BUILDING_TEST(nothing_that_a_console_build_left_is_used),
        BUILDING_TEST(a_file_that_cannot_be_made_here_is_taken_as_it_is),
        BUILDING_TEST(a_recipe_that_can_work_here_is_never_replaced_by_the_consoles_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
