/* `pvrsim view` with no display: screenshots of every page, and bad usage. */
#include "transcript.h"

#include "support/picture.h"

#include <stdio.h>

static struct failure failure;

static int start(void **state)
{
    transcript_set_environment();
    return shell_enter_scratch(state) || record_program("inspector", "two_bugs", 2);
}

static bool is_text(const struct item *item)
{
    return !strcmp(item->kind, "text") || !strcmp(item->kind, "elided");
}

/* Lines may touch, and rounding may make that an overlap of one pixel. */
static bool overlap(const struct item *a, const struct item *b)
{
    return a->x + 1 < b->x + b->width && b->x + 1 < a->x + a->width &&
           a->y + 1 < b->y + b->height && b->y + 1 < a->y + a->height;
}

static void check_layout(void)
{
    const struct transcript *transcript = transcript_read();
    for (const struct item *a = transcript->items; a < transcript->items + transcript->count; a++)
        for (const struct item *b = transcript->items; b < a && is_text(a); b++)
            if (is_text(b) && overlap(a, b))
                fail_msg("\"%s\" runs into \"%s\"", a->text, b->text);
}

TEST(source_lines_keep_their_indentation)
{
    assert_shell(1, "pvrsim demo mistakes --headless --frames 1 --capture mistakes.pvrcap");
    assert_shell(
        0, "pvrsim view mistakes.pvrcap --screenshot page.png --page findings --size 1920x1080");
    assert_shell(0, "grep 'text static pvr_ptr_t allocate' " TRANSCRIPT_PATH);
    assert_shell(0, "grep 'text     pvr_ptr_t block =' " TRANSCRIPT_PATH);
}

TEST(every_page_is_drawn_at_every_size_without_collisions)
{
    static const char *const pages[][2] = {
        { "frame --pixel 184,240", "text Pixel 184, 240" },
        { "Textures --texture SHIELD", "text AS STORED" },
        { "vram", "text Vertex buffers" },
        { "palette", "text BANK 3" },
        { "findings", "text palette-unset" },
        { "cost", "text Rendering takes about *" },
        { "audit", "text The best advice *" },
    };
    static const char *const sizes[] = { "1024x600", "1280x720", "1920x1080 --scale 1.5" };
    for (size_t size = 0; size < COUNT_OF(sizes); size++)
        for (size_t page = 0; page < COUNT_OF(pages); page++) {
            assert_shell(0, "pvrsim view two_bugs.pvrcap --screenshot page.png --page %s --size %s",
                         pages[page][0], sizes[size]);
            transcript_expect(pages[page][1]);
            check_layout();
        }
}

TEST(the_frame_page_shows_the_screen_s_exact_pixels)
{
    struct picture screen, page;
    assert_shell(0, "pvrsim replay two_bugs.pvrcap --screenshot screen.png");
    assert_shell(0, "pvrsim view two_bugs.pvrcap --scale 2 --screenshot page.png");
    const struct item *item = transcript_expect("picture frame");
    assert_succeeds(picture_load(&screen, "screen.png", &failure));
    assert_succeeds(picture_load(&page, "page.png", &failure));
    REQUIRE(page.width == 2560 && item->width == 1280);
    for (uint32_t y = 0; y < 960; y++)
        for (uint32_t x = 0; x < 1280; x++)
            REQUIRE(page.argb[(item->y + y) * page.width + item->x + x] ==
                    screen.argb[y / 2 * 640 + x / 2]);
    picture_free(&screen);
    picture_free(&page);
}

TEST(a_dump_opens_on_its_map)
{
    assert_shell(
        0, "head -c 8388608 /dev/zero > vram.bin; pvrsim view vram.bin --screenshot page.png");
    transcript_expect("picture map");
    assert_shell(0, "pvrsim view vram.bin --page palette --screenshot page.png");
    transcript_expect("text No palette here");
}

TEST(bad_usage_names_its_cause)
{
    static const char *const cases[][2] = {
        { "", "needs a capture" },
        { "two_bugs.pvrcap", "there is no display" },
        { "absent.pvr", "absent.pvr: No such file" },
        { "two_bugs.pvrcap --page memory",
          "frame, textures, vram, palette, findings, cost and audit" },
        { "two_bugs.pvrcap --frame 9", "holds frames 1 to 2" },
        { "two_bugs.pvrcap --frame -1", "--frame takes" },
        { "two_bugs.pvrcap --pixel 640,0", "outside the 640x480 screen" },
        { "two_bugs.pvrcap --pixel 3", "--pixel takes" },
        { "two_bugs.pvrcap --texture sword", "\"sword\"" },
        { "two_bugs.pvrcap --size 10x10", "--size takes" },
        { "two_bugs.pvrcap --scale nan", "--scale takes" },
        { "two_bugs.pvrcap --zoom", "--zoom is not an option" },
        { "two_bugs.pvrcap --screenshot", "needs a value" },
        { "two_bugs.pvrcap --screenshot absent/page.png", "absent/page.png" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_shell(2, "pvrsim view %s", cases[i][0]);
        assert_output_has(cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(source_lines_keep_their_indentation),
        cmocka_unit_test(every_page_is_drawn_at_every_size_without_collisions),
        cmocka_unit_test(the_frame_page_shows_the_screen_s_exact_pixels),
        cmocka_unit_test(a_dump_opens_on_its_map),
        cmocka_unit_test(bad_usage_names_its_cause),
    };
    return cmocka_run_group_tests(tests, start, shell_leave_scratch);
}
