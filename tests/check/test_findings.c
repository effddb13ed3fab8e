/* How findings are told apart and counted, and that large scenes are checked to their end. */
#include "stage.h"

#include <math.h>

static void start(bool late)
{
    stage_reset(late);
    stage_init(NULL);
}

static void assert_findings(const char *rule, size_t count)
{
    if (pvrsim_test_count_findings(rule) != count || pvrsim_test_count_findings(NULL) != count)
        fail_msg("expected %zu of %s, but got:\n%s", count, rule, stage_findings());
}

static void draw_each(pvr_ptr_t *textures, int count)
{
    begin(OP);
    for (int i = 0; i < count; i++) {
        SEND(textured(OP, LINEAR_565, 8, 8, textures[i]));
        QUAD(.x = i % 40 * 8, .y = floorf(i / 40.0F) * 8, .width = 8, .height = 8);
    }
    pvr_scene_finish();
}

TEST(textures_from_one_line_have_a_finding_each_whoever_draws_them)
{
    start(false);
    pvr_ptr_t textures[3];
    for (int i = 0; i < 3; i++)
        textures[i] = twiddled_of(RED, 8);
    draw_each(textures, 3);
    draw_each(textures, 2);
    assert_findings("twiddle-mismatch", 3);
    assert_int_equal(pvrsim_test_finding("twiddle-mismatch", 0)->count, 2);
    assert_int_equal(pvrsim_test_finding("twiddle-mismatch", 2)->count, 1);
}

TEST(in_a_pool_each_upload_is_a_texture)
{
    start(false);
    uint8_t *pool = pvr_mem_malloc(4096);
    pvrsim_label(pool, "pool");
    pvr_ptr_t textures[2] = { pool, pool + 128 };
    for (int i = 0; i < 2; i++)
        pvr_txr_load_ex(words_of(RED, 128), textures[i], 8, 8, PVR_TXRLOAD_16BPP);
    draw_each(textures, 2);
    assert_findings("twiddle-mismatch", 2);
}

static void draw_square(float x, pvr_cull_mode_t culling)
{
    pvr_poly_cxt_t *context = plain(OP);
    context->gen.culling = culling;
    SEND(context);
    QUAD(.x = x);
}

TEST(a_caller_that_draws_nothing_is_told_apart_from_one_that_does)
{
    start(false);
    begin(OP);
    draw_square(0, PVR_CULLING_CCW);
    draw_square(40, PVR_CULLING_CW);
    pvr_scene_finish();
    pvrsim_test_finish();
    assert_int_equal(pvrsim_test_count_findings("nothing-visible"), 1);
}

TEST(a_named_texture_stays_one_when_it_moves)
{
    start(false);
    for (int frame = 0; frame < 3; frame++) {
        pvr_ptr_t texture = twiddled_of(RED, 8);
        pvrsim_label(texture, "hero");
        draw_each(&texture, 1);
    }
    assert_findings("twiddle-mismatch", 1);
}

TEST(a_race_is_counted_once_in_each_frame)
{
    for (int late = 0; late < 2; late++) {
        start(late);
        volatile uint16_t *texture = pvr_mem_malloc(64 * 64 * 2);
        for (int frame = 1; frame <= 10; frame++) {
            for (int i = 0; i < 64 * 64; i++)
                texture[i] = frame;
            SCENE(OP, textured(OP, LINEAR_565, 64, 64, (void *)texture));
        }
        assert_findings("texture-in-flight", 1);
        assert_int_equal(pvrsim_test_finding("texture-in-flight", 0)->count, 9);
    }
}

TEST(a_flood_keeps_its_severity_and_hides_no_error)
{
    start(false);
    static pvr_ptr_t textures[300];
    for (int i = 0; i < 300; i++)
        textures[i] = pvr_mem_malloc(128);
    draw_each(textures, 300);
    wait_for_render();
    pvr_mem_free(textures[0]);
    draw_each(textures, 1);
    assert_int_equal(pvrsim_test_count_findings("sample-invalid-memory"), 257);
    assert_int_equal(pvrsim_test_finding("sample-invalid-memory", 256)->severity, PVRSIM_ERROR);
    const pvrsim_finding *rest = pvrsim_test_finding("check-incomplete", 0);
    REQUIRE(rest);
    assert_int_equal(rest->severity, PVRSIM_WARNING);
    assert_int_equal(rest->count, 300 - 256);
}

/* Draws a 2 MB sheet and uploads it again, many times; then really changes a texture. */
static void upload_again_and_again(int times, bool changing)
{
    start(false);
    uint8_t *sheet = pvr_mem_malloc(2 << 20);
    pvr_ptr_t hero = block_of(RED, 2048);
    const void *half = words_of(GREEN, 1 << 20);
    begin(OP);
    for (int i = 0; i < times; i++) {
        if (changing)
            half = words_of(i, 1 << 20);
        pvr_txr_load(half, sheet, 1 << 20);
        pvr_txr_load(half, sheet + (1 << 20), 1 << 20);
        DRAW(textured(OP, LINEAR_565, 1024, 1024, sheet));
    }
    SEND(textured(OP, LINEAR_565, 32, 32, hero));
    QUAD(.z = 2);
    pvr_txr_load(words_of(WHITE, 2048), hero, 2048);
    pvr_scene_finish();
}

TEST(uploading_the_same_bytes_many_times_hides_no_later_change)
{
    upload_again_and_again(70, false);
    assert_findings("texture-in-flight", 1);
}

TEST(past_the_limit_on_changes_the_run_fails_as_incomplete)
{
    upload_again_and_again(70, true);
    const pvrsim_finding *finding = pvrsim_test_finding("check-incomplete", 0);
    REQUIRE(finding);
    assert_int_equal(finding->severity, PVRSIM_ERROR);
}

TEST(a_stale_header_is_found_after_any_number_of_others)
{
    start(false);
    pvr_ptr_t block = block_of(RED, 2048), pool = pvr_mem_malloc(1 << 20);
    pvr_poly_hdr_t stale = *compiled(textured(OP, LINEAR_565, 32, 32, block));
    for (int i = 0; i < 70000; i++)
        compiled(textured(OP, LINEAR_565, 8, 8, (uint8_t *)pool + 8 * i));
    pvr_mem_free(block);
    assert_ptr_equal(block_of(GREEN, 2048), block);
    begin(OP);
    pvr_prim(&stale, sizeof stale);
    QUAD(0);
    pvr_scene_finish();
    assert_findings("sample-invalid-memory", 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_from_one_line_have_a_finding_each_whoever_draws_them),
        cmocka_unit_test(in_a_pool_each_upload_is_a_texture),
        cmocka_unit_test(a_caller_that_draws_nothing_is_told_apart_from_one_that_does),
        cmocka_unit_test(a_named_texture_stays_one_when_it_moves),
        cmocka_unit_test(a_race_is_counted_once_in_each_frame),
        cmocka_unit_test(a_flood_keeps_its_severity_and_hides_no_error),
        cmocka_unit_test(uploading_the_same_bytes_many_times_hides_no_later_change),
        cmocka_unit_test(past_the_limit_on_changes_the_run_fails_as_incomplete),
        cmocka_unit_test(a_stale_header_is_found_after_any_number_of_others),
    };
    return cmocka_run_group_tests_name("findings", tests, NULL, NULL);
}
