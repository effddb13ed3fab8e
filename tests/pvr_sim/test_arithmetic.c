/* The reference's stages against the worked examples and measured tables of the hardware. */
#include "csv.h"
#include "pvr_sim/reference/color.h"
#include "pvr_sim/reference/isp.h"
#include "pvr_sim/reference/sampler.h"
#include "rig.h"

#define assert_float_bits(value, bits) assert_int_equal(sim_bits((float)(value)), bits)

static uint32_t crc32_add(uint32_t crc, uint32_t byte)
{
    crc = ~crc ^ byte;
    for (uint32_t bit = 0; bit < 8; bit++)
        crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    return ~crc;
}

static struct sim_triangle set_up(const uint32_t corners[3][3])
{
    return sim_setup_triangle((const uint32_t *[]){ corners[0], corners[1], corners[2] }, 0);
}

TEST(the_two_views_of_vram_interleave_its_banks)
{
    static const uint32_t pairs[][2] = {
        { 0, 0 }, { 4, 8 }, { 0x400000, 4 }, { 0x400004, 0xC }, { 0x200002, 0x400002 }
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_int_equal(sim_to_view64(pairs[i][0]), pairs[i][1]);
        assert_int_equal(sim_to_view32(pairs[i][1]), pairs[i][0]);
    }
}

TEST(setup_truncates_and_drops_small_operands)
{
    assert_float_bits(fp_add(1, -0x1p-24), 0x3F7FFFFF);
    assert_float_bits(fp_add(1, -0x1p-25), 0x3F800000);
    assert_float_bits(fp_add_within(1, -0x1p-52, 53), 0x3F7FFFFF);
    assert_float_bits(fp_rcp(3), 0x3EAAAAAA);
    assert_float_bits(fp_add(-0.0, -0.0), 0);
    assert_float_bits(fp_mul(-1, 0), 0x80000000);
    assert_float_bits(fp_mul(0x1p-100, 0x1p-27), 0);
    assert_float_bits(fp_load(0x007FFFFF), 0);
}

TEST(edges_match_the_worked_example)
{
    const uint32_t near = sim_bits(8.5F), far = sim_bits(24.5F);
    const uint32_t corners[3][3] = { { near, near }, { far, near }, { near, far } };
    const struct sim_edge expected[3] = { { -(1 << 24), 0, 1 << 21, 128 },
                                          { 1 << 26, -(1 << 21), -(1 << 21), 128 },
                                          { -(1 << 24), 1 << 21, 0, 128 } };
    assert_true(set_up(corners).det == 256);
    for (uint32_t i = 0; i < 3; i++) {
        struct sim_edge edge = sim_setup_edge(corners[i], corners[(i + 1) % 3], 256, 0.5, 0.5);
        assert_memory_equal(&edge, &expected[i], sizeof edge);
    }
}

