/* Drives the real window with pointer and keys. The scene is that of inspect/programs/probe.c. */
#include "desktop.h"

#include "support/picture.h"

#include <stdio.h>

#define CLICK "mousedown 1 mouseup 1"
#define SKIPPED 77

static struct failure failure;

static int start(void **state)
{
    return shell_enter_scratch(state) || !desktop_start() ||
           record_program("inspect", "probe", 10) || record_program("inspector", "two_bugs", 2);
}

static int stop_desktop(void **state)
{
    desktop_stop();
    return shell_leave_scratch(state);
}

static uint32_t saved_pixel(const char *path, uint32_t x, uint32_t y)
{
    struct picture picture;
    assert_succeeds(picture_load(&picture, path, &failure));
    uint32_t argb = picture.argb[y * picture.width + x];
    picture_free(&picture);
    return argb;
}

TEST(a_pixel_leads_to_its_texel_entry_and_address)
{
    desktop_launch("view probe.pvrcap");
    point_at("picture frame", 640, 115, 113, CLICK);
    await("text Pixel 115, 113");
    await("text 5 polygons*");
    await("text 261");
    click("text 5,3");

    await("marker sampled 5,3");
    await("marker stored 7,1"); /* number 39, in rows of 32 */
    point_at("picture stored", 32, 2, 0, "");
    await("marker sampled 1,0");
    await("text 01 = 00000001");

    press("4");
    await("text Entry 261 lights 32 texels");
    point_at("picture bank 1", 16, 0, 2, "");
    await("text Entry 288 lights 0 texels");
    point_at("picture preview", 32, 20, 9, CLICK);
    await("text Entry 276 lights 32 texels");

    press("3");
    await("text 1,024 bytes");
    await("text 5, 3");
    assert_int_equal(desktop_quit(), 0);
}

TEST(draws_are_stepped_and_frames_scrubbed)
{
    desktop_launch("view probe.pvrcap");
    await("text Frame 10");
    press("Home Right Right");
    await("text Frame 3");
    await("text brief");
    struct item track = await("track frames");
    assert_shell(0, "xdotool mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", track.x,
                 track.y, track.x + track.width * 6 / 9, track.y - 40);
    await("text Frame 7");
    await_gone("text brief");

    press("bracketright ctrl+e");
    await("text Saved Screen-000007.png");
    assert_int_equal(saved_pixel("Screen-000007.png", 115, 113), 0xFFFF0000);
    press("bracketright");
    await("text Draw 1");
    point_at("picture uvs", 1, 0, 0, "click --delay 0 --repeat 4 5");
    await("text 0x8084000A");
    press("Escape o");
    point_at("picture frame", 640, 85, 85, "");
    await("text Pixel 85, 85 * layer*");
    click("text mirror");
    await("text 64×64 RGB565");
    press("question");
    await("text Shortcuts");
    press("Escape");
    await_gone("text Shortcuts");
    assert_int_equal(desktop_quit(), 0);
}

TEST(zoom_keeps_the_texel_under_the_pointer_and_dragging_pans)
{
    desktop_launch("view probe.pvrcap --texture ramp");
    point_at("picture sampled", 64, 50, 9, "");
    await("text 50, 9");
    press("plus");
    assert_shell(0, "xdotool click --delay 0 --repeat 3 4");
    await("text 1600%");
    await("text 0932 = 00001 001001 10010");
    assert_shell(
        0,
        "xdotool mousedown 1 mousemove_relative -- -48 32 mouseup 1 mousemove_relative -- 48 -32");
    await("text 53, 7");

    press("0 slash");
    press("ctrl+u S p a Return Down w");
    await("text 512 texels unwritten");
    await_gone("text atlas");
    press("ctrl+e ctrl+e");
    await("text Saved spare-half-2.png");

    assert_shell(0, "xdotool search --name ' - pvrsim$' windowsize 1100 650");
    await_shell("grep -q '^10[0-9][0-9] .* text ?$' " TRANSCRIPT_PATH);
    press("3");
    point_at("picture map", 1, 0, 0, "");
    press("plus");
    await("text 256.0 KB a row");
    assert_int_equal(desktop_quit(), 0);
}

