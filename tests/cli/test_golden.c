/* --golden and the options around it. */
#include "cli.h"

TEST(a_missing_golden_fails_and_only_update_writes_one)
{
    assert_shell(1, "pvrsim run --golden a/g --report r.json ./game");
    assert_output_has("a/g/frame-000003.png: error: the golden picture is missing; --update");
    assert_report("goldens.0.status", "\"missing\"");
    assert_shell(1, "test -e a");
    assert_int_equal(frame_shown("pvrsim-out/frame-000003-actual.png"), 3);

    assert_shell(0, "rm -r pvrsim-out; pvrsim run --golden a/g/ --update ./game");
    assert_int_equal(frame_shown("a/g/frame-000003.png"), 3);
    assert_shell(0, "pvrsim run --golden a/g --report r.json ./game");
    assert_output_has("1 of 1 golden picture matched");
    assert_report("goldens.0.status", "\"matched\"");
    assert_shell(1, "test -e pvrsim-out");
}

TEST(update_touches_only_what_changed)
{
    assert_shell(0, "pvrsim run --golden g --update ./game && ln g/frame-000003.png old");
    assert_shell(0, "pvrsim run --golden g --update ./game && test old -ef g/frame-000003.png");
    assert_shell(0, "pvrsim run --golden g --update --tolerance 255 ./game x=65");
    assert_int_equal(frame_shown("g/frame-000003.png"), 4);
    assert_shell(3, "pvrsim run --golden g --update ./game then=crash");
    assert_int_equal(frame_shown("g/frame-000003.png"), 4);
}

TEST(at_picks_frames_in_any_order)
{
    assert_shell(0, "pvrsim run --golden g --at '5, 1-2,2' --update ./game frames=6");
    assert_shell(0, "ls g");
    assert_string_equal(shell_output(), "frame-000001.png\nframe-000002.png\nframe-000005.png\n");
    assert_int_equal(frame_shown("g/frame-000005.png"), 5);
    assert_shell(1, "cp g/frame-000001.png g/frame-000002.png; "
                    "pvrsim run --golden g --at 1,2,5 --report r.json ./game frames=6");
    assert_output_has("2 of 3 golden pictures matched");
    assert_report("goldens.1.status", "\"differs\"");
    assert_report_number("goldens.1.draws.0.pixels", 16);
}

TEST(a_mismatch_says_what_where_and_which_draws)
{
    assert_shell(0, "pvrsim run --golden g --update ./game && cp -r g before");
    assert_shell(1, "pvrsim run --golden g --out 'o u/t' --report r.json ./game color=0xf000");
    assert_output_has(
        "256 pixels of 307200 differ, by up to 8 of 255, within (67, 64) to (82, 79)");
    assert_output_has(place_of("hero", ": note: 1 draw with texture \"hero\", 16x16 RGB565"));
    assert_output_has("covers 256 of those pixels");
    assert_output_lacks(place_of("backdrop", ":"));
    assert_output_lacks(place_of("bystander", ":"));

    assert_report("status", "\"failed\"");
    assert_report("goldens.0.pixels", "256");
    assert_report("goldens.0.max_difference", "8");
    assert_report("goldens.0.box", "{\"x\":67,\"y\":64,\"width\":16,\"height\":16}");
    assert_report_number("goldens.0.draws.0.line", line_of("hero"));
    assert_report("goldens.0.diff", "\"o u/t/frame-000003-diff.png\"");
    assert_int_equal(pixel_of("o u/t/frame-000003-expected.png", 70, 70), RED);
    assert_int_equal(pixel_of("o u/t/frame-000003-actual.png", 70, 70), 0xfff70000);
    assert_int_equal(pixel_of("o u/t/frame-000003-diff.png", 70, 70) & 0xff00ff, 0xff0000);
    assert_shell(0, "diff -r g before");
}

TEST(draws_are_named_when_rendering_late_and_after_a_crash)
{
    assert_shell(0, "pvrsim run --golden g --update ./game");
    assert_shell(1, "pvrsim run --golden g --render late ./game color=0");
    assert_output_has(place_of("hero", ": note: "));
    assert_shell(3, "pvrsim run --golden g ./game color=0 then=crash");
    assert_output_has(place_of("hero", ": note: "));
}