static const struct {
    uint32_t corners[3][3];
    uint32_t samples[3][3]; /* x, y and the stored depth */
} measured_depths[] = {
    { { { 0x44092D4E, 0x439D56F5, 0x3D2A4103 },
        { 0x4406C94C, 0x439DCDF4, 0x3D1582B3 },
        { 0x441481CA, 0x4393313C, 0x3D2C1862 } },
      { { 566, 305, 0x3D239E80 } } },
    { { { 0x44144B10, 0x43BCFAA8, 0x3D39F35B },
        { 0x44222FF9, 0x43C9397A, 0x3D35F4EB },
        { 0x44136567, 0x43BBCCA4, 0x3D322573 } },
      { { 599, 380, 0x3D36EFA0 } } },
    { { { 0x4356BA13, 0x4381B4BD, 0x3B0607BF },
        { 0x437EF46F, 0x43819FC3, 0x3B05F56B },
        { 0xC4349558, 0x43922E17, 0x3CA9D5A8 } },
      { { 134, 262, 0x3B7A1660 } } },
    { { { 0x430330A6, 0x43852A4D, 0x3BCE2975 },
        { 0x4346FE64, 0x43833F75, 0x3B830BBA },
        { 0x40B29800, 0x43856D32, 0x3BCE8161 } },
      { { 85, 265, 0x3BB8C2A0 }, { 89, 266, 0x3BCE3120 } } },
    { { { 0xC38EE8FC, 0x4394E4B9, 0x3CA70B48 },
        { 0x43BD0E9C, 0x4381C1DD, 0x3B059820 },
        { 0x446508C9, 0x43922830, 0x3CA4653E } },
      { { 59, 278, 0x3C36ECA0 }, { 126, 281, 0x3C528C60 }, { 158, 287, 0x3C832940 } } },
    { { { 0x41926C21, 0x43788751, 0x3ABA3859 },
        { 0x41567C8F, 0x4362340F, 0x3ABA3859 },
        { 0x41C27BFB, 0x4370B1CB, 0x3ABA3859 } },
      { { 18, 235, 0x3ABA3840 } } },
    { { { 0x41B0EB4A, 0x431E4969, 0x3C670386 },
        { 0x41C9D0AD, 0x4307EF9C, 0x3C670386 },
        { 0x41863BE3, 0x43126057, 0x3C670386 } },
      { { 20, 146, 0x3C670380 } } },
};

static int32_t depth_at(const uint32_t corners[3][3], uint32_t x, uint32_t y)
{
    struct sim_triangle triangle = set_up(corners);
    struct sim_depth_plane plane = sim_setup_depth(&triangle, (x & ~31U) + 0.5, (y & ~31U) + 0.5);
    return sim_depth_key(&plane, x % 32, y % 32);
}

TEST(depths_match_words_read_from_a_console)
{
    for (size_t i = 0; i < COUNT_OF(measured_depths); i++)
        for (size_t j = 0; j < 3 && measured_depths[i].samples[j][2]; j++) {
            const uint32_t *sample = measured_depths[i].samples[j];
            assert_int_equal(depth_at(measured_depths[i].corners, sample[0], sample[1]), sample[2]);
        }
}

TEST(the_first_depth_matches_step_by_step)
{
    struct sim_triangle triangle = set_up(measured_depths[0].corners);
    assert_float_bits(triangle.det, 0x4317F000);
    assert_float_bits(triangle.sum.a, 0x3DD1A287);
    assert_float_bits(triangle.sum.b, 0x3E669F06);
    assert_float_bits(triangle.sum.c, 0xC2F17170);
    assert_float_bits(triangle.inverse, 0x3BD7AAE9);
    const uint32_t e[3] = { 0xC6E0B8F8, 0x46C66A50, 0x455BF440 };
    for (uint32_t i = 0; i < 3; i++)
        assert_true(triangle.terms[i].c == fp_mul(triangle.z[i], sim_float(e[i])));
    struct sim_depth_plane plane = sim_setup_depth(&triangle, 17 * 32 + 0.5, 9 * 32 + 0.5);
    assert_memory_equal(&plane, &((struct sim_depth_plane){ 723383, 1591600, -79850, -30 }),
                        sizeof plane);
    assert_int_equal(plane.start + 22 * plane.per_column + 17 * plane.per_row, 42891776);
}

static int32_t flat_depth(float width, float height, float z)
{
    const uint32_t corners[3][3] = { { 0, 0, sim_bits(z) },
                                     { sim_bits(width), 0, sim_bits(z) },
                                     { 0, sim_bits(height), sim_bits(z) } };
    return depth_at(corners, 0, 0);
}

TEST(a_flat_polygon_need_not_store_its_own_depth)
{
    assert_int_equal(flat_depth(32, 32, 1), 0x3F800000);
    assert_int_equal(flat_depth(640, 480, 1), 0x3F7FFFE0);
}

TEST(the_smallest_negative_depths_share_the_lowest_exponent)
{
    struct sim_depth_plane plane = { .start = -3 * 1024, .exponent = -160 };
    assert_int_equal(sim_depth_key(&plane, 0, 0), INT32_MIN + (1 << 19) - 3);
}

