#include "harness.h"

#include <kos.h>
#include <pvrsim/test.h>

static void assert_point(vector_t point, float x, float y, float z)
{
    assert_float_equal(point.x, x, 1e-3);
    assert_float_equal(point.y, y, 1e-3);
    assert_float_equal(point.z, z, 1e-3);
}

static vector_t moved(float x, float y, float z)
{
    float w = 1;
    mat_trans_nodiv(x, y, z, w);
    return (vector_t){ x, y, z, w };
}

TEST(sines_follow_libm_at_every_step_of_two_turns)
{
    for (int step = -65536; step <= 65536; step++) {
        assert_true(fabs(fisin(step) - sin(step * M_PI / 32768)) < 4e-8);
        assert_true(fabs(ficos(step) - cos(step * M_PI / 32768)) < 4e-8);
    }
    assert_true(fisin(16384) == 1 && ficos(16384) == 0 && ficos(32768) == -1 && fitan(8192) == 1);
}

TEST(an_angle_is_cut_towards_zero_to_a_step)
{
    /* One radian is 10430.38 steps, and one degree 182.04. */
    assert_true(fsin(1) == fisin(10430) && fcos(-1) == ficos(-10430) && ftan(1) == fitan(10430));
    assert_true(fsin(9e-5F) == 0);
    float sine, cosine;
    fsincos(30, &sine, &cosine);
    assert_true(sine == fisin(5461) && cosine == ficos(5461));
    fsincosr(2, &sine, &cosine);
    assert_true(sine == fisin(20860) && cosine == ficos(20860));
    assert_true(fsin(1e30F) == fisin(0xFFFF) && fsin(-1e30F) == 0 && fsin(NAN) == 0);
}

TEST(roots_and_products)
{
    assert_true(fsqrt(6.25F) == 2.5F && frsqrt(16) == 0.25F);
    assert_true(fipr(1, 2, 3, 4, 5, 6, 7, 8) == 70 && fipr_magnitude_sqr(1, 2, 3, 4) == 30);
}

TEST(a_bump_colour_holds_strength_and_light)
{
    assert_int_equal(pvr_pack_bump(1, 0, 0), 0x0000FF00);
    assert_int_equal(pvr_pack_bump(0.5F, F_PI / 4, F_PI), 0x8059597F);
}

TEST(vectors)
{
    float x = 3, y = 0, z = 4, length;
    vec3f_length(x, y, z, length);
    assert_true(length == 5);
    vec3f_normalize(x, y, z);
    assert_point((vector_t){ x, y, z, 0 }, 0.6F, 0, 0.8F);
    vec3f_sub_normalize(1, 1, 1, 1, 5, 1, x, y, z);
    assert_point((vector_t){ x, y, z, 0 }, 0, -1, 0);

    x = 2, y = 1, z = 1;
    vec3f_rotd_xy(x, y, z, 1, 1, 1, 90);
    assert_point((vector_t){ x, y, z, 0 }, 1, 2, 1);
    vec3f_rotd_yz(x, y, z, 1, 1, 1, 90);
    assert_point((vector_t){ x, y, z, 0 }, 1, 1, 2);
    vec3f_rotd_xz(x, y, z, 1, 1, 1, 90);
    assert_point((vector_t){ x, y, z, 0 }, 0, 1, 1);
}

TEST(what_goes_wrong_on_a_console_is_reported)
{
    pvrsim_test_reset();
    vec3f_t turned = vec_rotr_yz((vec3f_t){ 0, 0, 1 }, (vec3f_t){ 0, 0, 0 }, F_PI / 2);
    assert_true(turned.y == 1);
    assert_int_equal(pvrsim_test_count_findings("console-differs"), 1);

    static _Alignas(8) float pool[18];
    vector_t point = { 0 };
    mat_store((matrix_t *)(pool + 2));
    mat_transform(&point, &point, 1, sizeof point);
    assert_int_equal(pvrsim_test_count_findings(NULL), 1);
    mat_store((matrix_t *)(pool + 1));
    mat_load((matrix_t *)(pool + 1));
    mat_apply((matrix_t *)(pool + 1));
    mat_transform(&point, &point, 0, sizeof point);
    assert_int_equal(pvrsim_test_count_findings(NULL), 5);
}

