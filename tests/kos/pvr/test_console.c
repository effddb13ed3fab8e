/* What the machine under the driver does, as a program sees it. */
#include "draw.h"

#include <dlfcn.h>

#define REFRESH_US 16667
#define REGISTER(address) (*(volatile uint32_t *)(address))

static void need_console_addresses(void)
{
    if (dlsym(RTLD_DEFAULT, "__asan_init")) {
        print_message("needs a build without sanitizers\n");
        skip();
    }
}

static void send_sprite(float x)
{
    pvr_sprite_col_t *sprite = pvr_dr_target();
    *sprite = (pvr_sprite_col_t){ .flags = PVR_CMD_VERTEX_EOL,
                                  .ax = x,
                                  .ay = 32,
                                  .az = 1,
                                  .bx = x,
                                  .by = 0,
                                  .bz = 1,
                                  .cx = x + 32,
                                  .cy = 0,
                                  .cz = 1,
                                  .dx = x + 32,
                                  .dy = 32 };
    pvr_dr_commit(sprite);
    pvr_dr_commit(pvr_dr_target());
}

TEST(a_sprite_may_start_in_either_store_queue)
{
    pvr_sprite_cxt_t context;
    pvr_sprite_hdr_t header;
    pvr_init_defaults();
    pvr_sprite_cxt_col(&context, PVR_LIST_OP_POLY);
    pvr_sprite_compile(&header, &context);
    header.argb = RED;
    pvr_scene_begin();
    pvr_list_begin(PVR_LIST_OP_POLY);
    for (uint32_t i = 0; i < 2; i++) {
        pvr_sprite_hdr_t *queue = pvr_dr_target();
        *queue = header;
        pvr_dr_commit(queue);
        send_sprite(64.0F * i);
    }
    pvr_scene_finish();
    assert_int_equal(pvrsim_test_pixel(16, 16), RED);
    assert_int_equal(pvrsim_test_pixel(48, 16), BLACK);
    assert_int_equal(pvrsim_test_pixel(80, 16), RED);
    assert_findings(NULL, 0);
}

TEST(a_flush_outside_the_queues_sends_nothing)
{
    pvr_init_defaults();
    struct square square = square_colored(PVR_LIST_OP_POLY, 0, GREEN);
    pvr_vertex_t moved[4];
    pvr_scene_begin();
    square_send(square);
    mat_identity();
    mat_transform_sq(square.corners, moved, 4);
    sq_flush(moved);
    pvr_scene_finish();
    assert_int_equal(pvrsim_test_pixel(16, 16), GREEN);
    assert_findings(NULL, 0);
}

TEST(registers_answer_at_their_addresses)
{
    need_console_addresses();
    pvr_init_defaults();
    assert_int_equal(REGISTER(0xA05F8000), 0x17FD11DB);
    REGISTER(0xA05F80B0) = 0x123456;
    assert_int_equal(PVR_GET(PVR_FOG_TABLE_COLOR), 0x123456);
    PVR_SET(PVR_FOG_TABLE_COLOR, 0x654320);
    REGISTER(0xA05F80B0) |= 1;
    assert_int_equal(REGISTER(0xA05F80B0), 0x654321);
    REGISTER(0xA05F9004) = 0xF800;
    assert_int_equal(PVR_GET(PVR_PALETTE_TABLE_BASE + 4), 0xF800);

    const uint32_t block[8] __attribute__((aligned(32))) = { 5, 6 };
    uint32_t words[2];
    REGISTER(0xA05F6884) = 1;
    sq_cpy((void *)0x11300000, block, sizeof block);
    pvrsim_test_read_vram((uint8_t *)PVR_RAM_BASE + 0x300000, words, sizeof words);
    assert_memory_equal(words, block, sizeof words);
}

TEST(polling_a_register_lets_time_pass)
{
    need_console_addresses();
    while ((REGISTER(0xA05F810C) & 0x3FF) != 100)
        continue;
    /* Each read lasts until the next line, and reading the clock takes a microsecond. */
    assert_in_range(timer_us_gettime64(), 100 * REFRESH_US / 525, 101 * REFRESH_US / 525 + 1);
    REGISTER(0xA05F6900) = 8;
    while (!(REGISTER(0xA05F6900) & 8))
        continue;
    assert_in_range(timer_us_gettime64(), REFRESH_US - 1, REFRESH_US + 40);
}

static uint32_t time_in_refresh(uint64_t blank)
{
    return (timer_us_gettime64() - blank + 50) % REFRESH_US;
}

TEST(waits_counts_and_flips_follow_one_blank)
{
    timer_spin_delay_us(7000);
    pvr_init_defaults();
    vid_waitvbl();
    uint64_t blank = timer_us_gettime64();
    assert_int_equal(PVR_GET(PVR_SYNC_STATUS) & 0x3FF, 1);

    for (int count = pvr_get_vbl_count(); pvr_get_vbl_count() == count;)
        continue;
    assert_in_range(time_in_refresh(blank), 0, 100);
    thd_sleep(21);
    square_scene(square_colored(PVR_LIST_OP_POLY, 0, RED));
    assert_in_range(time_in_refresh(blank), 0, 100);
    assert_int_equal(pvr_get_vbl_count(), 4);
}

TEST(drawing_to_the_frame_buffer_makes_frames_after_init)
{
    pvr_init_defaults();
    for (uint32_t i = 1; i <= 3; i++) {
        vram_s[0] = 0xF800;
        vid_waitvbl();
        assert_int_equal(frames_shown(), i);
    }
    assert_int_equal(pvrsim_test_pixel(0, 0), RED);
}

TEST(waiting_for_the_blank_between_scenes_adds_no_frame)
{
    pvr_init_defaults();
    for (uint32_t i = 0; i < 5; i++) {
        vid_waitvbl();
        square_scene(square_colored(PVR_LIST_OP_POLY, 0, RED));
    }
    assert_int_equal(frames_shown(), 5);
    assert_int_equal(pvr_get_vbl_count(), 5);
}

TEST(a_disabled_display_shows_the_border)
{
    vid_clear(255, 0, 0);
    vid_border_color(0, 0, 255);
    vid_set_enabled(false);
    vid_waitvbl();
    assert_int_equal(pvrsim_test_pixel(320, 240), BLUE);
    vid_set_enabled(true);
    vid_waitvbl();
    assert_int_equal(pvrsim_test_pixel(320, 240), RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH_TEST(a_sprite_may_start_in_either_store_queue),
        FRESH_TEST(a_flush_outside_the_queues_sends_nothing),
        FRESH_TEST(registers_answer_at_their_addresses),
        FRESH_TEST(polling_a_register_lets_time_pass),
        FRESH_TEST(waits_counts_and_flips_follow_one_blank),
        FRESH_TEST(drawing_to_the_frame_buffer_makes_frames_after_init),
        FRESH_TEST(waiting_for_the_blank_between_scenes_adds_no_frame),
        FRESH_TEST(a_disabled_display_shows_the_border),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
