/* Input scripts, as the program sees them. */
#include "cli.h"

#define RUN_SCRIPT "pvrsim run --input script %s ./game pads=1 2>/dev/null"

static const char clean_script[] =
    "2 press a\n2 axis joyy -128\n3 release a\n3 press start port 2\n"
    "3 axis rtrig 255\n";
static const char seen[] = "frame 1 port 1: 0000 0 0 0 0\n"
                           "frame 1 port 2: 0000 0 0 0 0\n"
                           "frame 2 port 1: 0004 0 0 0 -128\n"
                           "frame 2 port 2: 0000 0 0 0 0\n"
                           "frame 3 port 1: 0000 0 255 0 -128\n"
                           "frame 3 port 2: 0008 0 0 0 0\n";

TEST(polls_see_the_events_of_the_frame_being_built)
{
    shell_write_file("script", clean_script);
    assert_shell(0, RUN_SCRIPT, "");
    assert_string_equal(shell_output(), seen);
}

TEST(a_script_means_the_same_however_it_was_saved)
{
    static const char *const forms[] = {
        "2 press a\r\n2 axis joyy -128\r\n3 release a\r\n3 press start port 2\r\n3 axis rtrig 255",
        "2 press a\r2 axis joyy -128\r3 release a\r3 press start port 2\r3 axis rtrig 255\r",
        ("\xEF\xBB\xBF# a comment\n\n  2\tPRESS  A \n002 Axis JoyY -128 # up\n \n3 Release CONT_A\n"
         "3 PORT B press Start\n3 axis RTRIG +255\n\n"),
        "3 axis rtrig 255\n3\u00a0press start port 2\n3 release a\n2 axis joyy -128\n2 press a\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        shell_write_file("script", forms[i]);
        assert_shell(0, RUN_SCRIPT, "");
        assert_string_equal(shell_output(), seen);
    }
}

TEST(a_bad_line_is_reported_with_its_number)
{
    static const char *const cases[][2] = {
        { "1 press a\r\n\r\n2 press q\r\n", "script:3: expected a button" },
        { "1 press a\r\r0 press a\r", "script:3: expected a frame number" },
        { "1 push a", "script:1: expected press, release" },
        { "1 press", "but the line ends" },
        { "1 press a b", "expected the end of the line, not \"b\"" },
        { "1 axis joyx 128", "from -128 to 127" },
        { "1 axis ltrig -1", "from 0 to 255" },
        { "1 press a port 5", "a port from 1 to 4" },
        { "1 press a port", "a port from 1 to 4" },
        { "99999999999999999999 press a", "a frame number" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell_write_file("script", cases[i][0]);
        assert_shell(2, "pvrsim run --input script ./game");
        assert_output_has(cases[i][1]);
    }
    assert_shell(2, "echo 1 press a | iconv -t UTF-16 >script; pvrsim run --input script ./game");
    assert_output_has("save the script as UTF-8");
}

TEST(pads_can_be_plugged_in_and_out)
{
    shell_write_file("script", "2 disconnect\n3 connect port 4\n");
    assert_shell(0, RUN_SCRIPT, "");
    assert_string_equal(shell_output(),
                        "frame 1 port 1: 0000 0 0 0 0\nframe 3 port 4: 0000 0 0 0 0\n");
}

TEST(recorded_input_plays_back)
{
    shell_write_file("script", clean_script);
    assert_shell(0, RUN_SCRIPT, "--record-input recorded");
    assert_shell(0, "mv recorded script; " RUN_SCRIPT, "");
    assert_string_equal(shell_output(), seen);
    assert_shell(2, RUN_SCRIPT, "--record-input script");
}

TEST(a_program_that_waits_without_frames_gets_the_next_event)
{
    shell_write_file("script", "30 press a\n60 press start\n");
    assert_shell(0, "pvrsim run --input script --record-input recorded ./game await=1");
    assert_output_has("passed: 3 frames");
    assert_shell(0, "pvrsim run --input recorded ./game await=1");
    assert_shell(3, "pvrsim run --timeout 0.3 ./game await=1");
    assert_output_has("hung");
}

TEST(the_keyboard_mouse_and_gun_reach_the_program)
{
    shell_write_file("script", "1 type \"Hi\"\n3 press key enter\n4 release key enter\n"
                               "2 mouse 3 -4\n3 press mouse left\n4 press gun trigger\n");
    assert_shell(0, "pvrsim run --input script ./game frames=4 devices=1 2>/dev/null");
    assert_string_equal(shell_output(), "key 72, mouse 0 0 0, gun 0\nkey 105, mouse 3 -4 0, gun 0\n"
                                        "key 13, mouse 0 0 4, gun 0\nkey -1, mouse 0 0 4, gun 4\n");
}

TEST(the_memory_card_is_kept_only_with_vmu)
{
    assert_shell(0, "pvrsim run --vmu card ./game write=/vmu/a1/SAVE mode=w && ls card/SAVE");
    assert_shell(0, "pvrsim run --vmu card ./game read=/vmu/a1/SAVE");
    assert_output_has("read a line");
    assert_shell(0, "pvrsim run ./game read=/vmu/a1/SAVE");
    assert_output_has("read nothing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(polls_see_the_events_of_the_frame_being_built),
        CLI_TEST(a_script_means_the_same_however_it_was_saved),
        CLI_TEST(a_bad_line_is_reported_with_its_number),
        CLI_TEST(pads_can_be_plugged_in_and_out),
        CLI_TEST(recorded_input_plays_back),
        CLI_TEST(a_program_that_waits_without_frames_gets_the_next_event),
        CLI_TEST(the_keyboard_mouse_and_gun_reach_the_program),
        CLI_TEST(the_memory_card_is_kept_only_with_vmu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
