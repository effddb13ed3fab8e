#include "draw.h"

#define RED_565 0xF800
#define GREEN_565 0x07E0

static alignas(32) uint8_t buffers[2][1024];

static void init_buffered(void)
{
    const pvr_init_params_t params = {
        .opb_sizes = { 16, 0, 16, 0, 16 },
        .vertex_buf_size = 65536,
        .dma_enabled = 1,
    };
    assert_int_equal(pvr_init(&params), 0);
}

static void init_late(void)
{
    pvrsim_test_set(PVRSIM_TEST_RENDER_LATE, 1);
    pvr_init_defaults();
}

static volatile uint16_t *render_red_to_texture(void)
{
    uint16_t *target = pvr_mem_malloc(32 * 32 * 2);
    assert_int_equal(pvr_scene_begin_rtt(target, 32, 32, 32), 0);
    square_send(square_colored(PVR_LIST_OP_POLY, 0, RED));
    pvr_scene_finish();
    return target;
}

TEST(lists_come_in_any_order_over_the_background)
{
    pvr_init_defaults();
    pvr_scene_begin();
    square_send(square_colored(PVR_LIST_TR_POLY, 32, GREEN));
    square_send(square_colored(PVR_LIST_OP_POLY, 0, RED));
    pvr_set_bg_color(0, 0, 1);
    pvr_scene_finish();
    assert_int_equal(pvrsim_test_pixel(31, 31), RED);
    assert_int_equal(pvrsim_test_pixel(32, 0), GREEN);
    assert_int_equal(pvrsim_test_pixel(639, 479), BLUE);
    assert_findings(NULL, 0);
}

TEST(the_background_hides_what_is_behind_it)
{
    pvr_init_defaults();
    pvr_set_zclip(2);
    square_scene(square_colored(PVR_LIST_OP_POLY, 0, RED));
    assert_int_equal(pvrsim_test_pixel(0, 0), BLACK);
}

TEST(scenes_alternate_between_two_frame_buffers)
{
    pvr_init_defaults();
    pvr_ptr_t first = pvr_get_back_buffer();
    square_scene(square_colored(PVR_LIST_OP_POLY, 0, RED));
    assert_ptr_equal(pvr_get_front_buffer(), first);
    square_scene(square_colored(PVR_LIST_OP_POLY, 0, GREEN));
    assert_ptr_equal(pvr_get_back_buffer(), first);
    assert_int_equal(*(uint16_t *)(PVR_RAM_BASE + 0x4A7480), RED_565);
    assert_ptr_equal(vram_s, PVR_RAM_BASE + 0x0A7480);
    assert_int_equal(*vram_s, GREEN_565);
}

TEST(kos_refuses_misplaced_data)
{
    pvr_init_defaults();
    struct square square = square_colored(PVR_LIST_OP_POLY, 0, RED);
    pvr_scene_begin();
    assert_int_equal(pvr_prim(&square, 32), -1);
    assert_int_equal(pvr_list_finish(), -1);
    assert_int_equal(pvr_list_begin(5), -1);
    assert_int_equal(pvr_list_begin(PVR_LIST_OP_POLY), 0);
    assert_int_equal(pvr_prim((uint8_t *)&square + 4, 32), -1);
    assert_int_equal(pvr_prim(&square, sizeof square + 31), 0);
    pvr_scene_finish();
    assert_int_equal(pvrsim_test_pixel(0, 0), RED);
    assert_findings("malformed-stream", 1);
    assert_findings("misaligned-transfer", 1);
    assert_findings("upload-truncated", 1);
}

TEST(beginning_a_list_closes_the_last_for_good)
{
    pvr_init_defaults();
    pvr_scene_begin();
    assert_int_equal(pvr_list_begin(PVR_LIST_OP_POLY), 0);
    assert_int_equal(pvr_list_begin(PVR_LIST_TR_POLY), 0);
    assert_int_equal(pvr_list_begin(PVR_LIST_OP_POLY), -1);
    assert_findings("list-reopened", 1);
}

