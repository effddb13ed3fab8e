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

    assert_shell(0, "pvrsim run --golden g --at 3 ./game targets=2 stamp=0xffff0000");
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
    assert_output_has("g/frame-000003.png: not a PNG or JPEG picture");
    assert_shell(2, "touch file; pvrsim run --golden file --update ./game");
    assert_shell(2, "pvrsim run --golden file ./game");
    assert_shell(2, "pvrsim run --golden absent --out file ./game");
    assert_output_has("cannot write file/frame-000003-actual.png");
}

TEST(without_at_every_picture_of_the_folder_counts)
{
    assert_shell(0, "pvrsim run --golden g --at 1,3,5,8 --update ./game frames=8 && "
                    "mv g/frame-000003.png g/FRAME-3.PNG && touch g/notes.txt");
    assert_shell(0, "pvrsim run --golden g --frames 5 ./game frames=8");
    assert_output_has("3 of 3 golden pictures matched");
    assert_output_has("ended before 1 picture of the golden folder");
    assert_shell(1, "cp g/frame-000001.png g/FRAME-3.PNG; pvrsim run --golden g ./game frames=8");
    assert_output_has("g/FRAME-3.PNG: error: ");
    assert_output_has(place_of("hero", ": note: "));
    assert_output_has("3 of 4 golden pictures matched");

    assert_shell(0,
                 "pvrsim run --golden g --update ./game frames=8 x=65 && ls g | wc -l | grep -x 5");
    assert_int_equal(frame_shown("g/frame-000001.png"), 2);
    assert_int_equal(frame_shown("g/FRAME-3.PNG"), 4);
    assert_shell(2, "cp g/FRAME-3.PNG g/frame-000003.png; pvrsim run --golden g ./game");
    assert_output_has("stand for the same picture");
}

TEST(without_at_the_folders_render_targets_count)
{
    assert_shell(0, "pvrsim run --golden g --at 2,3 --targets --update ./game targets=2 && "
                    "rm g/frame-000002.png g/frame-000002-target-1.png g/frame-000003-*");
    assert_shell(0, "pvrsim run --golden g ./game targets=2");
    assert_output_has("2 of 2 golden pictures matched");
    assert_shell(1, "pvrsim run --golden g --frames 3 ./game targets=2 stamp=0");
    assert_output_has("g/frame-000002-target-2.png: error: 64 pixels");
    assert_shell(1, "pvrsim run --golden g ./game targets=1");
    assert_shell(0, "pvrsim run --golden g --update ./game targets=2 stamp=0 && "
                    "pvrsim run --golden g ./game targets=2 stamp=0 && ls g | wc -l | grep -x 2");
}

TEST(a_run_that_falls_short_writes_no_golden_picture)
{
    assert_shell(1, "pvrsim run --golden g --frames 9 --update ./game");
    assert_shell(3, "pvrsim run --golden g --at 3 --update ./game then=crash");
    assert_shell(1, "test -e g");
    assert_shell(0, "pvrsim run --golden g --max-frames 9 --update ./game && "
                    "pvrsim run --golden g --max-frames 9 ./game");
    assert_shell(
        1, "cp g/frame-000003.png g/frame-000009.png; pvrsim run --golden g --max-frames 9 ./game");
}

TEST(frames_that_never_came_are_counted_without_being_listed)
{
    assert_shell(1, "pvrsim run --golden g --at 2-4000000000,5-9 --update --report r.json ./game");
    assert_output_has("2 of 3999999999 golden pictures updated");
    assert_report("goldens.#", "502");
}

TEST(draws_of_one_function_are_told_apart_by_their_callers)
{
    assert_shell(1, "pvrsim run --golden g --update ./game tiles=0 && "
                    "pvrsim run --golden g ./game tiles=255 2>log");
    assert_shell(0, "grep '%s' log", place_of("tile", ": note: 1 untextured draw covers 64 "));
    assert_output_has(place_of("left tile", ")\n"));
    assert_output_has(place_of("right tile", ")\n"));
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
        CLI_TEST(without_at_every_picture_of_the_folder_counts),
        CLI_TEST(without_at_the_folders_render_targets_count),
        CLI_TEST(a_run_that_falls_short_writes_no_golden_picture),
        CLI_TEST(frames_that_never_came_are_counted_without_being_listed),
        CLI_TEST(draws_of_one_function_are_told_apart_by_their_callers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