TEST(negative_depths_order_by_exponent_first)
{
    const float nearest_first[] = { 0.25F, 0, -2, -1, -1.5F, -0.5F, -0.75F };
    for (size_t i = 1; i < COUNT_OF(nearest_first); i++) {
        assert_true(flat_depth(32, 32, nearest_first[i - 1]) >
                    flat_depth(32, 32, nearest_first[i]));
        assert_true(sim_depth_value(flat_depth(32, 32, nearest_first[i])) == nearest_first[i]);
    }
}

TEST(the_background_keeps_19_bits_and_no_step_below_a_millionth)
{
    assert_int_equal(sim_background_depth(0x38D1B717), 0x38D00000);
    assert_int_equal(sim_background_depth(0x3E7FFFFF), 0x3E7FFFC0);
    assert_int_equal(sim_background_depth(sim_bits(0.5F + 0x1p-20F)), sim_bits(0.5F));
    assert_int_equal(sim_background_depth(sim_bits(1e-8F)), 0);
    assert_true(sim_depth_value(sim_background_depth(sim_bits(-1.5F))) == -1.5F);
    assert_int_equal(sim_background_depth(sim_bits(-1e-8F)), 0);
}

TEST(the_reciprocal_table_has_the_consoles_checksum)
{
    uint32_t crc = 0, against_exact[3] = { 0 };
    for (uint32_t mantissa = 0x8000; mantissa <= 0xFFFF; mantissa++) {
        uint32_t r = sim_reciprocal(mantissa), difference = r + 1 - 0x80000000U / mantissa;
        crc = crc32_add(crc32_add(crc, r & 255), r >> 8);
        REQUIRE(difference < 3);
        against_exact[difference]++;
    }
    assert_int_equal(crc, 0x59DCABA7);
    assert_memory_equal(against_exact, ((uint32_t[]){ 1110, 28487, 3171 }), sizeof against_exact);
    assert_int_equal(sim_reciprocal(0x8000), 0xFFFF);
    assert_int_equal(sim_reciprocal(0xA000), 0xCCCC);
    assert_int_equal(sim_reciprocal(0xC000), 0xAAAA);
    assert_int_equal(sim_reciprocal(0xFFFF), 0x8000);
}

TEST(a_negative_divisor_loses_its_sign)
{
    struct sim_scaled negative = sim_divisor((struct sim_plane_value){ -0xA000, 0 });
    struct sim_scaled positive = sim_divisor((struct sim_plane_value){ 0xE000, 0 });
    assert_memory_equal(&negative, &positive, sizeof negative);
}