TEST(every_way_to_the_ta_draws)
{
    pvr_init_defaults();
    struct square squares[5];
    for (int i = 0; i < 5; i++)
        squares[i] = square_colored(PVR_LIST_OP_POLY, 32.0F * (float)i, RED);
    pvr_scene_begin();
    pvr_list_begin(PVR_LIST_OP_POLY);
    for (size_t at = 0; at < sizeof squares[0]; at += 32) {
        void *queue = pvr_dr_target();
        memcpy(queue, (uint8_t *)&squares[0] + at, 32);
        pvr_dr_commit(queue);
    }
    for (size_t at = 0; at < sizeof squares[1]; at += 32)
        pvr_send_to_ta((uint8_t *)&squares[1] + at);
    sq_cpy((void *)PVR_TA_INPUT, &squares[2], sizeof squares[2]);
    sq_fast_cpy(SQ_MASK_DEST(PVR_TA_INPUT), &squares[3], sizeof squares[3] / 32);
    pvr_dma_load_ta(&squares[4], sizeof squares[4], false, NULL, NULL);
    pvr_scene_finish();
    for (uint32_t i = 0; i < 5; i++)
        assert_int_equal(pvrsim_test_pixel(32 * i, 0), RED);
    assert_findings(NULL, 0);
}

TEST(buffered_lists_may_be_revisited_and_mixed_with_direct_ones)
{
    init_buffered();
    assert_null(pvr_set_vertbuf(PVR_LIST_OP_POLY, buffers[0], sizeof buffers[0]));
    pvr_set_vertbuf(PVR_LIST_TR_POLY, buffers[1], sizeof buffers[1]);
    for (size_t scene = 0; scene < 3; scene++) {
        pvr_scene_begin();
        assert_ptr_equal(pvr_vertbuf_tail(PVR_LIST_OP_POLY), buffers[0] + scene % 2 * 512);
        square_send(square_colored(PVR_LIST_TR_POLY, 0, RED));
        square_send(square_colored(PVR_LIST_PT_POLY, 32, GREEN));
        struct square square = square_colored(PVR_LIST_TR_POLY, 64, BLUE);
        pvr_list_prim(PVR_LIST_TR_POLY, &square, sizeof square);
        if (scene < 2) {
            square = square_colored(PVR_LIST_OP_POLY, 96, WHITE);
            memcpy(pvr_vertbuf_tail(PVR_LIST_OP_POLY), &square, sizeof square);
            pvr_vertbuf_written(PVR_LIST_OP_POLY, sizeof square);
        }
        pvr_scene_finish();
        assert_int_equal(pvrsim_test_pixel(0, 0), RED);
        assert_int_equal(pvrsim_test_pixel(32, 0), GREEN);
        assert_int_equal(pvrsim_test_pixel(64, 0), BLUE);
        assert_int_equal(pvrsim_test_pixel(96, 0), scene < 2 ? WHITE : BLACK);
    }
    assert_findings(NULL, 0);
}

TEST(a_buffered_vertex_keeps_its_line)
{
    init_buffered();
    pvr_set_vertbuf(PVR_LIST_OP_POLY, buffers[0], sizeof buffers[0]);
    struct square square = square_colored(PVR_LIST_OP_POLY, 0, RED);
    square.corners[2].x = NAN;
    pvr_scene_begin();
    pvr_list_prim(PVR_LIST_OP_POLY, &square, 96);
    pvr_list_prim(PVR_LIST_OP_POLY, &square.corners[2], 32);
    const uint32_t line = __LINE__ - 1;
    pvr_list_prim(PVR_LIST_OP_POLY, &square.corners[3], 32);
    pvr_scene_finish();
    const pvrsim_finding *finding = pvrsim_test_finding("bad-vertex", 0);
    REQUIRE(finding);
    assert_int_equal(finding->line, line);
}

TEST(a_buffered_list_keeps_to_its_half)
{
    init_buffered();
    memset(buffers, 0, sizeof buffers);
    pvr_set_vertbuf(PVR_LIST_OP_POLY, buffers[0], sizeof buffers[0]);
    struct square square = square_colored(PVR_LIST_OP_POLY, 0, RED);
    pvr_scene_begin();
    for (int i = 0; i < 4; i++)
        assert_int_equal(pvr_list_prim(PVR_LIST_OP_POLY, &square, sizeof square), i < 2 ? 0 : -1);
    pvr_scene_finish();
    assert_memory_equal(buffers[0] + 512, buffers[1], 512);
    assert_findings("vertex-buffer-overflow", 1);
}

