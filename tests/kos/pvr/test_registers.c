#include "draw.h"

static uint32_t fog_entry(uint32_t index)
{
    return PVR_GET(PVR_FOG_TABLE_BASE + 4 * index);
}

TEST(init_and_a_render_write_what_kos_writes)
{
    static const uint32_t expected[][2] = {
        { 0x020, 0 },          { 0x02C, 0x0A5848 },   { 0x030, 0x101 },      { 0x04C, 160 },
        { 0x060, 0x4A7480 },   { 0x068, 639 << 16 },  { 0x06C, 479 << 16 },  { 0x074, 1 },
        { 0x07C, 0x0027DF77 }, { 0x080, 7 },          { 0x088, 0x38D1B710 }, { 0x08C, 0x01000098 },
        { 0x098, 0x00800408 }, { 0x0B0, 0x007F7F7F }, { 0x0B8, 0xFF07 },     { 0x0F4, 0x400 },
        { 0x108, 3 },          { 0x11C, 0xFF },       { 0x124, 0x480000 },   { 0x128, 0x400000 },
        { 0x12C, 0x4A5800 },   { 0x130, 0x480000 },   { 0x13C, 0x000E0013 }, { 0x140, 0x202 },
        { 0x164, 0x489600 },
    };
    pvr_init_defaults();
    square_scene(square_colored(PVR_LIST_OP_POLY, 0, RED));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(PVR_GET(expected[i][0]), expected[i][1]);
}

TEST(an_address_is_not_an_offset)
{
    pvr_init_defaults();
    PVR_SET(0x005F8030, 0);
    assert_int_equal(PVR_GET(PVR_SPANSORT_CFG), 0x101);
    assert_findings("bad-register", 1);
}

TEST(palette_entries_are_raw_and_bounded)
{
    pvr_set_pal_format(PVR_PAL_RGB565);
    pvr_set_pal_entry(1023, 0x12345678);
    pvr_set_pal_entry(1024, 0xFFFF);
    assert_int_equal(PVR_GET(PVR_PALETTE_CFG), 1);
    assert_int_equal(PVR_GET(0x1FFC), 0x12345678);
    assert_int_equal(PVR_GET(0x1000), 0);
    assert_findings("palette-unset", 1);
}

TEST(the_stride_shares_its_register)
{
    PVR_SET(PVR_TEXTURE_MODULO, 0x100);
    pvr_txr_set_stride(640);
    assert_int_equal(PVR_GET(PVR_TEXTURE_MODULO), 0x114);
    assert_int_equal(pvr_txr_get_stride(), 640);
    assert_findings(NULL, 0);
    pvr_txr_set_stride(1024);
    assert_findings("stride-flag-ignored", 1);
}

TEST(scales_become_fixed_point)
{
    pvr_set_shadow_scale(true, 0.5F);
    assert_int_equal(PVR_GET(PVR_CHEAP_SHADOW), 0x17F);

    pvr_init(&(pvr_init_params_t){ .opb_sizes = { 8 }, .fsaa_enabled = 1 });
    assert_int_equal(pvr_set_vertical_scale(0.5F), 0);
    static const float unusable[] = { 0, -1, 2000, 0.01F, NAN };
    for (size_t i = 0; i < COUNT_OF(unusable); i++)
        assert_int_equal(pvr_set_vertical_scale(unusable[i]), -1);
    assert_int_equal(PVR_GET(PVR_SCALER_CFG), 0x10800);
}

TEST(the_far_depth_is_a_short_float)
{
    pvr_fog_far_depth(255);
    assert_int_equal(PVR_GET(PVR_FOG_DENSITY), 0xFF07);
    pvr_fog_far_depth(-0.75F);
    assert_int_equal(PVR_GET(PVR_FOG_DENSITY), 0xC0FF);
}

TEST(exponential_fog_thickens_with_depth)
{
    pvr_fog_table_color(1, 1, 0.5F, 0);
    assert_int_equal(PVR_GET(PVR_FOG_TABLE_COLOR), 0xFFFF7F00);

    /* Entry 16 lies at depths 130 and 122.35: 255 (1 - e^-1.3) = 185.5, and 179.98. */
    pvr_fog_table_exp(0.01F);
    assert_int_equal(fog_entry(16), 185 << 8 | 179);
    assert_int_equal(PVR_GET(PVR_FOG_DENSITY), 0x8208);

    /* 255 (1 - e^-1.69) = 207.9, and 197.9. */
    pvr_fog_table_exp2(0.01F);
    assert_int_equal(fog_entry(16), 207 << 8 | 197);
}

TEST(linear_fog_is_clear_before_its_start)
{
    pvr_fog_table_color(1, 0, 0, 0);
    pvr_fog_table_linear(50, 100);
    /* Every second depth, from 16/17 and 16/19 of the farthest. */
    assert_int_equal(fog_entry(0), 255 << 8 | 240);
    assert_int_equal(fog_entry(1), 240 << 8 | 214);
    assert_int_equal(fog_entry(65), 0);
    assert_int_equal(PVR_GET(PVR_FOG_DENSITY), 0xC806);

    pvr_fog_table_linear(100, 50);
    assert_int_equal(PVR_GET(PVR_FOG_DENSITY), 0xC806);
}

TEST(a_custom_table_is_clamped_and_scaled_by_the_color)
{
    float table[129] = { 2, 0.5F, -1, [128] = 1 };
    pvr_fog_table_custom(table);
    assert_int_equal(fog_entry(0), 0);

    pvr_fog_table_color(0.5F, 0, 0, 0);
    pvr_fog_table_custom(table);
    assert_int_equal(fog_entry(0), 127 << 8 | 63);
    assert_int_equal(fog_entry(1), 63 << 8);
    assert_int_equal(fog_entry(127), 127);
    assert_true(table[0] == 1 && table[2] == 0);
}

TEST(calls_that_only_assert_in_kos_are_reported)
{
    pvr_fog_vertex_color(1, 1, 0, 0);
    assert_int_equal(PVR_GET(PVR_FOG_VERTEX_COLOR), 0xFFFF0000);
    assert_int_equal(pvr_list_flush(PVR_LIST_OP_POLY), -1);
    assert_findings(NULL, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH_TEST(init_and_a_render_write_what_kos_writes),
        FRESH_TEST(an_address_is_not_an_offset),
        FRESH_TEST(palette_entries_are_raw_and_bounded),
        FRESH_TEST(the_stride_shares_its_register),
        FRESH_TEST(scales_become_fixed_point),
        FRESH_TEST(the_far_depth_is_a_short_float),
        FRESH_TEST(exponential_fog_thickens_with_depth),
        FRESH_TEST(linear_fog_is_clear_before_its_start),
        FRESH_TEST(a_custom_table_is_clamped_and_scaled_by_the_color),
        FRESH_TEST(calls_that_only_assert_in_kos_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