TEST(interpolation_matches_the_worked_example)
{
    const float corners[3][5] = { { 100, 50, 1, 0, 0 },
                                  { 180, 60, 0.5F, 2, -0.5F },
                                  { 110, 130, 0.25F, 0.25F, 1.5F } };
    const uint32_t reds[3] = { 255, 128, 16 };
    uint32_t positions[3][3];
    struct sim_shading_corners attributes;
    for (uint32_t i = 0; i < 3; i++) {
        memcpy(positions[i], corners[i], sizeof positions[i]);
        attributes.at[i] = (struct sim_attributes){ sim_bits(corners[i][3]),
                                                    sim_bits(corners[i][4]), reds[i] << 16, 0 };
    }
    struct sim_triangle triangle =
        sim_setup_triangle((const uint32_t *[]){ positions[0], positions[1], positions[2] }, 0);
    assert_true(triangle.det == 6300);
    assert_float_bits(triangle.inverse, 0x392670CD);
    struct sim_material material = { .tsp = SIZE(8, 8) | 4 << 8,
                                     .tcw = MIPMAPPED,
                                     .texture.image.layout = { .log2_width = 8,
                                                               .mipmapped = true } };
    struct sim_planes planes = sim_setup_planes(&triangle, &attributes, 0, material.tsp);

    static const struct {
        uint32_t plane, a, b, c;
        struct sim_accumulator accumulator;
        struct sim_plane_value value;
        int32_t quotient;
    } rows[4] = {
        { SIM_PLANE_W,
          0xBBA90A00,
          0xBC0F0800,
          0x3FF9E700,
          { 1413508, -10819, -21 },
          { 0xA5F1, -1 },
          0 },
        { SIM_PLANE_U,
          0x3C4E6C00,
          0xBA500D00,
          0xBF9C3000,
          { 718910, 26422, -21 },
          { 0xCFC4, -2 },
          82052 },
        { SIM_PLANE_V,
          0xBB770F00,
          0x3BA90A00,
          0x3DF3CF00,
          { -14163, -31624, -23 },
          { -0xA83F, -6 },
          -66446 },
        { SIM_PLANE_BASE + 2,
          0xBC01BA00,
          0xBC389500,
          0x40167900,
          { 565637, -8303, -20 },
          { 0xFFEB, -2 },
          101069 },
    };
    struct sim_scaled w = sim_divisor(rows[0].value), quotients[4];
    assert_int_equal(w.value, 0xC577);
    for (uint32_t i = 0; i < 4; i++) {
        const struct sim_plane *plane = &planes.of[rows[i].plane];
        assert_float_bits(plane->a, rows[i].a);
        assert_float_bits(plane->b, rows[i].b);
        assert_float_bits(plane->c, rows[i].c);
        struct sim_accumulator accumulator =
            sim_begin_run(plane, &(struct sim_run_origin){ .x = 128, .y = 70, .centred = true });
        assert_memory_equal(&accumulator, &rows[i].accumulator, sizeof accumulator);
        struct sim_plane_value value = sim_evaluate(&accumulator, 5);
        assert_memory_equal(&value, &rows[i].value, sizeof value);
        quotients[i] = sim_divide(value, w);
        assert_true(i == 0 || quotients[i].value == rows[i].quotient);
    }
    assert_int_equal(sim_to_fixed(quotients[1], 16), 41026);
    assert_int_equal(sim_to_fixed(quotients[2], 16), -2077);
    assert_int_equal(sim_to_channel(quotients[3]), 197);

    struct sim_sample sample;
    sim_choose_level(&material, planes.mip_constant, w, &sample);
    assert_true(planes.mip_constant == 5.375);
    assert_int_equal(sample.level, 3);
    assert_int_equal(sample.level_fraction, 148);
}

TEST(filtering_has_five_bits_and_truncates)
{
    const uint32_t rising[4] = { 0, 7, 15, 23 };
    for (uint32_t weight = 0; weight < 4; weight++)
        assert_int_equal(sim_mix(0, 255, weight), rising[weight]);
    assert_int_equal(sim_mix(255, 0, 1), 0xF7);
    assert_int_equal(sim_mix_bump(210, 0, 16), 233);
    for (uint32_t weight = 0; weight < 32; weight++) {
        assert_int_equal(sim_mix_bump(0, 64, weight), 2 * weight);
        assert_int_equal(sim_mix_bump(64, 0, weight), 62 - 2 * weight);
    }
}

TEST(bump_lighting_matches_the_examples_and_checksums)
{
    uint32_t sums[2] = { 0 }, crcs[2] = { 0 };
    for (uint32_t i = 0; i < 256; i++) {
        sums[0] += sim_bump_sine(i);
        sums[1] += sim_bump_cosine(i);
        crcs[0] = crc32_add(crcs[0], sim_bump_sine(i));
        crcs[1] = crc32_add(crcs[1], sim_bump_cosine(i));
    }
    assert_memory_equal(sums, ((uint32_t[]){ 41740, 41748 }), sizeof sums);
    assert_memory_equal(crcs, ((uint32_t[]){ 0xCF7094E9, 0xBA35C99F }), sizeof crcs);
    assert_int_equal(sim_bump_sine(64), 104);
    assert_int_equal(sim_light_bump(77, texel_argb(0, 0, 255, 77)) >> 24, 253);
    assert_int_equal(sim_light_bump(100 << 8 | 200, texel_argb(64, 128, 128, 32)) >> 24, 81);
    assert_int_equal(sim_light_bump(100 << 8 | 230, texel_argb(64, 128, 128, 200)) >> 24, 211);
}