TEST(the_manual_s_two_bugs_can_be_found)
{
    desktop_launch("view two_bugs.pvrcap --page findings");
    click("text palette-unset");
    await("text For more, run: pvrsim explain palette-unset");
    click("text Show the draw");
    await("text Draw 2");
    await("text Frame 1");
    press("5");
    click("text Show the block");
    await("text 4,096 bytes");
    press("5");
    click("text Show the palette");
    await("text Bank 1 is all zero*");
    click("less Bank");
    await_gone("text Bank 1 is all zero*");

    press("1");
    point_at("picture frame", 640, 184, 240, CLICK);
    await("text Pixel 184, 240");
    struct item name = await("text Texture");
    assert_shell(0, "xdotool mousemove %d %d " CLICK, name.x + 110, name.y + name.height / 2);
    await("text ARGB1555 linear");
    press("g ctrl+e");
    await("text Saved shield.png");
    assert_int_equal(saved_pixel("shield.png", 10, 10) >> 24, 0);
    assert_int_equal(saved_pixel("shield.png", 10, 64) >> 24, 255);
    assert_int_equal(desktop_quit(), 0);
}

TEST(a_live_run_takes_the_keys_pauses_steps_and_is_saved)
{
    desktop_launch("run ./probe");
    await("text Keys go to the game");
    assert_shell(0, "xdotool keydown z keydown Left keydown w keydown e");
    await_shell("grep -q 'pad 044 stick 0,-128 triggers 0,255' output.txt");
    assert_shell(0, "xdotool keyup z keyup Left keyup w keyup e");
    await_shell("tail -n 1 output.txt | grep -q 'pad 000 stick 0,0 triggers 0,0'");
    press("Tab");
    await("text Keys go to the inspector");
    press("x Tab Return");
    await_shell("grep -q 'pad 008' output.txt");
    assert_shell(1, "grep 'pad 002' output.txt");

    press("space");
    await("text Paused");
    await("text Keys go to the inspector");
    press("Home");
    await("text Frame 1");
    press("ctrl+s");
    await("text Saved * frames as probe-*.pvrcap");
    assert_shell(0, "pvrsim replay --headless probe-*.pvrcap");
    press("End");
    await_gone("text Frame 1");
    char next[32];
    snprintf(next, sizeof next, "text Frame %ld",
             strtol(await("text of *").text + 3, NULL, 10) + 1);
    press("Right");
    await(next);
    assert_int_equal(desktop_quit(), 0);
}

TEST(the_window_outlives_a_crash)
{
    desktop_launch("run ./probe crash");
    await("text *SIGABRT*");
    await("text Frame 3");
    press("Right 2");
    await("text At the end");
    await("text passing");
    assert_int_equal(desktop_quit(), 3);
}

TEST(an_open_file_reloads)
{
    assert_shell(0, "printf 'PVRT\\210\\0\\0\\0\\1\\1\\0\\0\\10\\0\\10\\0' > head\n"
                    "{ cat head; head -c 128 /dev/zero; } > t.pvr");
    desktop_launch("view t.pvr");
    point_at("picture sampled", 8, 1, 1, "");
    await("text FF000000");
    assert_shell(0, "{ cat head; head -c 128 /dev/zero | tr '\\0' '\\377'; } > new; mv new t.pvr");
    await("text FFFFFFFF");
    assert_int_equal(desktop_quit(), 0);
}

int main(void)
{
    if (!desktop_available()) {
        puts("these tests need Xvfb and xdotool");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_pixel_leads_to_its_texel_entry_and_address, desktop_clear),
        cmocka_unit_test_teardown(draws_are_stepped_and_frames_scrubbed, desktop_clear),
        cmocka_unit_test_teardown(zoom_keeps_the_texel_under_the_pointer_and_dragging_pans,
                                  desktop_clear),
        cmocka_unit_test_teardown(the_manual_s_two_bugs_can_be_found, desktop_clear),
        cmocka_unit_test_teardown(a_live_run_takes_the_keys_pauses_steps_and_is_saved,
                                  desktop_clear),
        cmocka_unit_test_teardown(the_window_outlives_a_crash, desktop_clear),
        cmocka_unit_test_teardown(an_open_file_reloads, desktop_clear),
    };
    return cmocka_run_group_tests(tests, start, stop_desktop);
}
