#include "draw.h"
#include "shell.h"

TEST(a_program_starts_in_vga_rgb565)
{
    assert_int_equal(vid_check_cable(), CT_VGA);
    assert_int_equal(vid_mode->width, 640);
    assert_int_equal(vid_mode->height, 480);
    assert_int_equal(vid_mode->pm, PM_RGB565);
    assert_ptr_equal(vram_s, PVR_RAM_BASE);
    assert_true(vid_get_enabled());
    assert_int_equal(PVR_GET(PVR_FB_CFG_2), 9);
    assert_int_equal(PVR_GET(PVR_FB_SIZE), 1 << 20 | 479 << 10 | 319);
    assert_int_equal(frames_shown(), 0);
}

TEST(each_pixel_mode_shows_its_own_bytes)
{
    static const uint32_t expected[] = {
        [PM_RGB555] = 0xFF082184, /* 0x8490: 1, 4, 16 */
        [PM_RGB565] = 0xFF849284, /* 16, 36, 16 */
        [PM_RGB888P] = 0xFF128490,
        [PM_RGB0888] = 0xFF128490,
    };
    for (int pixels = PM_RGB555; pixels <= PM_RGB0888; pixels++) {
        vid_init(DM_320x240, pixels);
        vram_l[80 * vid_pmode_bpp[pixels]] = 0x00128490;
        vid_waitvbl();
        const pvrsim_test_frame *frame = pvrsim_test_screen();
        REQUIRE(frame);
        assert_int_equal(frame->number, pixels + 1);
        assert_int_equal(frame->width, 320);
        assert_int_equal(frame->height, 240);
        assert_int_equal(frame->argb[320], expected[pixels]);
    }
}

TEST(a_bad_mode_changes_nothing)
{
    vid_set_mode(DM_SENTINEL, PM_RGB555);
    vid_set_mode(DM_320x240, 4);
    vid_mode_t mode = vid_builtin[DM_320x240_NTSC];
    mode.cable_type = CT_COMPOSITE;
    vid_set_mode_ex(&mode);
    assert_int_equal(vid_mode->width, 640);
    assert_int_equal(vid_mode->pm, PM_RGB565);
}

TEST(flipping_shows_one_buffer_and_draws_in_the_next)
{
    vid_set_mode(DM_640x480 | DM_MULTIBUFFER, PM_RGB565);
    assert_int_equal(vid_mode->fb_count, 13);
    assert_ptr_equal(vram_s, PVR_RAM_BASE + 614400);
    vid_clear(255, 0, 0);
    vid_flip(-1);
    vid_clear(0, 0, 255);
    assert_int_equal(pvrsim_test_pixel(639, 479), RED);
    vid_flip(-1);
    assert_int_equal(pvrsim_test_pixel(639, 479), BLUE);
    vid_flip(12);
    assert_ptr_equal(vram_s, PVR_RAM_BASE);
    assert_int_equal(frames_shown(), 3);
}

TEST(the_end_shows_only_a_picture_that_is_new)
{
    vram_s[1] = 0x001F;
    assert_int_equal(pvrsim_test_pixel(1, 0), BLUE);
    pvrsim_test_finish();
    assert_int_equal(frames_shown(), 1);
}

TEST(shutting_down_keeps_the_last_scene_as_the_last_frame)
{
    pvr_init_defaults();
    square_scene(square_colored(PVR_LIST_OP_POLY, 0, RED));
    vid_waitvbl();
    thd_sleep(20);
    pvr_shutdown();
    pvrsim_test_finish();
    assert_int_equal(frames_shown(), 1);
    assert_int_equal(pvrsim_test_pixel(0, 0), RED);
}

TEST(a_refresh_takes_a_sixtieth_or_a_fiftieth)
{
    vid_set_mode(DM_320x240_PAL, PM_RGB565);
    vid_waitvbl();
    assert_int_equal(timer_ms_gettime64(), 20);

    vid_set_mode(DM_640x480, PM_RGB565);
    while (!(PVR_GET(PVR_SYNC_STATUS) & 0x3FF))
        continue;
    while (PVR_GET(PVR_SYNC_STATUS) & 0x3FF)
        continue;
    assert_int_equal(timer_ms_gettime64(), 33);
    assert_int_equal(frames_shown(), 2);
}

TEST(dithering_is_on_until_it_is_switched_off)
{
    /* Of the 16 places in the matrix, 8 raise a 5-bit channel of 4 to its first step. */
    pvr_init_defaults();
    for (uint32_t expected = 8, pass = 0; pass < 2; pass++, expected = 0) {
        square_scene(square_colored(PVR_LIST_OP_POLY, 0, 0xFF000004));
        uint32_t raised = 0;
        for (uint32_t i = 0; i < 16; i++)
            raised += pvrsim_test_pixel(i % 4, i / 4) != BLACK;
        assert_int_equal(raised, expected);
        vid_set_dithering(false);
    }
}

TEST(a_screen_shot_is_a_ppm_with_zero_low_bits)
{
    shell_enter_scratch(state);
    vid_set_mode(DM_320x240, PM_RGB565);
    vid_clear(255, 255, 0);
    assert_int_equal(vid_screen_shot("no such folder/shot.ppm"), -1);
    assert_int_equal(vid_screen_shot("shot.ppm"), 0);
    assert_shell(0, "head -c 15 shot.ppm; tail -c 3 shot.ppm | od -An -tx1; wc -c <shot.ppm");
    assert_output_has("P6\n320 240\n255\n f8 fc 00\n230415\n");
    shell_leave_scratch(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_starts_in_vga_rgb565),
        FRESH_TEST(each_pixel_mode_shows_its_own_bytes),
        FRESH_TEST(a_bad_mode_changes_nothing),
        FRESH_TEST(flipping_shows_one_buffer_and_draws_in_the_next),
        FRESH_TEST(the_end_shows_only_a_picture_that_is_new),
        FRESH_TEST(shutting_down_keeps_the_last_scene_as_the_last_frame),
        FRESH_TEST(a_refresh_takes_a_sixtieth_or_a_fiftieth),
        FRESH_TEST(dithering_is_on_until_it_is_switched_off),
        FRESH_TEST(a_screen_shot_is_a_ppm_with_zero_low_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
