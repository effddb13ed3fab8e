/* The manual says what the command does: its examples run, and its options exist. */
#include "cli.h"

#define BLOCKS(language, page) \
    "awk '/^```/ { inside = $0 == \"```" language "\"; next } inside' \"$SOURCE/docs/" page "\""

static const char makefile[] = "TARGET = game.elf\n"
                               "OBJS = game.o\n"
                               "all: $(TARGET)\n"
                               "include $(KOS_BASE)/Makefile.rules\n"
                               "$(TARGET): $(OBJS)\n"
                               "\tkos-cc -o $(TARGET) $(OBJS)\n";

TEST(the_ci_page_works_as_written)
{
    shell_write_file("Makefile", makefile);
    assert_shell(0,
                 "sed 's/\"frames\", 3/\"frames\", 99/' \"$SOURCE/tests/cli/subject.c\" >game.c");
    assert_shell(0, "mkdir tests && " BLOCKS("c", "ci.md") " >tests/test_hero.c");
    assert_shell(0, BLOCKS("ini", "ci.md") " >pvrsim.ini");
    assert_shell(0, BLOCKS("sh", "ci.md") " >prepare.sh");
    assert_shell(0, BLOCKS("yaml", "ci.md") " | sed -n '/name: Compare/,/upload-artifact/s/^ "
                                            "\\{10\\}//p' >job.sh");

    assert_shell(0, "sh -e prepare.sh && sh -e job.sh");
    assert_output_has("passed: 60 frames, 0 errors, 0 warnings");
    assert_output_has("passed: 2 of 2 scenarios passed");
    assert_shell(
        0, "ls pvrsim-out/junit.xml pvrsim-out/report.html title.pvrcap tests/golden/hero.png");

    assert_shell(1, "cp tests/golden/title/frame-000060.png tests/golden/hero.png && ./test_hero");
    assert_output_has("pvrsim-out/hero-diff.png");
}

TEST(the_example_input_script_is_valid)
{
    assert_shell(0, "sed -n '/^# Start the game/,/^```/p' \"$SOURCE/docs/commands.md\" | "
                    "grep -v '```' >script && "
                    "pvrsim run --no-check --input script ./game frames=40 pads=1");
    assert_output_has("frame 40 port 1: 0000 0 0 0 -128\nframe 40 port 2: 0004");
}

TEST(the_manual_and_the_help_list_the_same_options)
{
    assert_shell(0, "pvrsim run --help | sed -n 's/^  \\(--[a-z-]*\\).*/\\1/p' | sort >help && "
                    "grep -x -e --golden help && "
                    "grep '^| `--' \"$SOURCE/docs/commands.md\" | sed 's/ | .*//' | "
                    "grep -o -e '--[a-z-]*' | sort | diff help -");
}

TEST(the_manual_names_every_report_key)
{
    assert_shell(1, "pvrsim run --golden g --update ./game && pvrsim run --golden g "
                    "--vram-budget 1 --capture c ./game color=0 mistake=error; "
                    "pvrsim replay c --golden g --vram-budget 1 --report r.json");
    assert_shell(0, "for key in $(sed -n 's/^ *\"\\([a-z_]*\\)\":.*/\\1/p' r.json); do "
                    "grep -qF \"\\`$key\\`\" \"$SOURCE/docs/commands.md\" || exit 1; echo $key; "
                    "done");
    assert_output_has("max_difference");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(the_ci_page_works_as_written),
        CLI_TEST(the_example_input_script_is_valid),
        CLI_TEST(the_manual_and_the_help_list_the_same_options),
        CLI_TEST(the_manual_names_every_report_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