TEST(a_list_that_is_not_enabled_stalls_one_scene)
{
    pvr_init_defaults();
    square_scene(square_colored(PVR_LIST_OP_POLY, 0, RED));
    square_scene(square_colored(PVR_LIST_PT_POLY, 0, GREEN));
    assert_int_equal(frames_shown(), 2);
    assert_int_equal(pvrsim_test_pixel(0, 0), RED);
    assert_int_equal(pvr_wait_ready(), -1);
    assert_findings("list-not-enabled", 1);

    square_scene(square_colored(PVR_LIST_OP_POLY, 0, BLUE));
    assert_int_equal(pvrsim_test_pixel(0, 0), BLUE);
}

TEST(a_wait_inside_a_scene_times_out)
{
    pvr_init_defaults();
    pvr_scene_begin();
    assert_int_equal(pvr_check_ready(), 0);
    pvr_list_begin(PVR_LIST_OP_POLY);
    assert_int_equal(pvr_check_ready(), -1);
    uint64_t before = timer_ms_gettime64();
    assert_int_equal(pvr_wait_ready(), -1);
    assert_int_equal(timer_ms_gettime64() - before, 100);
}

TEST(the_last_list_starts_a_render_without_a_finish)
{
    pvr_init_defaults();
    for (int i = 0; i < 2; i++) {
        pvr_scene_begin();
        square_send(square_colored(PVR_LIST_OP_POLY, 0, RED));
        square_send(square_colored(PVR_LIST_TR_POLY, 32, GREEN));
    }
    assert_int_equal(pvr_wait_ready(), 0);
    pvr_scene_finish();
    assert_int_equal(frames_shown(), 2);
    assert_findings(NULL, 0);
}

TEST(a_texture_scene_is_linear_clipped_and_not_a_frame)
{
    pvr_init_defaults();
    uint16_t *target = pvr_mem_malloc(64 * 16 * 2);
    pvr_set_bg_color(0, 1, 0);
    assert_int_equal(pvr_scene_begin_rtt(target, 40, 8, 64), 0);
    square_send(square_colored(PVR_LIST_OP_POLY, 0, RED));
    pvr_scene_finish();
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 64; x++)
            assert_int_equal(target[64 * y + x], y > 7 || x > 39 ? 0
                                                 : x < 32        ? RED_565
                                                                 : GREEN_565);
    assert_int_equal(frames_shown(), 0);
}

TEST(bad_targets_begin_no_scene)
{
    pvr_init_defaults();
    pvr_ptr_t target = pvr_mem_malloc(64 * 64 * 2);
    assert_int_equal(pvr_scene_begin_rtt(NULL, 32, 32, 32), -1);
    assert_int_equal(pvr_scene_begin_rtt(target, 32, 0, 32), -1);
    assert_int_equal(pvr_scene_begin_rtt(target, 32, 32, 28), -1);
    assert_int_equal(pvr_scene_begin_rtt(target, 32, 32, 34), -1);
    pvr_scene_begin_txr(target, &(uint32_t){ 64 }, &(uint32_t){ 64 });
    assert_findings("rtt-target-too-small", 5);
}

TEST(the_old_call_renders_at_the_screens_size)
{
    pvr_init_defaults();
    uint16_t *target = pvr_mem_malloc(1024 * 512 * 2);
    pvr_set_bg_color(1, 0, 0);
    pvr_scene_begin_txr(target, &(uint32_t){ 1024 }, &(uint32_t){ 8 });
    pvr_scene_finish();
    assert_int_equal(target[1024 * 479 + 639], RED_565);
    assert_int_equal(target[640], 0);
}

TEST(only_both_waits_in_order_force_a_late_render)
{
    init_late();
    volatile uint16_t *target = render_red_to_texture();
    pvr_wait_render_done();
    pvr_wait_ready();
    assert_int_equal(*target, 0);
    pvr_wait_render_done();
    assert_int_equal(*target, RED_565);
}