TEST(the_last_transformation_acts_first)
{
    pvrsim_test_reset();
    mat_translate(10, 20, 30);
    mat_scale(2, 3, 4);
    assert_point(moved(1, 1, 1), 12, 23, 34);

    matrix_t saved, twice;
    mat_store(&saved);
    assert_true(saved[3][0] == 10 && saved[1][1] == 3);
    mat_multiply(&twice, (const matrix_t *)&saved);
    assert_point(moved(1, 1, 1), 12, 23, 34);
    mat_load((const matrix_t *)&twice);
    assert_point(moved(1, 1, 1), 34, 89, 166);
}

TEST(positive_angles_turn_clockwise)
{
    mat_identity();
    mat_rotate_x(F_PI / 2);
    assert_point(moved(0, 1, 0), 0, 0, -1);
    mat_identity();
    mat_rotate_y(F_PI / 2);
    assert_point(moved(0, 0, 1), -1, 0, 0);
    mat_identity();
    mat_rotate(0, 0, F_PI / 2);
    assert_point(moved(1, 0, 0), 0, -1, 0);
}

TEST(a_camera_puts_its_target_in_the_middle)
{
    mat_identity();
    mat_perspective(320, 240, 1, 1, 100);
    mat_lookat(&(point_t){ 9, 0, 0, 1 }, &(point_t){ 0, 0, 0, 1 }, &(vector_t){ 0, 1, 0, 1 });

    /* Nine units away, w is 10. The camera's right is the world's -z. */
    vector_t points[] = { { 0, 0, 0, 7 }, { 0, 2, -1, 7 } };
    mat_transform(points, points, 2, sizeof *points);
    assert_point(points[0], 320, 240, 0.1F);
    assert_point(points[1], 344, 288, 0.1F);
    assert_true(points[1].w == 7);

    float x = 0, y = 2, z = -1;
    mat_trans_single(x, y, z);
    assert_point((vector_t){ x, y, z, 0 }, 344, 288, 0.1F);
}

TEST(transformed_vertices_reach_the_screen_through_the_queues)
{
    pvrsim_test_reset();
    pvr_init_defaults();
    pvr_poly_cxt_t context;
    pvr_poly_hdr_t header;
    pvr_poly_cxt_col(&context, PVR_LIST_OP_POLY);
    context.gen.culling = PVR_CULLING_NONE;
    pvr_poly_compile(&header, &context);
    pvr_vertex_t corners[] = { { .flags = PVR_CMD_VERTEX, .argb = 0xFFFF0000 },
                               { .flags = PVR_CMD_VERTEX, .x = 1, .argb = 0xFFFF0000 },
                               { .flags = PVR_CMD_VERTEX_EOL, .y = 1, .argb = 0xFFFF0000 } };
    mat_translate(100, 100, 0);
    mat_scale(50, 50, 1);
    pvr_scene_begin();
    pvr_list_begin(PVR_LIST_OP_POLY);
    pvr_prim(&header, sizeof header);
    mat_transform_sq(corners, SQ_MASK_DEST(PVR_TA_INPUT), 3);
    pvr_scene_finish();
    assert_int_equal(pvrsim_test_pixel(110, 110), 0xFFFF0000);
    assert_int_equal(pvrsim_test_pixel(140, 140), 0xFF000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_follow_libm_at_every_step_of_two_turns),
        cmocka_unit_test(an_angle_is_cut_towards_zero_to_a_step),
        cmocka_unit_test(roots_and_products),
        cmocka_unit_test(a_bump_colour_holds_strength_and_light),
        cmocka_unit_test(vectors),
        cmocka_unit_test(what_goes_wrong_on_a_console_is_reported),
        cmocka_unit_test(the_last_transformation_acts_first),
        cmocka_unit_test(positive_angles_turn_clockwise),
        cmocka_unit_test(a_camera_puts_its_target_in_the_middle),
        cmocka_unit_test(transformed_vertices_reach_the_screen_through_the_queues),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
