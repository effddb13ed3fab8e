/* --dump, and the commands that take a frame dump. tests/capture has the files' forms. */
#include "cli.h"

TEST(a_dump_draws_the_last_frame_again)
{
    static const char *const modes[] = { "early", "late" };
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        assert_shell(0, "pvrsim run --render %s --dump d --screenshot live.png ./game targets=1",
                     modes[i]);
        assert_shell(0, "pvrsim replay d --screenshot again.png --report r.json && "
                        "cmp live.png again.png");
        assert_output_has("slowest render: frame 1");
        assert_output_has("passed: 1 frame, not checked");
        assert_output_lacks("hash");
    }
    assert_shell(0, "pvrsim diff d live.png && pvrsim info d");
    assert_output_has("d: frame dump, 640x480");
    assert_shell(3, "pvrsim run --dump d ./game frames=2 then=crash");
    assert_shell(0, "pvrsim replay d --screenshot s.png");
    assert_int_equal(frame_shown("s.png"), 2);
}

TEST(any_frame_of_a_capture_can_be_dumped)
{
    assert_shell(0, "pvrsim run --capture c ./game && pvrsim replay c --frames 2 --dump d && "
                    "pvrsim replay d --screenshot s.png");
    assert_int_equal(frame_shown("s.png"), 2);
    assert_shell(2, "pvrsim replay \"$SOURCE/tests/capture/version1.pvrcap\" --dump old");
    assert_output_has("record the run again");
    assert_shell(2, "pvrsim run --dump none ./game frames=0");
    assert_output_has("none was not written: there was no frame");
    assert_shell(0, "test ! -e old && test ! -e none");
}

TEST(the_manuals_raw_pair_has_draws_textures_and_pixel_histories)
{
    assert_shell(0, "pvrsim run --dump title.pvrdmp ./game && "
                    "grep -A1 '^tail -c' \"$SOURCE/docs/dumps.md\" | sh -e");
    assert_shell(0, "pvrsim query vram.bin draws >r.json");
    assert_report("draws.#", "2"); /* the first two have the same control words */
    assert_shell(0, "pvrsim query pvr_regs.bin textures >r.json");
    assert_report("textures.#", "1");
    assert_report("textures.0.width", "16");
    assert_shell(0, "pvrsim query . pixel 70,70 >r.json");
    assert_report("draws.0.draw", "1");
    assert_shell(1, "pvrsim run --screenshot s.png ./game color=0 && pvrsim diff s.png vram.bin");
    assert_output_has("1 draw with texture");

    assert_shell(2, "cp pvr_regs.bin kept; pvrsim replay vram.bin --screenshot pvr_regs.bin");
    assert_shell(2, "pvrsim replay . --dump vram.bin");
    assert_shell(2, "pvrsim diff vram.bin title.pvrdmp -o pvr_regs.bin");
    assert_shell(2, "pvrsim decode vram.bin -o pvr_regs.bin");
    assert_shell(0, "cmp pvr_regs.bin kept && pvrsim diff vram.bin title.pvrdmp");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_dump_draws_the_last_frame_again),
        CLI_TEST(any_frame_of_a_capture_can_be_dumped),
        CLI_TEST(the_manuals_raw_pair_has_draws_textures_and_pixel_histories),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