TEST(shading_and_blending_match_the_examples)
{
    assert_int_equal(sim_apply_environment(SIM_ENV_MODULATE, 0x12FFFFFF, 0xC0FF40),
                     texel_argb(0x12, 191, 254, 63));
    assert_int_equal(sim_apply_environment(SIM_ENV_MODULATE_ALPHA, 0x80000000, 0xFF000000),
                     0x80000000);
    assert_int_equal(sim_apply_environment(SIM_ENV_MODULATE_ALPHA, 0xFF000000, 0x80000000),
                     0x80000000);
    assert_int_equal(sim_apply_environment(SIM_ENV_DECAL_ALPHA, 0x40FF0000, 0x1200FF00),
                     texel_argb(0x12, 63, 191, 0));
    assert_int_equal(sim_scale_rgb(0x4080C0, 0x80), 0x204060);
    assert_int_equal(sim_scale_rgb(0x4080C0, 0xFF), 0x3F7FBF);
    assert_int_equal(sim_apply_fog(0, 255, 255), 254);
    assert_int_equal(sim_blend(OVER, 0x800000FF, 0xFF) & 255, 254);
    assert_int_equal(sim_blend(ADD, 0x406080, 0x202020), 0x6080A0);

    uint32_t table[128] = { [111] = 0x4020 };
    assert_int_equal(sim_look_up_fog(table, 0xFF07, 0.5), 36);
}

TEST(constants_equal_the_fitted_tables)
{
    struct csv csv;
    for (csv_open(&csv, "console/table_bump.csv"); csv_next(&csv);) {
        assert_int_equal(sim_bump_sine(csv_decimal(&csv, "index")), csv_decimal(&csv, "sine"));
        assert_int_equal(sim_bump_cosine(csv_decimal(&csv, "index")), csv_decimal(&csv, "cosine"));
    }
    for (csv_open(&csv, "console/table_dither.csv"); csv_next(&csv);)
        assert_int_equal(sim_dither(csv_decimal(&csv, "x"), csv_decimal(&csv, "y")),
                         csv_decimal(&csv, "add"));
    for (csv_open(&csv, "console/table_reciprocal.csv"); csv_next(&csv);) {
        uint32_t i = csv_decimal(&csv, "i"), start = ((1U << 26) + i - 1) / i,
                 next = ((1U << 26) + i) / (i + 1);
        for (uint32_t low = 0; low < 64; low++)
            assert_int_equal(sim_reciprocal(i << 6 | low),
                             (64 * start - 1 - (start - next + csv_decimal(&csv, "c")) * low) >> 7);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_two_views_of_vram_interleave_its_banks),
        cmocka_unit_test(setup_truncates_and_drops_small_operands),
        cmocka_unit_test(edges_match_the_worked_example),
        cmocka_unit_test(depths_match_words_read_from_a_console),
        cmocka_unit_test(the_first_depth_matches_step_by_step),
        cmocka_unit_test(a_flat_polygon_need_not_store_its_own_depth),
        cmocka_unit_test(the_smallest_negative_depths_share_the_lowest_exponent),
        cmocka_unit_test(negative_depths_order_by_exponent_first),
        cmocka_unit_test(the_background_keeps_19_bits_and_no_step_below_a_millionth),
        cmocka_unit_test(the_reciprocal_table_has_the_consoles_checksum),
        cmocka_unit_test(a_negative_divisor_loses_its_sign),
        cmocka_unit_test(interpolation_matches_the_worked_example),
        cmocka_unit_test(filtering_has_five_bits_and_truncates),
        cmocka_unit_test(bump_lighting_matches_the_examples_and_checksums),
        cmocka_unit_test(shading_and_blending_match_the_examples),
        cmocka_unit_test(constants_equal_the_fitted_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