TEST(a_draw_that_has_gone_leaves_the_background)
{
    assert_shell(0, "pvrsim run --golden g --update ./game x=300");
    assert_shell(1, "pvrsim run --golden g ./game hero=absent");
    assert_output_has("note: no draw covers those pixels");
}

TEST(tolerance_is_inclusive)
{
    assert_shell(0, "pvrsim run --golden g --update ./game");
    assert_shell(1, "pvrsim run --golden g --tolerance 7 ./game color=0xf000");
    assert_shell(0, "pvrsim run --golden g --tolerance 8 ./game color=0xf000");
}

TEST(a_run_that_ends_before_a_requested_frame_fails)
{
    assert_shell(0, "pvrsim run --golden g --at 3,4 --update ./game frames=4");
    assert_shell(1, "pvrsim run --golden g --at 3,4 --report r.json ./game");
    assert_output_has("g/frame-000004.png: error: the run ended after frame 3");
    assert_report("goldens.1.status", "\"not-rendered\"");
    assert_shell(1, "pvrsim run --golden g --at 4 --update ./game");
    assert_shell(1, "pvrsim run --golden g --frames 4 ./game");
    assert_output_has("g/frame-000004.png: error: the run ended after frame 3");
    assert_shell(1, "pvrsim run --golden g ./game frames=0");
    assert_shell(1, "pvrsim run --golden g --at 1-500 --report r.json true");
    assert_output_has("0 of 500 golden pictures matched");
    assert_output_lacks("frame-000021");
    assert_report("goldens.#", "500");
}

TEST(render_targets_are_compared)
{
    assert_shell(0, "pvrsim run --golden g --targets --update ./game targets=2");
    assert_int_equal(pixel_of("g/frame-000003-target-2.png", 10, 10), 0xffffffff);
    assert_int_equal(pixel_of("g/frame-000003-target-2.png", 31, 31), BLUE);
    assert_shell(0, "pvrsim run --golden g --targets --at 3 ./game targets=2");
    assert_output_has("3 of 3 golden pictures matched");

    assert_shell(0, "pvrsim run --golden g ./game targets=2 stamp=0xffff0000");
    assert_shell(1, "pvrsim run --golden g --targets --report r.json ./game targets=2 "
                    "stamp=0xffff0000");
    assert_report("goldens.1.target", "2");
    assert_report("goldens.1.pixels", "64");
    assert_report_number("goldens.1.draws.0.line", line_of("stamp"));
    assert_report("goldens.2.status", "\"matched\"");

    assert_shell(1, "pvrsim run --golden g --targets ./game targets=1");
    assert_output_has("target-2.png: error: the frame did not render this target");
    assert_shell(0, "pvrsim run --golden g --targets --update ./game targets=1 && "
                    "pvrsim run --golden g --targets ./game targets=1");
}

TEST(a_golden_of_another_size_differs)
{
    assert_shell(1, "pvrsim run --golden g --targets --update ./game targets=1 && "
                    "cp g/frame-000003-target-1.png g/frame-000003.png && "
                    "pvrsim run --golden g --html r.html ./game");
    assert_output_has("the picture is 640x480, not 32x32");
}

TEST(goldens_that_cannot_be_read_or_written_are_status_2)
{
    assert_shell(2, "mkdir g; echo text >g/frame-000003.png; pvrsim run --golden g ./game");
    assert_output_has("g/frame-000003.png: not a readable");
    assert_shell(2, "touch file; pvrsim run --golden file --update ./game");
    assert_shell(2, "pvrsim run --golden file ./game");
    assert_shell(2, "pvrsim run --golden absent --out file ./game");
    assert_output_has("cannot write file/frame-000003-actual.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_missing_golden_fails_and_only_update_writes_one),
        CLI_TEST(update_touches_only_what_changed),
        CLI_TEST(at_picks_frames_in_any_order),
        CLI_TEST(a_mismatch_says_what_where_and_which_draws),
        CLI_TEST(draws_are_named_when_rendering_late_and_after_a_crash),
        CLI_TEST(a_draw_that_has_gone_leaves_the_background),
        CLI_TEST(tolerance_is_inclusive),
        CLI_TEST(a_run_that_ends_before_a_requested_frame_fails),
        CLI_TEST(render_targets_are_compared),
        CLI_TEST(a_golden_of_another_size_differs),
        CLI_TEST(goldens_that_cannot_be_read_or_written_are_status_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
