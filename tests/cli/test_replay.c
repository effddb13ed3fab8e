/* --capture, `replay` and `diff`. */
#include "cli.h"

#include "capture/capture.h"

TEST(a_replay_gives_the_same_bytes)
{
    assert_shell(0, "pvrsim run --capture c.pvrcap --screenshot live.png --golden g --at 2 "
                    "--targets --update ./game frames=5 targets=1");
    assert_shell(0, "pvrsim replay c.pvrcap --screenshot again.png --golden g --at 2 --targets "
                    "--report r.json && cmp live.png again.png");
    assert_output_has("every picture has the hash that was recorded");
    assert_report("frames", "5");
    assert_report("goldens.#", "2");
    assert_report("replay.differences", "0");
    assert_shell(0, "pvrsim replay --frames 2 --screenshot s.png --capture two.pvrcap c.pvrcap");
    assert_int_equal(frame_shown("s.png"), 2);
    assert_shell(0, "pvrsim diff two.pvrcap s.png");
}

static void copy_with_wrong_hash(const char *from, const char *to, uint32_t frame)
{
    struct failure failure;
    struct capture *capture = capture_open(from, &failure);
    struct capture_writer *writer = capture_writer_open(to, 1, &failure);
    REQUIRE(capture && writer);
    for (struct record record;
         tape_next(capture_tape(capture), &record, &failure) == TAPE_RECORD;) {
        if (record.type == RECORD_PRESENT && record.picture.frame == frame)
            record.picture.hash ^= 1;
        REQUIRE(capture_writer_add(writer, &record, &failure));
    }
    REQUIRE(capture_writer_close(writer, &failure));
    capture_close(capture);
}

TEST(a_replay_says_when_a_hash_differs)
{
    assert_shell(0, "pvrsim run --capture c.pvrcap ./game");
    copy_with_wrong_hash("c.pvrcap", "wrong.pvrcap", 2);
    assert_shell(1, "pvrsim replay wrong.pvrcap --report r.json");
    assert_output_has("1 picture differs from the hash that was recorded, the first in frame 2");
    assert_report("replay", "{\"differences\":1,\"first_frame\":2}");
}

TEST(a_replay_brings_back_findings_and_draws)
{
    assert_shell(0, "pvrsim run --golden g --update ./game");
    assert_shell(1, "pvrsim run --capture c.pvrcap ./game mistake=error color=0");
    assert_shell(1, "pvrsim replay c.pvrcap");
    assert_output_has(place_of("error", ": error: "));
    assert_shell(0, "pvrsim replay c.pvrcap --allow bad-free");
    assert_shell(0, "pvrsim replay c.pvrcap --allow bad-free:%s", place_of("mistake call", ""));
    assert_shell(1, "pvrsim replay c.pvrcap --no-check --golden g");
    assert_output_has(place_of("hero", ": note: 1 draw with texture \"hero\""));
    assert_output_lacks("bad-free");
}

TEST(the_capture_of_a_killed_program_replays)
{
    assert_shell(3, "pvrsim run --capture c.pvrcap ./game then=kill");
    assert_shell(0, "pvrsim replay c.pvrcap --screenshot s.png");
    assert_output_has("the recorded run crashed with SIGKILL");
    assert_int_equal(frame_shown("s.png"), 3);
}

TEST(a_truncated_capture_replays_what_it_has)
{
    assert_shell(0, "pvrsim run --capture c.pvrcap ./game frames=30 && "
                    "head -c $(($(wc -c <c.pvrcap) * 3 / 4)) c.pvrcap >cut.pvrcap");
    assert_shell(0, "pvrsim replay cut.pvrcap --screenshot s.png --report r.json");
    assert_output_has("was cut short");
    assert_in_range(frame_shown("s.png"), 1, 29);
    assert_report_number("frames", frame_shown("s.png"));
}

TEST(replay_refuses_what_it_cannot_do)
{
    assert_shell(0, "pvrsim run --capture c.pvrcap ./game && cp c.pvrcap copy");
    assert_shell(2, "pvrsim replay c.pvrcap --capture ./c.pvrcap");
    assert_shell(0, "cmp c.pvrcap copy");
    assert_shell(2, "pvrsim replay c.pvrcap --input script");
    assert_output_has("--input needs a running program");
    assert_shell(2, "pvrsim replay");
    assert_shell(2, "pvrsim replay absent");
    assert_shell(2, "pvrsim replay game");
    assert_shell(2, "printf damage | dd of=copy bs=1 seek=200 conv=notrunc; pvrsim replay copy");
    assert_output_lacks("every picture has");
}

TEST(diff_compares_pictures)
{
    assert_shell(0, "pvrsim run --screenshot a.png ./game && "
                    "pvrsim run --screenshot b.png ./game color=0xf000");
    assert_shell(0, "pvrsim diff a.png a.png");
    assert_shell(1, "pvrsim diff a.png b.png -o d.png");
    assert_output_has("256 pixels of 307200 differ, by up to 8 of 255");
    assert_int_equal(pixel_of("d.png", 70, 70) & 0xff00ff, 0xff0000);
    assert_int_equal(pixel_of("d.png", 0, 0) % 0x1000000 % 0x010101, 0);
    assert_shell(0, "pvrsim diff --tolerance 8 a.png b.png");
    assert_shell(0, "cat a.png | pvrsim diff /dev/stdin a.png");

    assert_shell(2, "pvrsim diff a.png");
    assert_shell(2, "pvrsim diff a.png game");
    assert_shell(2, "pvrsim diff a.png b.png -o absent/d.png");
    assert_shell(2, "pvrsim diff a.png b.png -o a.png");
    assert_int_equal(pixel_of("a.png", 70, 70), RED);
}

TEST(diff_compares_captures)
{
    assert_shell(0, "pvrsim run --capture a ./game && pvrsim run --capture same ./game && "
                    "pvrsim run --capture short ./game frames=2 && "
                    "pvrsim run --capture darker ./game color=0xf000");
    assert_shell(0, "pvrsim diff a same");
    assert_output_has("0 of 3 frames differ");
    assert_shell(1, "pvrsim diff a short");
    assert_output_has("a has frames 1 to 3, but short has frames 1 to 2");
    assert_shell(1, "pvrsim diff a darker -o d.png");
    assert_output_has("3 of 3 frames differ\nframe 1: 256 pixels");
    assert_output_has(place_of("hero", ": note: "));
    assert_int_equal(pixel_of("d.png", 65, 70) & 0xff00ff, 0xff0000);
    assert_shell(1, "pvrsim diff a darker --tolerance 7");
    assert_shell(0, "pvrsim diff a darker --tolerance 8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_replay_gives_the_same_bytes),
        CLI_TEST(a_replay_says_when_a_hash_differs),
        CLI_TEST(a_replay_brings_back_findings_and_draws),
        CLI_TEST(the_capture_of_a_killed_program_replays),
        CLI_TEST(a_truncated_capture_replays_what_it_has),
        CLI_TEST(replay_refuses_what_it_cannot_do),
        CLI_TEST(diff_compares_pictures),
        CLI_TEST(diff_compares_captures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