TEST(the_next_scenes_first_block_forces_a_late_render)
{
    init_late();
    volatile uint16_t *target = render_red_to_texture();
    pvr_scene_begin();
    pvr_list_begin(PVR_LIST_OP_POLY);
    assert_int_equal(*target, 0);
    square_send(square_textured((void *)target, 32, PVR_TXRFMT_NONTWIDDLED));
    assert_int_equal(*target, RED_565);
    pvr_scene_finish();
    assert_int_equal(pvrsim_test_pixel(5, 5), RED);
}

TEST(a_late_render_shows_a_forgotten_wait)
{
    init_late();
    pvr_ptr_t texture = plain_texture(RED_565);
    square_scene(square_textured(texture, 8, 0));
    pvr_wait_ready();
    sq_set16(texture, GREEN_565, 128);
    pvr_set_bg_color(0, 0, 1);
    pvr_shutdown();
    assert_int_equal(frames_shown(), 1);
    assert_int_equal(pvrsim_test_pixel(5, 5), GREEN);
    assert_int_equal(pvrsim_test_pixel(100, 5), BLACK); /* taken when the render started */
    assert_findings("texture-in-flight", 1);
}

TEST(one_vertex_buffer_makes_the_next_scene_wait)
{
    pvrsim_test_set(PVRSIM_TEST_RENDER_LATE, 1);
    pvr_init(&(pvr_init_params_t){
        .opb_sizes = { 16 }, .vertex_buf_size = 4096, .vbuf_doublebuf_disabled = 1 });
    volatile uint16_t *target = render_red_to_texture();
    pvr_scene_begin();
    pvr_list_begin(PVR_LIST_OP_POLY);
    assert_int_equal(*target, RED_565);
    assert_int_equal(PVR_GET(PVR_TA_VERTBUF_START), 0);
}

TEST(statistics_count_screen_scenes_at_the_refresh_rate)
{
    pvr_stats_t stats;
    assert_int_equal(pvr_get_stats(&stats), -1);
    pvr_init_defaults();
    render_red_to_texture();
    for (int i = 0; i < 3; i++) {
        pvr_scene_begin();
        pvr_scene_finish();
    }
    assert_int_equal(pvr_get_stats(&stats), 0);
    assert_int_equal(stats.frame_count, 3);
    assert_int_equal(stats.vbl_count, 3);
    assert_float_equal(stats.frame_rate, 60, 0.001);
    assert_int_equal(stats.enabled_list_mask, 5);
    assert_int_equal(stats.vtx_buffer_used, 0);
    assert_int_equal(stats.vtx_buffer_used_max, 76);

    while (pvr_get_vbl_count() < 5)
        continue;
    assert_int_equal(timer_ms_gettime64(), 83);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH_TEST(lists_come_in_any_order_over_the_background),
        FRESH_TEST(the_background_hides_what_is_behind_it),
        FRESH_TEST(scenes_alternate_between_two_frame_buffers),
        FRESH_TEST(kos_refuses_misplaced_data),
        FRESH_TEST(beginning_a_list_closes_the_last_for_good),
        FRESH_TEST(every_way_to_the_ta_draws),
        FRESH_TEST(buffered_lists_may_be_revisited_and_mixed_with_direct_ones),
        FRESH_TEST(a_buffered_vertex_keeps_its_line),
        FRESH_TEST(a_buffered_list_keeps_to_its_half),
        FRESH_TEST(a_list_that_is_not_enabled_stalls_one_scene),
        FRESH_TEST(a_wait_inside_a_scene_times_out),
        FRESH_TEST(the_last_list_starts_a_render_without_a_finish),
        FRESH_TEST(a_texture_scene_is_linear_clipped_and_not_a_frame),
        FRESH_TEST(bad_targets_begin_no_scene),
        FRESH_TEST(the_old_call_renders_at_the_screens_size),
        FRESH_TEST(only_both_waits_in_order_force_a_late_render),
        FRESH_TEST(the_next_scenes_first_block_forces_a_late_render),
        FRESH_TEST(a_late_render_shows_a_forgotten_wait),
        FRESH_TEST(one_vertex_buffer_makes_the_next_scene_wait),
        FRESH_TEST(statistics_count_screen_scenes_at_the_refresh_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
